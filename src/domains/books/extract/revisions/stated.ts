import { z } from 'zod';
import type { Revised, Revision } from '../../../../extract/revision.js';
import { readBlocks } from '../../../../extract/tables/index.js';
import { columnNamed, STATED_ROLES } from '../../../../extract/tables/stated.js';
import type { Row, Table } from '../../../../model/content.js';
import { latest } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import { toJson, unpacked } from '../../../../model/packed.js';
import type { Document } from '../../../../model/private/document.js';
import type { BusinessRecord, DateField } from '../../../../model/records.js';
import { type DateOrder, parseDate } from '../../../../text/dates.js';
import { BOOK_KINDS, isTrade, TRADE_TYPES } from '../../records.js';
import { extractBooks } from '../books/index.js';
import { extractPapers } from '../paper/index.js';
import { withBankAccount } from './bank-accounts.js';
import { isSetAside } from './plans.js';

export const STATED_KINDS = [...BOOK_KINDS, ...TRADE_TYPES, 'table', 'other'] as const;

/** People type `Cash book` as readily as `cash_book`. */
const oneOf = <const Names extends readonly [string, ...string[]]>(names: Names) =>
  z.preprocess(
    (typed) => (typeof typed === 'string' ? typed.trim().toLowerCase().replace(/[ -]+/g, '_') : typed),
    z.enum(names, { error: `must be one of ${names.join(', ')}` }),
  );

/** What an operator can say of a file. Only `currency` is ever delivered, and it is three letters. */
export const fileFactsSchema = z.strictObject({
  kind: oneOf(STATED_KINDS).optional(),
  /** By a column's heading, or by its number from 1. */
  columns: z.record(z.string().min(1).max(200), oneOf(STATED_ROLES)).optional(),
  /** What divides a text's lines into columns. A space stands for any run of spaces and tabs. */
  separator: z.string({ error: 'must be in quotes, such as "~"' }).min(1).max(5).optional(),
  dateOrder: oneOf(['dmy', 'mdy', 'ymd']).optional(),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .refine((code) => Intl.supportedValuesOf('currency').includes(code), 'must be a code such as EUR')
    .optional(),
  /** The mark by which a `side` column shows money out. */
  outMark: z.string().trim().min(1).max(20).optional(),
  /** Its amounts count cents. */
  minorUnits: z.boolean({ error: 'must be true or false' }).optional(),
  /** The code, name or path of the ledger's account that is the bank. */
  bankAccount: z.union([z.string().trim().min(1).max(200), z.int().transform(String)]).optional(),
});
export type FileFacts = z.output<typeof fileFactsSchema>;

export interface Restated extends Omit<Revised, 'of'> {
  /** The facts that did not fit the document, each with a message that may quote it. */
  unmet: { fact: 'kind' | 'columns' | 'bankAccount'; message: string }[];
}

