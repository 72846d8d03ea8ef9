import type { Book } from '../../../../../extract/fields.js';
import { groupBy } from '../../../../../model/collections.js';
import type { BusinessRecord } from '../../../../../model/records.js';

/** Fewer lines could be the same by chance, unless their balances are too. */
const FEWEST_WITHOUT_BALANCE = 3;

/** What identifies a line. With a balance its amount is not needed, and one sheet may show it before fees. */
function keysOf(record: BusinessRecord): { moved: string; reached?: string }[] {
  if (record.type !== 'bank_line' && record.type !== 'list_row' && record.type !== 'posting') return [];
  const { date, amount, party, text } = record;
  const what = [date?.value, party?.value, text?.value, record.type === 'posting' && record.account.value];
  // A sheet of payments alone may be read as a list, which counts them the other way.
  const minor = (amount?.value.minor ?? 0) * (record.type === 'list_row' ? -1 : 1);
  const balance = record.type === 'bank_line' ? record.balance?.value.minor : undefined;
  const moved = JSON.stringify([what, minor]);
  return [{ moved, reached: balance === undefined ? undefined : JSON.stringify([what, 'balance', balance]) }];
}

/**
 * The books of a document whose lines all stand in a fuller one, as a quarter's sheet is filtered from the
 * whole export. Their lines happened once.
 */
export function extractsAmong(books: readonly Book[]): Set<Book> {
  const extracts = new Set<Book>();
  /** How often each book has a key. */
  const holders = new Map<string, Map<Book, number>>();
  for (const book of books.length > 1 ? books.toSorted((a, b) => b.records.length - a.records.length) : []) {
    const lines = book.records.flatMap(keysOf);
    const own = [...groupBy(lines, ({ moved, reached }) => reached ?? moved)];
    const isIn = (other: Book): boolean =>
      own.every(([key, { length }]) => (holders.get(key)?.get(other) ?? 0) >= length);
    const isTelling =
      book.records.every((record) => record.type === 'statement' || ('date' in record && record.date)) &&
      (lines.length >= FEWEST_WITHOUT_BALANCE || lines.every(({ reached }) => reached));
    if (isTelling && [...(holders.get(own[0]?.[0] ?? '')?.keys() ?? [])].some(isIn)) {
      extracts.add(book);
      continue;
    }
    for (const key of lines.flatMap(({ moved, reached }) => (reached ? [moved, reached] : moved))) {
      const counts = holders.get(key) ?? new Map<Book, number>();
      holders.set(key, counts.set(book, (counts.get(book) ?? 0) + 1));
    }
  }
  return extracts;
}
