import type { Column } from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { foldWords } from '../../../../../text/folding.js';

/** How far a line has got, or the paper or means by which it came. A program sets these, and nobody codes to them. */
const STATES_AND_FORMS =
  `paid, unpaid, part paid, pending, approved, rejected, declined, open, closed, done, complete,
  completed, cleared, uncleared, reconciled, settled, overdue, draft, submitted, processing, in progress, on hold,
  cancelled, canceled, failed, void, yes, no, true, false, invoice, receipt, charge, bill, credit note, settlement,
  unclassified, debit, credit, card, cheque, check, direct debit, standing order, bezahlt, offen, erledigt, storniert,
  rechnung, quittung, payé, réglé, en attente, annulé, facture, reçu`.split(/,\s+/);

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const keyOf = (text: string): string => foldWords(text).join(' ');

/** The countries, and the cities that name time zones. */
function places(): string[] {
  const regions = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return [
    ...LETTERS.flatMap((first) => LETTERS.flatMap((second) => regions.of(first + second) ?? [])),
    ...Intl.supportedValuesOf('timeZone').map((zone) => zone.slice(zone.lastIndexOf('/') + 1)),
  ];
}

const NO_CODING = new Set(STATES_AND_FORMS.map(keyOf));
const PLACES = new Set(places().map(keyOf));

/** Whether a column holds states, forms of paper or places. A heading such as "Category" makes places a coding. */
export function holdsNoCategories({ cells, inferred, stated }: Column): boolean {
  const among = (known: Set<string>): number => share(cells, ({ text }) => known.has(keyOf(text)));
  return !stated && (among(NO_CODING) >= 0.8 || (inferred === true && among(PLACES) >= 0.5));
}
