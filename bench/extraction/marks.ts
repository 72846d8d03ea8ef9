import { z } from 'zod';
import type { TradeRecord } from '../../src/domains/books/records.js';
import { formatMoney, NO_CURRENCY } from '../../src/model/money.js';
import type { AnyField } from '../../src/model/records.js';

export const labelSchema = z.object({
  file: z.string(),
  number: z.string().optional(),
  date: z.string().optional(),
  total: z.string().optional(),
  currency: z.string().optional(),
  seller: z.string().optional(),
});
export type Label = z.infer<typeof labelSchema>;

export const KEY_FIELDS = ['number', 'date', 'total'] as const;
export const FIELDS = [...KEY_FIELDS, 'currency', 'seller'] as const;
type FieldName = (typeof FIELDS)[number];

export interface Mark {
  field: FieldName;
  outcome: 'right' | 'wrong' | 'missing';
  confirmed: boolean;
  expected: string;
  given?: string;
}

const shown = (field: AnyField): string => (field.kind === 'money' ? formatMoney(field.value) : field.value);
const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

function matches(name: FieldName, given: string, expected: string): boolean {
  if (name === 'total') return Number(given) === Number(expected);
  if (name !== 'seller') return given.replaceAll(' ', '') === expected.replaceAll(' ', '');
  // Labels give a firm with or without its legal form.
  const [short = '', long = ''] = [letters(given), letters(expected)].sort((a, b) => a.length - b.length);
  return long.includes(short) && short.length * 2 >= long.length;
}

/** `grossIsTotal`: the labels give the amount before commission, which a record holds as its subtotal. */
export function mark(label: Label, record: TradeRecord | undefined, grossIsTotal: boolean): Mark[] {
  return FIELDS.flatMap((name): Mark[] => {
    const expected = label[name];
    if (expected === undefined) return [];
    const gross = name === 'total' && grossIsTotal ? record?.subtotal : undefined;
    const own = name === 'currency' ? undefined : record?.[name];
    const field = gross && matches(name, shown(gross), expected) ? gross : own;
    const currency = record?.total?.value.currency;
    const given = name === 'currency' && currency !== NO_CURRENCY ? currency : field && shown(field);
    const outcome = given === undefined ? 'missing' : matches(name, given, expected) ? 'right' : 'wrong';
    return [{ field: name, outcome, confirmed: Boolean(field?.confirmedBy.length), expected, given }];
  });
}
