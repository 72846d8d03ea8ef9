import { CannotMerge } from '../../../anonymise/edited-text.js';
import { groupBy } from '../../../model/collections.js';
import type { BookRecord } from './recognise.js';
import { type Merge, minorOf, slotOf } from './runs.js';

const entryOf = (row: BookRecord): number | BookRecord => (row.type === 'posting' ? row.entry : row);

/** A total of one person's payments is their pay, so it takes in the nearest other payment that is not `taken`. */
export function withCover(
  merges: Merge[],
  section: BookRecord[],
  taken: Set<BookRecord>,
  isPlainText: boolean,
): Merge[] {
  return [...groupBy(merges, ({ kept }) => entryOf(kept)).values()].flatMap((legs) => {
    const [merge] = legs;
    if (merge?.people !== 1) return legs;
    if (merge.kept.type === 'posting') return isPlainText ? coveredEntry(legs, section, taken) : legs;
    // Pay that comes in is the account holder's own, and they have consented.
    return merge.kept.type === 'bank_line' && minorOf(merge.kept) >= 0
      ? legs
      : coveredRow(merge, section, taken);
  });
}

function coveredRow(merge: Merge, section: BookRecord[], taken: Set<BookRecord>): Merge {
  const currency = merge.kept.amount?.value.currency;
  const isFree = (row: BookRecord): boolean =>
    !taken.has(row) && minorOf(row) !== 0 && row.amount?.value.currency === currency;
  const nearest =
    nearestTo(
      merge.kept,
      section,
      (row) => isFree(row) && Math.sign(minorOf(row)) === Math.sign(merge.minor),
    ) ?? nearestTo(merge.kept, section, isFree);
  if (!nearest) throw new CannotMerge('a pay line has no other line to be merged with');
  taken.add(nearest);
  return { ...joined(merge, nearest), mixed: true };
}

/** The other entry is paid from the same account. Every other leg of the two becomes one, on no real account. */
function coveredEntry(legs: Merge[], section: BookRecord[], taken: Set<BookRecord>): Merge[] {
  const [credit] = legs.toSorted((a, b) => a.minor - b.minor);
  const [debit, ...further] = legs.filter((leg) => leg !== credit).sort((a, b) => b.minor - a.minor);
  // Pay that is credited to income is the book keeper's own.
  if (!credit || !debit || (debit.kept.type === 'posting' && debit.kept.accountClass === 'bank')) return legs;
  const entries = groupBy(section, entryOf);
  const isFree = (row: BookRecord): boolean =>
    !taken.has(row) && row.amount?.value.currency === credit.kept.amount?.value.currency;
  const nearest = nearestTo(
    credit.kept,
    section,
    (row) => slotOf(row) === slotOf(credit.kept) && entries.get(entryOf(row))?.every(isFree),
  );
  if (!nearest) throw new CannotMerge('a pay entry has no other entry to be merged with');
  const others = entries.get(entryOf(nearest)) ?? [];
  for (const row of others) taken.add(row);
  const rest = [
    ...others.filter((row) => row !== nearest),
    ...further.flatMap(({ kept, dropped }) => [kept, ...dropped]),
  ];
  return [{ ...rest.reduce(joined, debit), mixed: true }, joined(credit, nearest)];
}

function joined(merge: Merge, row: BookRecord): Merge {
  return { ...merge, dropped: [...merge.dropped, row], minor: merge.minor + minorOf(row) };
}

/** Of two that are equally near, the earlier. */
function nearestTo(
  to: BookRecord,
  section: BookRecord[],
  fits: (row: BookRecord) => unknown,
): BookRecord | undefined {
  const place = section.indexOf(to);
  for (let distance = 0; distance <= section.length; distance++) {
    const found = [section[place - distance], section[place + distance]].find((row) => row && fits(row));
    if (found) return found;
  }
  return undefined;
}
