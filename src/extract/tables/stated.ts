import type { DocumentKind } from '../../model/extraction.js';
import type { DateOrder } from '../../text/dates.js';
import { fold } from '../../text/folding.js';
import type { Period } from '../../text/periods.js';
import type { Column } from './block.js';
import { knownSides, sidesWithDebit } from './sides.js';
import type { Direction } from './titles.js';
import { type Meaning, typeOfMeaning } from './vocabulary.js';

/** What a column can be said to hold. `side` marks money in and out, and `other` keeps a column unread. */
export const STATED_ROLES = [
  'date',
  'due',
  'paid_on',
  'amount',
  'money_in',
  'money_out',
  'debit',
  'credit',
  'side',
  'fee',
  'net',
  'tax',
  'balance',
  'currency',
  'party',
  'party_code',
  'reference',
  'document_number',
  'text',
  'category',
  'account',
  'account_name',
  'contra_account',
  'journal',
  'entry',
  'tax_code',
  'cost_centre',
  'clearing',
  'status',
  'other',
] as const satisfies Meaning[];

export type StatedRole = (typeof STATED_ROLES)[number];

/** What is known of a document's tables from outside it. Each fact overrules what would be inferred. */
export interface StatedFacts {
  kind?: DocumentKind;
  /** By a column's heading, or by its number from 1. */
  columns?: Record<string, StatedRole>;
  dateOrder?: DateOrder;
  /** ISO 4217, for the amounts that name none. */
  currency?: string;
  /** The mark by which the `side` column shows money out. Any other is then money in. */
  outMark?: string;
  /** Which way the money went where an amount is positive. */
  positive?: Direction;
  /** Whether the amounts count cents or the like, and not whole units of the currency. */
  minorUnits?: boolean;
  /** The days that the table covers, for dates that lack their year or month. */
  period?: Period;
}

const plain = (label: string): string => fold(label).replace(/\s+/g, ' ').trim();

export function columnNamed(columns: Column[], name: string): Column | undefined {
  return (
    columns.find(({ label }) => label && plain(label) === plain(name)) ??
    columns.find(({ column }) => String(column + 1) === name.trim())
  );
}

/** Meanings that would take a stated column's place. */
const RIVALS: Partial<Record<StatedRole, Meaning[]>> = {
  date: ['logged'],
  amount: ['debit', 'credit', 'money_in', 'money_out', 'fee'],
  money_in: ['amount', 'credit'],
  money_out: ['amount', 'debit'],
  debit: ['amount', 'money_out'],
  credit: ['amount', 'money_in'],
};

/** Gives the named columns their stated meanings, and takes those meanings from the other columns. */
export function stateColumns(columns: Column[], { columns: stated = {}, outMark }: StatedFacts): void {
  const taken = new Set<Meaning | undefined>();
  for (const [name, meaning] of Object.entries(stated)) {
    const column = columnNamed(columns, name);
    if (!column) continue;
    Object.assign(column, { meaning, stated: true, rank: -1, type: typeOfMeaning(meaning) ?? column.type });
    for (const rival of [meaning, ...(RIVALS[meaning] ?? [])]) taken.add(rival);
  }
  for (const column of columns) {
    if (!column.stated && taken.has(column.meaning)) column.meaning = 'other';
    if (column.meaning === 'side')
      column.sides = outMark
        ? sidesWithDebit(column.cells, outMark)
        : (column.sides ?? knownSides(column.cells, true));
  }
}
