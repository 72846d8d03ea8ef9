import { groupBy, sum, unique } from '../../src/model/collections.js';
import { JOURNAL_COLUMNS } from '../../src/model/job.js';
import type { BookRow } from './books.js';
import { Matching, type Wanted } from './matching.js';

/** One line of an entry as the key has it. */
export interface Posting {
  wanted: readonly Wanted[];
  amount: number;
}

export const AMOUNT_COLUMN = 3;
/** A further column, which numbers the written entries. */
const ENTRY_COLUMN = JOURNAL_COLUMNS.length;
const ROUNDING = 1e-6;

export const amountOf = ({ cells }: BookRow): number =>
  Number(cells.find(({ column }) => column === AMOUNT_COLUMN)?.text);

/** An amount that is flagged gives no total, so nothing shows that its entry is out of balance. */
const balances = (amounts: number[]): boolean => !(Math.abs(sum(amounts)) > ROUNDING);

/**
 * The postings that are written, but not in one balanced entry with those that balance them in the key's `entries`.
 * Nothing says whether parts that balance by themselves make one entry or several, so they may be joined or parted.
 */
export function misplaced<Line extends Posting>(entries: Line[][], written: readonly BookRow[]): Line[] {
  const matching = new Matching(
    written.map(({ cells, entry }) => ({ cells: [...cells, { column: ENTRY_COLUMN, text: String(entry) }] })),
  );
  const writtenIn = groupBy(written, ({ entry }) => entry);
  return entries.flatMap((postings) => {
    const places = postings.flatMap(({ wanted, amount }) =>
      unique(matching.rowsHolding(wanted).map((at) => written[at]?.entry)).map((entry) => ({
        entry,
        amount,
      })),
    );
    const anyOf = [...groupBy(places, ({ entry }) => entry)].flatMap(([entry, held]) => {
      const lines = writtenIn.get(entry) ?? [];
      // People's own entry passes as it is, since one in two currencies does not add up to nothing.
      const isWhole = held.length === postings.length && lines.length === held.length;
      const isBalanced = balances(held.map(({ amount }) => amount)) && balances(lines.map(amountOf));
      return isWhole || isBalanced ? [String(entry)] : [];
    });
    return postings.filter(
      ({ wanted }) => !matching.claim([...wanted, { column: ENTRY_COLUMN, type: 'text', anyOf }]),
    );
  });
}
