import { largest, unique } from '../../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../../model/money.js';
import type { FormField } from '../../../../model/task.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import {
  amount,
  cell,
  Fact,
  type Item,
  less,
  type MiningContext,
  words,
  write,
} from '../../../../tasks/items/index.js';
import { sumsIn } from '../../../../text/amounts.js';
import { nameAs } from '../../records.js';
import { namesOf, type Paper } from '../../sources/evidence.js';
import { inInbox } from '../inbox.js';

/** What a register can log of a paper, and how a form asks for it. */
export const PAPER_FIELDS = {
  party: { type: 'text', description: 'The name of the other party.' },
  number: { type: 'text', description: "The invoice's own number, whole and as printed." },
  orderNumber: { type: 'text', description: 'The number of the order, as printed.' },
  date: { type: 'date', description: 'The date on which the invoice was issued.' },
  due: { type: 'date', description: 'The date by which it must be paid.' },
  subtotal: { type: 'amount', description: 'The amount before tax.' },
  tax: { type: 'amount', description: 'The tax; 0 if there is none.' },
  total: {
    type: 'amount',
    description:
      'The final amount, after any discount or commission and with any tax, whether or not it has been paid.',
  },
} as const satisfies Record<string, Omit<FormField, 'name'>>;
export type PaperField = keyof typeof PAPER_FIELDS;

export interface FilledColumn {
  column: string;
  name: PaperField;
  fact?: Fact;
}

/** What a paper says for a column. One without tax need print neither that nor its net amount. */
export function factOf({ id, record }: Paper, name: PaperField, evidence: Evidence): Fact | undefined {
  if (name === 'party') {
    const { party, role } = evidence.counterparty(id) ?? {};
    const field = nameAs(role, record);
    const from = cell(id, field === record.seller ? 'seller' : 'buyer');
    return party && field && words(unique([field.value, ...namesOf(evidence, party)]), from, 'name');
  }
  const { [name]: field, total, subtotal = total } = record;
  if (field?.kind === 'money') return new Fact(formatMoney(field.value), cell(id, name));
  if (field) return words([field.value], cell(id, name), field.kind === 'date' ? 'exact' : 'text');
  if (!total || record.tax?.value.minor || subtotal?.value.minor !== total.value.minor) return undefined;
  const whole = cell(id, 'total');
  if (name === 'tax')
    return amount(0, total.value.currency, less(whole, record.subtotal ? cell(id, 'subtotal') : whole));
  return name === 'subtotal' ? new Fact(formatMoney(total.value), whole) : undefined;
}

/** The baseline is handed the names, numbers and dates, so its score is an upper bound. */
export function rowItem(
  invoice: Paper,
  cells: readonly FilledColumn[],
  { evidence, world }: MiningContext,
): Item {
  const sums = sumsIn(world.textOf(invoice.document));
  const total = largest(sums, 0);
  const subtotal = invoice.record.tax?.value.minor
    ? largest(
        sums.filter((other) => other < total),
        0,
      )
    : total;
  const guesses: Partial<Record<PaperField, number>> = { total, subtotal, tax: total - subtotal };
  const row = (filled: (cell: FilledColumn) => Fact | undefined) =>
    write('append_row', { values: Object.fromEntries(cells.map((one) => [one.column, filled(one)])) });
  return {
    ...inInbox(invoice, evidence),
    answer: cells.every(({ fact }) => fact) ? row(({ fact }) => fact) : undefined,
    baselines: {
      'the largest amounts': row(({ name, fact }) =>
        name in guesses ? amount(guesses[name] ?? 0, NO_CURRENCY) : fact,
      ),
    },
  };
}
