import { ofType } from '../../../link/input.js';
import type { Window } from '../../../link/matching/dated-index.js';
import { type Pair, pairUp } from '../../../link/matching/pairing.js';
import { ReferenceIndex } from '../../../link/matching/references.js';
import { OWN } from '../../../link/parties/index.js';
import type { Placed } from '../../../link/store/members.js';
import { sum, unique } from '../../../model/collections.js';
import { latest } from '../../../model/dates.js';
import type { RemittanceRecord } from '../records.js';
import { type BankLine, type BookIndex, type IndexedPaper, sharesParty } from './book-index.js';
import { isBill } from './paper-candidates.js';

export interface Advice {
  id: string;
  placed: Placed<RemittanceRecord>;
  parties: string[];
  /** Its lines, each with the paper that it names if the folder has exactly one such. */
  items: { paper?: IndexedPaper; amount?: number }[];
}

export const LARGEST_FEE = 4000;
const BANKED_WITHIN: Window = [7, 14];
const AFTER_LAST_PAPER: Window = [0, 180];

export function readAdvices(index: BookIndex): Advice[] {
  return ofType(index.records, 'remittance').map((placed) => {
    const { payer, payee, lines } = placed.record;
    const named = [payer, payee]
      .flatMap((name) => index.parties.named(name) ?? [])
      .filter((party) => party !== OWN);
    const items = lines.map(({ number, amount }) => {
      const minor = amount?.value.minor;
      const quotes = index.papersByNumber.quotedIn(number?.value ?? '', isBill);
      const ours = quotes.filter(({ item }) => sharesParty({ parties: named }, item));
      const sameSize = quotes.filter(
        ({ item }) => Math.abs(item.amount ?? 0) === Math.abs(minor ?? Number.NaN),
      );
      const telling = quotes.filter(({ form, telling }) => form === 'whole' && telling);
      const choices = [
        ours.filter((quote) => sameSize.includes(quote)),
        ours,
        sameSize,
        named.length ? [] : telling,
      ];
      const [quote, rival] = choices.find((choice) => choice.length > 0) ?? [];
      return { paper: rival ? undefined : quote?.item, amount: minor };
    });
    return {
      id: placed.id,
      placed,
      items,
      parties: unique([...named, ...items.flatMap(({ paper }) => paper?.parties ?? [])]),
    };
  });
}

/** The bank line that each remittance explains. A bank on the way may have kept a fee. */
export function pairAdvices(index: BookIndex, advices: Advice[]): Iterable<Pair<Advice, BankLine>> {
  if (advices.length === 0) return [];
  const byNumber = new ReferenceIndex(index.store, advices, ({ placed }) => [placed.record.number?.value]);
  return pairUp(index.store, advices, (from) => {
    const { total, date, payer, payee } = from.placed.record;
    const size = Math.abs(total?.value.minor ?? sum(from.items.map(({ amount }) => amount ?? Number.NaN)));
    const dated = date?.value ?? from.placed.document.date;
    const day = dated ?? latest(from.items.map(({ paper }) => paper?.date));
    const window = dated ? BANKED_WITHIN : AFTER_LAST_PAPER;
    const flow = Number(index.parties.named(payee) === OWN) - Number(index.parties.named(payer) === OWN);
    const near = from.parties.flatMap((party) => index.linesByParty.around(party, day, window));
    return unique([...index.linesByAmount.around(size, day, window), ...near]).flatMap((to) => {
      const short = size - Math.abs(to.amount);
      const party = sharesParty(from, to);
      const fits = short === 0 || (short > 0 && short <= Math.min(LARGEST_FEE, size / 20));
      if (!fits || party === false || flow * to.amount < 0) return [];
      const quoted = byNumber.quotedIn(to.text, (advice) => advice === from).length > 0;
      const score =
        Number(short === 0) * 8 + Number(quoted) * 4 + Number(party === true) * 2 + Number(to.date === dated);
      return [{ to, basis: quoted ? ('reference' as const) : ('matcher' as const), score }];
    });
  });
}
