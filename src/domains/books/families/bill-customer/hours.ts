import { compareText, groupBy, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { searchTerms } from '../../../../runtime/world/search-terms.js';
import {
  constant,
  type MiningContext,
  percent,
  plus,
  Quoter,
  rounded,
  times,
} from '../../../../tasks/items/index.js';
import { sumsIn } from '../../../../text/amounts.js';
import { findDates, readDate } from '../../../../text/dates.js';
import { foldWords } from '../../../../text/folding.js';
import { nameWords } from '../../../../text/legal-forms.js';
import { ownWords } from '../../../../text/quoted-mail.js';
import { namesParty } from '../../derive/allocation.js';
import { senderOf } from '../../sources/bank-details.js';
import type { PartyAccount } from '../../sources/party-accounts.js';
import type { Charge } from './item.js';
import type { TimeRow } from './timesheets.js';

const HOURLY = / (?:hour|heure|horaire|stunde)/;

/** A sentence of a contract or a message that gives one sum, or a percentage with a day. */
export interface Clause {
  knownAt: IsoDate;
  /** The day that it names, or else its own. */
  from: IsoDate;
  words: string;
  figure?: number;
  rise?: number;
  quote?: Derivation;
}

/** From the contracts and mail that name the customer, by their start. What a customer only asks for sets no rate. */
export function clausesFor({ names }: PartyAccount, { evidence, world }: MiningContext): Clause[] {
  const terms = searchTerms(nameWords(names[0]).find((word) => word.length > 3) ?? '');
  const notices = unique((terms.length > 0 ? world.hitsFor(terms) : []).map(({ document }) => document))
    .flatMap((id) => evidence.document(id) ?? [])
    .filter(
      ({ id, kind }) =>
        kind === 'contract' || (kind === 'mail' && !namesParty(senderOf(id, evidence) ?? '', names)),
    );
  return clausesIn(notices.map(({ id, knownAt }) => ({ knownAt, segments: world.segmentsOf(id) })));
}

export function clausesIn(notices: readonly { knownAt?: IsoDate; segments: Quoter['segments'] }[]): Clause[] {
  const clauses = notices.flatMap(({ knownAt, segments }) =>
    // The point in "1. März" ends no sentence.
    ownWords(segments.map(({ text }) => text).join('\n'))
      .split(/\n|(?<!\s\d{1,2})\. (?=\p{Lu})/u)
      .flatMap((sentence): Clause[] => {
        const [day] = findDates(sentence).flatMap((date) => readDate(date) ?? []);
        const rise = Number(/(\d+(?:[.,]\d+)?) ?%/.exec(sentence)?.[1]?.replace(',', '.'));
        const [figure, another] = sumsIn(sentence);
        const stated = day && rise ? { rise } : figure && !another ? { figure } : undefined;
        if (!knownAt || !stated) return [];
        const quote = new Quoter(segments).number(stated.rise ?? (stated.figure ?? 0) / 100);
        return [
          { knownAt, from: day ?? knownAt, words: ` ${foldWords(sentence).join(' ')} `, ...stated, quote },
        ];
      }),
  );
  // A rise that a second letter repeats happens once.
  return [...groupBy(clauses, (clause) => (clause.rise ? `${clause.from} ${clause.rise}` : clause)).values()]
    .flatMap((same) => same.sort((a, b) => compareText(a.knownAt, b.knownAt)).slice(0, 1))
    .sort((a, b) => compareText(a.from, b.from));
}

/** Each row at the rate in force on its day. Any one column may name the kind of work, or one rate may serve for all. */
export function priceHours(rows: readonly TimeRow[], clauses: readonly Clause[]): Charge[] {
  const by = (column: number): Charge[][] => {
    const charges = rows.flatMap((row) => priced(row, row.texts.get(column), clauses));
    return charges.length === rows.length ? [charges] : [];
  };
  const columns = unique(rows.flatMap(({ texts }) => [...texts.keys()]));
  const [charges, rival] = columns
    .filter((column) => rows.every(({ texts }) => texts.get(column)))
    .flatMap(by);
  return rival ? [] : (charges ?? by(-1)[0] ?? []);
}

function priced(
  { date, hours, hoursFrom }: TimeRow,
  service: string | undefined,
  clauses: readonly Clause[],
): Charge[] {
  const bearing = clauses.filter(
    ({ from, words, rise }) =>
      from <= date && (rise || (service ? words.includes(` ${service} `) : HOURLY.test(words))),
  );
  const base = bearing.findLast(({ figure }) => figure);
  if (!base?.figure || bearing.some(({ from, figure }) => from === base.from && figure !== base.figure))
    return [];
  const charge: Charge = {
    quantity: hours,
    quantityFrom: hoursFrom,
    price: base.figure,
    priceFrom: base.quote,
  };
  for (const { rise = 0, quote } of bearing.filter(({ from }) => from > base.from)) {
    charge.price = Math.round((charge.price * (100 + rise)) / 100);
    charge.priceFrom = rounded(times(charge.priceFrom, plus(constant(1), percent(quote))), 2);
  }
  return [charge];
}
