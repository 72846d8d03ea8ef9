import { type Book, leftOut } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import { groupBy } from '../../../../../model/collections.js';
import type { Document } from '../../../../../model/private/document.js';
import type { AccountRecord, PostingRecord } from '../../../records.js';
import { classifyAccounts } from '../accounts/charts.js';
import { checkEntries } from '../entries.js';
import { followBalances } from './journal/balances.js';
import { type Bookings, bookEntries, type Failure, type Move } from './journal/booking.js';
import { type Declarations, declaredClass } from './journal/directives.js';
import { type Contents, type Entry, type JournalFile, parseJournal } from './journal/parse.js';
import { applyBalances, describeGaps, toPostings } from './journal/postings.js';
import { readQuantity } from './journal/quantities.js';
import { valuesOf } from './journal/values.js';

export { INCLUDE, type JournalFile } from './journal/parse.js';

type Reason = Failure | 'commodity' | 'virtual';

const REASONS: Record<Reason, [reason: string, fix: string]> = {
  date: [
    'with their entries, for a date that does not exist, has no year or reads two ways',
    'Write it as YYYY-MM-DD.',
  ],
  amount: [
    'with their entries, for an amount or cost that is missing, unreadable or reads two ways',
    'Write the amounts out, and declare the decimal mark.',
  ],
  assignment: [
    'with their entries, for a balance assignment that depends on an unread entry, on the order of entries or on several currencies',
    'Write the amount out.',
  ],
  commodity: [
    'with their entries, for an amount that is not money or is finer than its currency',
    'Give it a cost in money.',
  ],
  virtual: ['with their entries, whose postings are all virtual', 'Only real postings are booked.'],
};

/** Whether a file is a journal, and not notes or a printed statement with dates at the margin. */
function holdsEntries({ entries, stray }: Contents): boolean {
  const transactions = entries.filter(({ kind }) => kind === 'transaction');
  const isFigure = (written = ''): boolean => readQuantity(written, () => '.') !== undefined;
  const shaped = transactions.filter(
    ({ legs }) =>
      (legs.length > 1 || legs[0]?.virtual) &&
      legs.some(({ amount, asserts }) => isFigure((amount ?? asserts?.written)?.value)),
  );
  const withPaths = shaped.filter(({ legs }) =>
    legs.some(({ account }) => /\p{L}:[\p{L}\d]/u.test(account.value)),
  );
  if (withPaths.length > 0 && withPaths.length >= transactions.length * 0.3)
    return stray.length <= withPaths.length * 3 + 2;
  const yearFirst = shaped.filter(({ day, scope }) => /^\d{4}/.test(day.value) || scope.year);
  return (
    yearFirst.length > 0 && yearFirst.length >= transactions.length * 0.6 && stray.length <= yearFirst.length
  );
}

function warningsOf({ stray, missing, disputed }: Contents): string[] {
  return [
    ...leftOut(
      stray,
      'as no part of an entry or of a directive that can be followed',
      'Correct it if it should count.',
    ),
    ...missing.map(
      (pattern) =>
        `It includes "${pattern}", which was not among the files read with it. Add it to the folder if it belongs there.`,
    ),
    ...disputed
      .slice(0, 1)
      .map(
        (name) =>
          `The alias "${name}" is used under "apply account", where ledger and hledger differ. Both were applied. Check the account's name.`,
      ),
  ];
}

