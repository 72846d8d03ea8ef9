import { isTrade } from '../../domains/books/records.js';
import type { Box, Content, TextRange } from '../../model/content.js';
import { overlaps } from '../../model/content.js';
import { isIsoDate } from '../../model/dates.js';
import { formatMoney, moneyFromDecimal, NO_CURRENCY } from '../../model/money.js';
import type { AnyField, BusinessRecord } from '../../model/records.js';

export type FieldKind = 'text' | 'date' | 'money';

const PAPER = { number: 'text', date: 'date' } as const;
const TRADE = {
  ...PAPER,
  due: 'date',
  seller: 'text',
  buyer: 'text',
  subtotal: 'money',
  tax: 'money',
  total: 'money',
} as const;
const OTHERS: Partial<Record<BusinessRecord['type'], Record<string, FieldKind>>> = {
  remittance: { ...PAPER, payer: 'text', payee: 'text', total: 'money' },
  bank_line: { date: 'date', amount: 'money', balance: 'money' },
};

/** The fields of a record that a reviewer can confirm or correct. */
export function reviewedFields(record: BusinessRecord): Record<string, FieldKind> {
  return isTrade(record) ? TRADE : (OTHERS[record.type] ?? {});
}

export function isRequired(type: string, name: string): boolean {
  return type === 'bank_line' && name !== 'balance';
}

export function fieldOf(record: BusinessRecord, name: string): AnyField | undefined {
  const field: unknown = Reflect.get(record, name);
  return typeof field === 'object' && field !== null && 'confirmedBy' in field
    ? (field as AnyField)
    : undefined;
}

export function plainValue(field: AnyField): string {
  return field.kind === 'money' ? formatMoney(field.value) : field.value;
}

export function currencyOf(record: BusinessRecord): string {
  const fields = ['total', 'amount', 'subtotal', 'tax'].map((name) => fieldOf(record, name));
  return fields.find((field) => field?.kind === 'money')?.value.currency ?? NO_CURRENCY;
}

/** Accepts only a plain decimal as an amount and YYYY-MM-DD as a date, since a typed "1,234" has two readings. */
export function typedField(kind: FieldKind, typed: string, currency: string): AnyField | undefined {
  if (kind === 'text') return { kind, value: typed, confirmedBy: [] };
  if (kind === 'date') return isIsoDate(typed) ? { kind, value: typed, confirmedBy: [] } : undefined;
  const value = moneyFromDecimal(typed, currency);
  return value && { kind, value, confirmedBy: [] };
}

/** The page on which a stretch of text begins, and the box around its words there. */
export function spotOf({ pages = [] }: Content, at: TextRange): { page?: number; box?: Box } {
  const position = pages.findIndex((page) => overlaps(page, at));
  const boxes = pages[position]?.words.filter((word) => overlaps(word, at)).map(({ box }) => box) ?? [];
  if (boxes.length === 0) return {};
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return {
    page: position + 1,
    box: { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y },
  };
}
