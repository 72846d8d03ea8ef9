import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { sumsIn } from '../../../text/amounts.js';
import { findDates, readDate } from '../../../text/dates.js';
import { foldWords } from '../../../text/folding.js';

const STARTS = /\b(?:from|effective|as of|starting|ab(?: dem)?|(?:partir|compter) du)(?: on)?$/;
const RISES = /\b(?:rises?|increased?s?|go up|uplift\w*|augment\w+|erhoh\w+|steigen)\b/;
const RATES = /\b(?:rates?|prices?|fees?|tarifs?|preise|\w*satze?)\b/;
const HOURLY = /\b(?:hour|hourly|heure|horaire|stunde|stundensatz)\b/;

/** A contract, an amendment or a message, with its date. */
export interface Notice {
  id: string;
  date: IsoDate;
  text: string;
}

interface Clause {
  source: string;
  from: IsoDate;
  words: string;
  figure?: number;
  percent?: number;
}

export interface Work {
  date: IsoDate;
  /** Empty where the timesheet has only one kind of work. */
  service: string;
  /** In thousandths. */
  hours: number;
}

/** Quantities in thousandths, by their unit price. */
export type Charges = Map<number, number>;

export interface Bill {
  charges: Charges;
  /** The documents that set the prices. */
  sources: string[];
}

function startOf(sentence: string): IsoDate | undefined {
  const date = findDates(sentence).find(({ start }) =>
    STARTS.test(foldWords(sentence.slice(0, start)).join(' ')),
  );
  return date && readDate(date);
}

function clausesOf({ id, date, text }: Notice): Clause[] {
  // The point in "1. März" ends no sentence.
  return text.split(/\n|(?<!\s\d{1,2})\. (?=\p{Lu})/u).flatMap((sentence): Clause[] => {
    const words = ` ${foldWords(sentence).join(' ')} `;
    const clause = { source: id, from: startOf(sentence) ?? date, words };
    const percent = /(\d+(?:[.,]\d+)?) ?%/.exec(sentence)?.[1];
    if (percent && RISES.test(words) && RATES.test(words))
      return [{ ...clause, percent: Number(percent.replace(',', '.')) }];
    const [figure, another] = sumsIn(sentence);
    return figure && !another ? [{ ...clause, figure }] : [];
  });
}

/** Prices each piece of work at the rate that the notices put in force on its day. Nothing if one has no rate, or two. */
export function solveBill(work: readonly Work[], notices: readonly Notice[]): Bill | undefined {
  const all = notices.flatMap(clausesOf).sort((a, b) => compareText(a.from, b.from));
  // A rise that a second letter repeats happens once.
  const clauses = [
    ...groupBy(all, (clause) => (clause.percent ? `${clause.from} ${clause.percent}` : clause)).values(),
  ].flatMap((same) => same.slice(0, 1));
  const charges: Charges = new Map();
  const sources: string[] = [];
  for (const { date, service, hours } of work) {
    const name = ` ${foldWords(service).join(' ')} `;
    const bearing = clauses.filter(
      ({ from, words, percent }) =>
        from <= date && (percent || (service ? words.includes(name) : HOURLY.test(words))),
    );
    const base = bearing.findLast(({ figure }) => figure);
    if (!base?.figure || bearing.some(({ from, figure }) => from === base.from && figure !== base.figure))
      return undefined;
    const rises = bearing.filter(({ from }) => from > base.from);
    const price = rises.reduce(
      (rate, { percent = 0 }) => Math.round((rate * (100 + percent)) / 100),
      base.figure,
    );
    charges.set(price, (charges.get(price) ?? 0) + hours);
    sources.push(...[base, ...rises].map(({ source }) => source));
  }
  return charges.size > 0 ? { charges, sources: unique(sources) } : undefined;
}

/** The days for payment and the rate of tax, from the last of the contracts that gives each. */
export function contractTerms(contracts: readonly Notice[]): { days?: number; taxRate?: number } {
  const stated = (pattern: RegExp): number | undefined => {
    const figure = contracts.map(({ text }) => pattern.exec(text)?.[1]).findLast(Boolean);
    return figure === undefined ? undefined : Number(figure.replace(',', '.'));
  };
  return {
    days: stated(/\b(?:pay\w*|paid|due|zahlbar)\b[^.\n]{0,40}?(\d{1,3}) (?:days|jours|tagen)/i),
    taxRate: stated(/\b(?:VAT|TVA|MwSt|USt|sales tax)\b[^.\n%]{0,30}?(\d{1,2}(?:[.,]\d+)?) ?%/),
  };
}