function bookFile(entries: Entry[], bookings: Bookings, postings: Map<Move, PostingRecord>): Book {
  const [records, written]: [PostingRecord[], PostingRecord[]] = [[], []];
  const missed: { reason: Reason; entry: Entry }[] = [];
  const atCost: Entry[] = [];
  for (const [number, entry] of entries.filter(({ kind }) => kind !== 'balance').entries()) {
    const booked = bookings.get(entry) ?? [];
    const moves = typeof booked === 'string' ? [] : booked.filter(({ leg }) => !leg.virtual);
    const own = toPostings(entry, moves, number);
    if (typeof booked === 'string') missed.push({ reason: booked, entry });
    else if (!own) missed.push({ reason: 'commodity', entry });
    else if (moves.length === 0 && booked.length > 0) missed.push({ reason: 'virtual', entry });
    else if (moves.some(({ weight, quantity }) => weight !== quantity)) atCost.push(entry);
    // An inferred amount balances by construction, which confirms nothing.
    const isWritten = moves.every(({ source }) => source !== 'inferred');
    for (const [move, posting] of own ?? []) {
      postings.set(move, posting);
      records.push(posting);
      if (isWritten) written.push(posting);
    }
  }
  const warnings = [
    ...[...groupBy(missed, ({ reason }) => reason)].flatMap(([reason, all]) =>
      leftOut(
        all.map(({ entry }) => entry.head.text),
        ...REASONS[reason],
      ),
    ),
    ...atCost
      .slice(0, 1)
      .map(
        ({ head }) =>
          `Postings with a price are booked at their cost, in ${atCost.length} of the entries, such as "${head.text.slice(0, 80)}".`,
      ),
    ...checkEntries(written),
  ];
  return { kind: 'ledger', records, warnings };
}

function holdsOnlyDirectives({ entries, stray }: Contents): boolean {
  return stray.length === 0 && entries.every(({ kind }) => kind !== 'transaction');
}

/** A chart of accounts, or a place to report the files that a book's main file misses. */
function bookOfDirectives({ accounts, missing }: Contents, isOfBook: boolean): Book | undefined {
  const records = accounts.map(
    ({ line, name }): AccountRecord => ({ type: 'account', at: rangeOf(line), code: name }),
  );
  if (records.length > 2) return { kind: 'chart_of_accounts', records, warnings: [] };
  return isOfBook && missing.length > 0 ? { kind: 'other', records: [], warnings: [] } : undefined;
}

function classify(books: Book[], declarations: Declarations): void {
  const records = books
    .flatMap((book) => book.records)
    .filter((record) => record.type === 'posting' || record.type === 'account');
  for (const record of records) {
    const account = record.type === 'posting' ? record.account : record.code;
    record.accountClass = declaredClass(account.value, declarations);
  }
  classifyAccounts(records);
}

/** A book for each file that `root` leads to and that holds entries, declares accounts or includes others. */
export function readJournals(root: JournalFile): Map<JournalFile, Book> {
  const journal = parseJournal(root);
  const ledgers = new Set(
    [...journal.files].flatMap(([file, contents]) => (holdsEntries(contents) ? file : [])),
  );
  const entries = journal.entries.filter(({ file, kind }) => ledgers.has(file) || kind !== 'transaction');
  const values = valuesOf({ ...journal, entries });
  const bookings = bookEntries(entries, values);
  const postings = new Map<Move, PostingRecord>();
  const books = new Map<JournalFile, Book>();
  for (const [file, contents] of journal.files) {
    const isLedger = ledgers.has(file);
    if (!isLedger && !holdsOnlyDirectives(contents)) continue;
    const booked = bookFile(contents.entries, bookings, postings);
    const book =
      isLedger || booked.records.length > 0 ? booked : bookOfDirectives(contents, ledgers.size > 0);
    if (book) books.set(file, { ...book, warnings: [...book.warnings, ...warningsOf(contents)] });
  }
  classify([...books.values()], journal);
  const moves = entries
    .map((entry) => bookings.get(entry) ?? [])
    .flatMap((booked) => (typeof booked === 'string' ? [] : booked));
  const stretches = followBalances(moves, values);
  applyBalances(stretches, postings);
  for (const [file, own] of groupBy(stretches, ({ last }) => last.entry.file))
    books.get(file)?.warnings.push(...describeGaps(own));
  return books;
}

/** The formats under which a journal can arrive. Its tabs and commas may have passed for a table's. */
export const mayBeJournal = (format: string): boolean => format === 'text' || format === 'csv';

/** Journals of ledger, hledger and beancount. */
export function readJournal({ text, format }: Pick<Document, 'text' | 'format'>): Book | undefined {
  if (!mayBeJournal(format) || !/^\d.*\n(?:.*"\n)?(?:[;#].*\n)*[^\S\n]+\S|^account\s|^\S+ open /m.test(text))
    return undefined;
  const file = { text };
  return readJournals(file).get(file);
}
