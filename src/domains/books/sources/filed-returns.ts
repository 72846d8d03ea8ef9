import { groupBy, unique } from '../../../model/collections.js';
import { addDays, type IsoDate, isoDate } from '../../../model/dates.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import type { EvidenceDocument } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { findDates } from '../../../text/dates.js';
import { foldWords } from '../../../text/folding.js';
import { MONTH_WORDS } from '../../../text/months.js';
import { monthOf } from './ledgers.js';

/** The boxes that stand by themselves. Totals and the net amount follow from them, and earn nothing. */
export interface Box {
  label: string;
  side: 'sales' | 'purchases';
  figure: 'tax' | 'net';
  /** It leaves out what was sold without tax. */
  taxedOnly?: true;
  /** In hundredths. */
  filed: number;
}

export interface ReturnFigures {
  first: IsoDate;
  last: IsoDate;
  boxes: Box[];
}

export interface FiledReturn extends ReturnFigures {
  /** All that state it. */
  documents: EvidenceDocument[];
}

const TITLES = ['vat return', 'gst return', 'déclaration tva', 'voranmeldung', 'umsatzsteuervoranmeldung'];

const MEANINGS: [RegExp, Box['side'], Box['figure']][] = [
  [/value of (?:\w+ )?(?:sales|outputs)|net sales|ventes ht|steuerpflichtige umsatze/, 'sales', 'net'],
  [/value of (?:\w+ )?(?:purchases|inputs)|net purchases|achats ht/, 'purchases', 'net'],
  [
    /(?:vat|gst) (?:due |charged )?(?:\w+ ){0,3}on sales|output (?:tax|vat)|tva (?:collectee|brute)/,
    'sales',
    'tax',
  ],
  [/(?:vat|gst) (?:reclaimed|on purchases)|input (?:tax|vat)|tva deductible|vorsteuer/, 'purchases', 'tax'],
];

const FIGURE_LINE = /^(.{5,200}?)[\s:£$€]+(\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,](\d\d))?[\s€]*$/;
/** A form that prints a base and its tax on one line, perhaps after the field's number. */
const TAX_BESIDE = /(?<=\d[,. ]?\d{3}(?:[.,]\d\d)?)\s{2,}\d+(?:[,. ]\d{3})*[.,]\d\d[\s€]*$/;
const RATE = /\d ?%/;
const QUARTER =
  /\b(?:([1-4])(?:st|nd|rd|th|er|e|eme)? (?:quarter|quartal|(?:kalender)?vierteljahr|trimestre)|q([1-4])) (\d{4})\b/;
const NAMED_MONTH = /\b(?:period|periode|\w*zeitraum|monat|month|mois)(?: de| of)? ([a-z]+) (\d{4})$/;

/** Returns that state their period and their boxes. A period with two differing returns is left out. */
export function filedReturns({ world, evidence, drop }: MiningContext): FiledReturn[] {
  const titled = unique(TITLES.flatMap((title) => world.hitsFor(searchTerms(title))).map((s) => s.document));
  const found = titled.flatMap((id) => {
    const document = evidence.document(id);
    if (!document || document.kind === 'ledger' || document.kind === 'bank_statement') return [];
    const texts = world.segmentsOf(id).map(({ text }) => text);
    const figures = readReturn(texts.join('\n'));
    return figures ? [{ figures, document }] : [];
  });
  return [...groupBy(found, ({ figures }) => figures.first + figures.last).values()].flatMap((same) => {
    const versions = unique(same.map(({ figures }) => figures.boxes.map(({ filed }) => filed).join()));
    if (same[0] && versions.length === 1)
      return [{ ...same[0].figures, documents: same.map(({ document }) => document) }];
    drop('its period has returns that differ');
    return [];
  });
}

export function readReturn(text: string): ReturnFigures | undefined {
  const lines = text.split('\n').map((line) => line.trim());
  const boxes = lines.flatMap(boxOf);
  // A form repeats its words for special cases, such as exports. The general box comes first.
  const general = [...groupBy(boxes, ({ side, figure }) => side + figure).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  const period = lines.map(periodOf).find(Boolean) ?? lines.map(namedPeriodOf).find(Boolean);
  return period && general.length >= 2 ? { ...period, boxes: general } : undefined;
}

function boxOf(line: string): Box[] {
  const words = foldWords(line).join(' ');
  const [, side, figure] = MEANINGS.find(([pattern]) => pattern.test(words)) ?? [];
  // Sales that are exempt "with the right to deduct input tax" are no box for that tax.
  if (!side || !figure || /steuerfrei|exempt|exonere/.test(words.split(' ').slice(0, 3).join(' '))) return [];
  const atOneRate = figure === 'net' && RATE.test(line);
  const stated = (atOneRate ? line.replace(TAX_BESIDE, '') : line).replace(/\s{3,}/g, '  ');
  const [, label, whole, cents = '00'] = FIGURE_LINE.exec(stated) ?? [];
  if (!label || !whole) return [];
  const filed = Number(whole.replace(/\D/g, '') + cents);
  return [{ label: label.replace(/\s+/g, ' '), side, figure, filed, ...(atOneRate && { taxedOnly: true }) }];
}

/** A calendar quarter or month, where the form gives no days. */
function namedPeriodOf(line: string): { first: IsoDate; last: IsoDate } | undefined {
  const words = foldWords(line).join(' ');
  const [, before, after, quarterYear] = QUARTER.exec(words) ?? [];
  const [, name = '', monthYear] = NAMED_MONTH.exec(words) ?? [];
  const end = quarterYear ? 3 * Number(before ?? after) : MONTH_WORDS.get(name);
  const year = Number(quarterYear ?? monthYear);
  const [first, last] = end ? [isoDate(year, quarterYear ? end - 2 : end, 1), isoDate(year, end, 1)] : [];
  return first && last ? { first, last: monthOf(last).last } : undefined;
}

/** A period runs from a month's first day to a month's last, which settles the order of day and month. */
function periodOf(line: string): { first: IsoDate; last: IsoDate } | undefined {
  const [from = [], to = []] = findDates(line).flatMap(({ since, readings: { dmy, mdy } }) => [
    ...(since ? [[since]] : []),
    [dmy ?? [], mdy ?? []].flat(),
  ]);
  const first = from.find((day) => day.endsWith('-01'));
  const last = to.find((day) => addDays(day, 1).endsWith('-01'));
  return first && last && first < last ? { first, last } : undefined;
}
