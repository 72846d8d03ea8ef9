import type { Window } from '../../../link/matching/dated-index.js';
import type { Candidate } from '../../../link/matching/pairing.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import { type BookIndex, type IndexedPaper, sharesParty } from './book-index.js';

/** A row or an entry in which somebody wrote a paper down. */
export interface Note {
  date?: IsoDate;
  parties: readonly string[];
  text: string;
  amounts: number[];
}

const WRITTEN_UP_WITHIN: Window = [45, 5];
const CITED_WITHIN_DAYS = 400;

/** The papers that a note may be about. Two of number, party, amount and day must agree, and never party and day alone. */
export function paperCandidates(
  index: BookIndex,
  from: Note,
  agreesInAmount: (paper: IndexedPaper) => boolean,
): Candidate<IndexedPaper>[] {
  const daysFrom = ({ date }: IndexedPaper): number =>
    date && from.date ? Math.abs(daysBetween(date, from.date)) : 1;
  const quotes = index.papersByNumber.quotedIn(
    from.text,
    (paper) =>
      daysFrom(paper) <= CITED_WITHIN_DAYS && (sharesParty(from, paper) === true || agreesInAmount(paper)),
  );
  const quoted = new Map(quotes.map((quote) => [quote.item, quote]));
  const sameSize = from.amounts.flatMap((amount) =>
    index.papersByAmount.around(amount, from.date, WRITTEN_UP_WITHIN),
  );
  return [...new Set([...quoted.keys(), ...sameSize])].flatMap((to) => {
    const quote = quoted.get(to);
    const [party, amountAgrees, sameDay] = [sharesParty(from, to), agreesInAmount(to), daysFrom(to) === 0];
    const whole = quote?.form === 'whole';
    const enough = quote
      ? (amountAgrees && (party !== false || (whole && (quote.telling || sameDay)))) ||
        (party && whole && (quote.telling || sameDay))
      : amountAgrees && (party || (party === undefined && sameDay));
    if (!enough) return [];
    const number = quote ? (whole ? 8 : 4) : 0;
    const score =
      number +
      Number(amountAgrees) * 6 +
      Number(party === true) * 3 +
      Number(sameDay) * 2 +
      Number(isBill(to));
    return [{ to, basis: quote ? 'reference' : 'matcher', score }];
  });
}

export function isBill({ typeName }: IndexedPaper): boolean {
  return typeName === 'invoice' || typeName === 'credit_note';
}
