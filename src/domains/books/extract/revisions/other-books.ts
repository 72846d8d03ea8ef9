import type { EstateDocument, Revised, Revision } from '../../../../extract/revision.js';
import { readBlocks } from '../../../../extract/tables/index.js';
import { groupBy } from '../../../../model/collections.js';
import { addDays, earliest, type IsoDate, latest } from '../../../../model/dates.js';
import type { DocumentKind, Extraction } from '../../../../model/extraction.js';
import type { BusinessRecord } from '../../../../model/records.js';
import { extractBooks } from '../books/index.js';
import { rivalReadings } from '../books/sheets/rivals.js';

/** Money in or out of one account, on one day. */
interface Movement {
  day: IsoDate;
  minor: number;
}

/** An account as one document shows it. */
interface Account {
  from: IsoDate;
  to: IsoDate;
}

/** By day and amount, the accounts that show such a movement. */
type Witnesses = Map<string, Set<Account>>;

const KINDS: ReadonlySet<DocumentKind> = new Set([
  'bank_statement',
  'cash_book',
  'ledger',
  'spend_list',
  'table',
]);
/** A bank books a payment a few days from the day that its payer wrote down. */
const DAYS_APART = [0, 1, -1, 2, -2, 3, -3];
const FEWEST_MATCHES = 3;
const LEAST_SHARE_MATCHED = 0.6;

function movementOf(record: BusinessRecord): Movement | undefined {
  if (record.type !== 'bank_line' && record.type !== 'posting' && record.type !== 'list_row')
    return undefined;
  const [day, minor] = [record.date?.value, record.amount?.value.minor];
  return day && minor ? { day, minor: record.type === 'list_row' ? -minor : minor } : undefined;
}

/** Postings to income and expense show the gross and the fees, and only an asset's show what moved. */
function accountOf(record: BusinessRecord): string | undefined {
  if (record.type !== 'posting') return record.type === 'bank_line' ? '' : undefined;
  return !record.accountClass || record.accountClass === 'bank' || record.accountClass === 'other'
    ? record.account.value
    : undefined;
}

function addWitnesses(witnesses: Witnesses, { records }: Extraction): void {
  for (const own of groupBy(records, accountOf).values()) {
    const movements = own.flatMap((record) => movementOf(record) ?? []);
    const days = movements.map(({ day }) => day);
    const account = { from: earliest(days) ?? '', to: latest(days) ?? '' };
    for (const { day, minor } of movements)
      witnesses.set(`${day} ${minor}`, (witnesses.get(`${day} ${minor}`) ?? new Set<Account>()).add(account));
  }
}

/** How many rows match the one account that matches most, and how many others fall in that account's time. */
function fit({ records }: Extraction, witnesses: Witnesses): { matched: number; missed: number } {
  const movements = records.flatMap((record) =>
    record.type === 'posting' ? [] : (movementOf(record) ?? []),
  );
  const found = movements.flatMap(({ day, minor }) => [
    ...new Set(DAYS_APART.flatMap((days) => [...(witnesses.get(`${addDays(day, days)} ${minor}`) ?? [])])),
  ]);
  const [[account, matches] = []] = [...groupBy(found, (one) => one)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  if (!account || !matches) return { matched: 0, missed: movements.length };
  const during = movements.filter(({ day }) => day >= account.from && day <= account.to).length;
  return { matched: matches.length, missed: Math.max(0, during - matches.length) };
}

/** The reading that matches clearly better than the table's own, and than every reading that differs from it. */
function betterReading(of: EstateDocument, witnesses: Witnesses): Revised | undefined {
  const own = fit(of.extraction(), witnesses);
  if (own.matched > 0 && own.missed === 0) return undefined;
  const document = of.document();
  // What is stated of a column holds for all of a document's tables.
  const [block, other] = readBlocks(document).filter(({ data }) => data.length > 1);
  if (!block || other) return undefined;
  const [best, next] = rivalReadings(block)
    .flatMap((stated) => {
      const read = { ...document };
      const extraction = extractBooks(read, stated);
      return extraction ? { extraction, tables: read.tables, ...fit(extraction, witnesses) } : [];
    })
    .sort((a, b) => b.matched - a.matched);
  if (!best || best.matched < Math.max(FEWEST_MATCHES, own.matched + 2)) return undefined;
  const amountsOf = ({ records }: Extraction): string => JSON.stringify(records.map(movementOf));
  if (next?.matched === best.matched && amountsOf(next.extraction) !== amountsOf(best.extraction))
    return undefined;
  const clear = best.matched >= (best.matched + best.missed) * LEAST_SHARE_MATCHED;
  return clear && (own.matched === 0 || best.missed * 2 <= own.missed)
    ? { of, extraction: best.extraction, tables: best.tables }
    : undefined;
}

/** A table takes the reading under which its rows match another book. */
export const matchOtherBooks: Revision = function* (estate) {
  const books = estate.filter(({ kind }) => KINDS.has(kind));
  const unproven = new Set(books.filter((book) => book.readings().some((table) => table.unproven)));
  if (unproven.size === 0) return;
  const witnesses: Witnesses = new Map();
  for (const book of books)
    if (!unproven.has(book) && book.kind !== 'table') addWitnesses(witnesses, book.extraction());
  for (const of of witnesses.size > 0 ? unproven : []) {
    const revised = betterReading(of, witnesses);
    if (revised) yield revised;
  }
};
