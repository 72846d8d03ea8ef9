import { confirm } from '../../../../extract/fields.js';
import type { Revision } from '../../../../extract/revision.js';
import { groupBy, sum } from '../../../../model/collections.js';
import { daysBetween, earliest, latest } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import { unpacked } from '../../../../model/packed.js';

/** From the last line of one part of a book to the first of the next, whose lines may be dated a little early. */
const DAYS_BETWEEN = { least: -31, most: 92 };

/** The one statement of a document, if it has an opening balance. */
function partOf({ records }: Extraction) {
  const [statement, other] = records.filter((record) => record.type === 'statement');
  if (!statement?.opening || other) return undefined;
  const lines = records.filter((record) => record.type === 'bank_line');
  const days = lines.map(({ date }) => date.value);
  const [first, last, opening] = [earliest(days), latest(days), statement.opening.value.minor];
  const reached = opening + sum(lines.map(({ amount }) => amount.value.minor));
  return first && last ? { statement, lines, first, last, opening, reached } : undefined;
}

/** A book that states no closing balance ties if its lines lead to the balance that its next part opens with. */
export const followCarriedBalances: Revision = function* (estate) {
  const parts = estate.flatMap((of) => {
    const part =
      of.kind === 'cash_book' || of.kind === 'bank_statement' ? partOf(of.extraction()) : undefined;
    if (!part) return [];
    const { statement, lines, ...figures } = part;
    return { of, untested: statement.ties === undefined, ...figures };
  });
  const byOpening = groupBy(parts, ({ opening }) => opening);
  for (const { of, untested, opening, reached, last } of parts) {
    const continues = (next: { first: string; last: string }): boolean =>
      next.last > last &&
      daysBetween(last, next.first) >= DAYS_BETWEEN.least &&
      daysBetween(last, next.first) <= DAYS_BETWEEN.most;
    if (!untested || reached === opening || !byOpening.get(reached)?.some(continues)) continue;
    const extraction = unpacked(of.extraction());
    const part = partOf(extraction);
    if (!part) continue;
    part.statement.ties = true;
    for (const field of [part.statement.opening, ...part.lines.map(({ amount }) => amount)])
      confirm(field, 'balance');
    yield { of, extraction };
  }
};
