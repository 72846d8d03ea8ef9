import { groupBy, unique } from '../../model/collections.js';
import { addDays, type IsoDate, isoDate } from '../../model/dates.js';
import { foldWords } from '../../model/folding.js';
import { searchTerms } from '../../runtime/world/search-terms.js';
import type { EvidenceDocument } from '../evidence.js';
import type { MiningContext } from '../family.js';

/** The boxes that stand by themselves. Totals and the net amount follow from them, and earn nothing. */
export interface Box {
  label: string;
  side: 'sales' | 'purchases';
  figure: 'tax' | 'net';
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

const TITLES = ['vat return', 'gst return', 'déclaration tva', 'voranmeldung'];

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
const DATE = /(\d{4})-(\d\d)-(\d\d)|(\d\d?)[./](\d\d?)[./](\d{4})|(\d\d?) ([A-Za-z]{3})[a-z]* (\d{4})/g;
const MONTH_NAMES = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** Returns that state their period and their boxes. A period with two differing returns is left out. */
export function filedReturns({ world, evidence, drop }: MiningContext): FiledReturn[] {
  const titled = unique(
    TITLES.flatMap((title) => world.segmentsWith(searchTerms(title))).map((s) => s.document),
  );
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
  const period = lines.map(periodOf).find(Boolean);
  return period && general.length >= 2 ? { ...period, boxes: general } : undefined;
}

function boxOf(line: string): Box[] {
  const [, label, whole, cents = '00'] = FIGURE_LINE.exec(line) ?? [];
  if (!label || !whole) return [];
  const words = foldWords(label).join(' ');
  const [, side, figure] = MEANINGS.find(([pattern]) => pattern.test(words)) ?? [];
  if (!side || !figure) return [];
  return [
    { label: label.replace(/\s+/g, ' '), side, figure, filed: Number(whole.replace(/\D/g, '') + cents) },
  ];
}

/** A period runs from a month's first day to a month's last, which settles the order of day and month. */
function periodOf(line: string): { first: IsoDate; last: IsoDate } | undefined {
  const [from = [], to = []] = [...line.matchAll(DATE)].map(readingsOf);
  const first = from.find((day) => day.endsWith('-01'));
  const last = to.find((day) => addDays(day, 1).endsWith('-01'));
  return first && last && first < last ? { first, last } : undefined;
}

function readingsOf([
  ,
  year,
  month,
  day,
  a,
  b,
  slashYear,
  nameDay,
  name,
  nameYear,
]: RegExpMatchArray): IsoDate[] {
  const named = MONTH_NAMES.indexOf(name?.toLowerCase() ?? '') + 1;
  const orders = [
    [year, month, day],
    [slashYear, b, a],
    [slashYear, a, b],
    [nameYear, named, nameDay],
  ];
  return orders.flatMap(([y, m, d]) => (y && isoDate(Number(y), Number(m), Number(d))) || []);
}
