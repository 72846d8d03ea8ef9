import type { Expectation } from '../../../model/checks.js';
import { unique } from '../../../model/collections.js';
import { formatMoney } from '../../../model/money.js';
import type { AnyField } from '../../../model/records.js';
import type { FormField } from '../../../model/task.js';
import type { Evidence } from '../../../tasks/evidence.js';
import { nameAs } from '../records.js';
import type { Paper } from './evidence.js';
import { namesOf } from './evidence.js';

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

/** A cell of the row for a paper: as a solution writes it, and what a check accepts. */
export interface Cell {
  written: string;
  expectation: Expectation;
  field?: AnyField;
  /** As the paper spells it. */
  printed?: string;
}

export interface FilledColumn {
  column: string;
  name: PaperField;
  cell: Cell;
}

export function cellOf(paper: Paper, name: PaperField, evidence: Evidence): Cell | undefined {
  const { record } = paper;
  if (name === 'party') {
    const counterparty = evidence.counterparty(paper.id);
    const field = nameAs(counterparty?.role, record);
    if (!counterparty || !field) return undefined;
    const anyOf = unique([field.value, ...namesOf(evidence, counterparty.party)]);
    return { written: field.value, expectation: { match: 'name', anyOf }, field };
  }
  const untaxed =
    record.total &&
    !record.tax?.value.minor &&
    (record.subtotal ?? record.total).value.minor === record.total.value.minor;
  const implied =
    untaxed && record.total
      ? { subtotal: record.total.value, tax: { ...record.total.value, minor: 0 } }
      : undefined;
  const field = record[name];
  const value = field?.value ?? (name === 'subtotal' || name === 'tax' ? implied?.[name] : undefined);
  if (value === undefined) return undefined;
  if (typeof value !== 'string')
    return { written: formatMoney(value), expectation: { match: 'exact', anyOf: [value.minor] }, field };
  return {
    written: value,
    expectation: { match: field?.kind === 'date' ? 'exact' : 'text', anyOf: [value] },
    field,
    printed: name === 'date' ? paper.printedDate : value,
  };
}