/** Warnings of this kind are written afresh each time. */
const ABOUT_FACTS = /^It (?:has no (?:column|account) "|could not be read as )/;

const isBookKind = (kind: string): kind is (typeof BOOK_KINDS)[number] =>
  BOOK_KINDS.some((book) => book === kind);

/** Where spaces divide the columns, the last stated one takes the rest of its line. */
function cutAt(text: string, separator: string, columns: FileFacts['columns'] = {}): Table {
  const isSpace = !separator.trim() && separator !== '\t';
  const mark = isSpace ? /[ \t]+/g : new RegExp(separator.replace(/[^\w\s]/g, '\\$&'), 'g');
  const numbers = Object.keys(columns).map(Number);
  const width =
    isSpace && numbers.length > 0 && numbers.every(Number.isInteger) ? Math.max(...numbers) : Infinity;
  const rows = [...text.matchAll(/^.*/gm)].flatMap(({ 0: line, index: start }, index): Row[] => {
    const indent = isSpace ? line.length - line.trimStart().length : 0;
    const cuts = [...line.trimEnd().matchAll(mark)].filter((cut) => cut.index >= indent).slice(0, width - 1);
    const cells = [0, ...cuts.map((cut) => cut.index + cut[0].length)].flatMap((from, column) => {
      const field = line.slice(from, cuts[column]?.index);
      const at = start + from + field.length - field.trimStart().length;
      return field.trim() ? { column, start: at, end: at + field.trim().length } : [];
    });
    return cells.length > 0 ? [{ index, start, end: start + line.length, cells }] : [];
  });
  return { start: 0, end: text.length, rows };
}

function reread(document: Document, current: Extraction, facts: FileFacts): Omit<Revised, 'of'> {
  const { kind, columns, separator, dateOrder, currency, outMark, minorUnits } = facts;
  if (kind === 'other') return { extraction: { kind, records: [], tables: [], warnings: [] } };
  if (kind && kind !== 'table' && !isBookKind(kind)) {
    const paper = current.records.some(isTrade) ? current : extractPapers(document, dateOrder);
    if (!paper?.records.some(isTrade)) return { extraction: current };
    const records = paper.records.map((record) => (isTrade(record) ? { ...record, type: kind } : record));
    return { extraction: { ...paper, kind, records } };
  }
  // A currency or a date order that is stated for many files does not say that a forecast happened.
  if (!kind && isSetAside(current)) return { extraction: current };
  // A paper, a message or a journal has no table to read again, and keeps what its neighbours taught.
  const isTabular = current.tables.length > 0 && (current.kind === 'table' || isBookKind(current.kind));
  const changesKind = kind !== undefined && kind !== current.kind;
  if (
    !(
      columns ||
      separator ||
      changesKind ||
      (isTabular && (kind || dateOrder || currency || outMark || minorUnits !== undefined))
    )
  )
    return { extraction: current };
  const read = separator
    ? { ...document, format: 'text', tables: [cutAt(document.text, separator, columns)] }
    : { ...document };
  const extraction = extractBooks(read, { kind, columns, dateOrder, currency, outMark, minorUnits });
  return extraction ? { extraction, tables: read.tables ?? [] } : { extraction: current };
}

/** Outside tables, a date is read again from where it stands. */
function inOrder({ text }: Document, extraction: Extraction, order: DateOrder): Extraction {
  let hasChanged = false;
  const ordered = (field: DateField): DateField => {
    const value = field.at && parseDate(text.slice(field.at.start, field.at.end))?.readings[order];
    if (!value || value === field.value) return field;
    hasChanged = true;
    const { stray: _, ...rest } = field;
    return { ...rest, value, confirmedBy: [] };
  };
  const records = extraction.records.map((record): BusinessRecord => {
    const dates = Object.entries(record).flatMap(([name, field]) =>
      field?.kind === 'date' ? [[name, ordered(field)]] : [],
    );
    return { ...record, ...Object.fromEntries(dates) };
  });
  if (!hasChanged) return extraction;
  const date = latest(records.map((record) => ('date' in record ? record.date?.value : undefined)));
  return { ...extraction, records, date, dateOrder: order, assumedDateOrder: undefined };
}

/** What stated facts decide. Witnesses and accounts' classes may still be added to a reading that agrees in this. */
function substance({ kind, tables, records }: Extraction): string {
  const amounts = records.map((record) => [record.type, 'amount' in record && record.amount?.value]);
  return JSON.stringify([kind, tables.map(({ columns }) => columns.map(({ role }) => role)), amounts]);
}

function unmetBy(document: Document, { kind, records }: Extraction, facts: FileFacts): Restated['unmet'] {
  const columns = facts.columns ? readBlocks(document).flatMap((block) => block.columns) : [];
  const names = [...new Set(columns.map(({ label, column }) => label || String(column + 1)))].slice(0, 40);
  const advice =
    names.length > 0
      ? `Name one by its heading or number: ${names.join(', ')}.`
      : 'No table was found in it, so state its separator.';
  const unmet: Restated['unmet'] = Object.keys(facts.columns ?? {})
    .filter((name) => !columnNamed(columns, name))
    .map((name) => ({ fact: 'columns', message: `It has no column "${name}". ${advice}` }));
  const wanted = facts.kind;
  if (wanted && wanted !== 'other' && wanted !== 'table' && (records.length === 0 || kind !== wanted)) {
    const remedy = isBookKind(wanted)
      ? 'State which columns hold its date and amount.'
      : 'No total or number was found in it.';
    unmet.push({
      fact: 'kind',
      message: `It could not be read as the stated kind, ${wanted.replaceAll('_', ' ')}. ${remedy}`,
    });
  }
  return unmet;
}

/** A document under what was stated of it. `isAgain` keeps what other revisions have added since the first time. */
function restate(document: Document, current: Extraction, facts: FileFacts, isAgain = false): Restated {
  const read = reread(document, current, facts);
  const unmet = unmetBy({ ...document, tables: read.tables ?? document.tables }, read.extraction, facts);
  const agrees = isAgain && substance(read.extraction) === substance(current);
  let { extraction, tables } = agrees ? { extraction: current, tables: undefined } : read;
  if (facts.dateOrder) extraction = inOrder(document, extraction, facts.dateOrder);
  if (facts.bankAccount) {
    const banked = withBankAccount(extraction, facts.bankAccount);
    const accounts = new Set(
      extraction.records.flatMap((record) => (record.type === 'posting' ? record.account.value : [])),
    );
    const known =
      accounts.size > 0
        ? `Its accounts include ${[...accounts].slice(0, 20).join(', ')}.`
        : 'It was not read as a ledger.';
    if (!banked)
      unmet.push({ fact: 'bankAccount', message: `It has no account "${facts.bankAccount}". ${known}` });
    extraction = banked ?? extraction;
  }
  const others = extraction.warnings.filter((warning) => !ABOUT_FACTS.test(warning));
  const warnings = [...new Set([...unmet.map(({ message }) => message), ...others])];
  return { extraction: { ...extraction, warnings }, tables, unmet };
}

/**
 * Applies what the operator stated. It runs before the other revisions, so that they learn from it, and after
 * each of them, so that none undoes it. `onUnmet` hears each document's latest outcome.
 */
export function applyStated(
  factsOf: (path: string) => FileFacts | undefined,
  onUnmet: (path: string, unmet: Restated['unmet']) => void,
): Revision {
  const left = new Map<string, string>();
  return function* (estate) {
    for (const of of estate) {
      const facts = factsOf(of.path);
      const current = facts && of.extraction();
      if (!facts || !current || left.get(of.path) === toJson(current)) continue;
      const { unmet, ...revised } = restate(of.document(), unpacked(current), facts, left.has(of.path));
      left.set(of.path, toJson(revised.extraction));
      onUnmet(of.path, unmet);
      yield { of, ...revised };
    }
  };
}
