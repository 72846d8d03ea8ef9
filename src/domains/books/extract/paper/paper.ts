import { findAmounts, parseAmount, type WrittenAmount } from '../../../../text/amounts.js';
import { type DateOrder, findDates, type WrittenDate } from '../../../../text/dates.js';
import { type Conventions, settleConventions } from './conventions.js';
import type { LineSpan, PaperLine } from './layout/lines.js';

export interface PrintedDate extends LineSpan {
  written: WrittenDate;
}

export interface PrintedNumber extends LineSpan {
  written: WrittenAmount;
  percent: boolean;
}

/** The lines of one paper, with the dates and numbers on them. */
export interface Paper extends Conventions {
  lines: PaperLine[];
  dates: PrintedDate[];
  numbers: Map<PaperLine, PrintedNumber[]>;
  warnings: string[];
}

const blanked = (text: string, ranges: { start: number; end: number }[]): string =>
  ranges.reduce(
    (rest, { start, end }) => rest.slice(0, start) + '_'.repeat(end - start) + rest.slice(end),
    text,
  );

/** OCR often puts a space beside the decimal mark, or in its place; a till may leave out the zero before it. */
function splitAmounts(text: string): WrittenAmount[] {
  const forms =
    /(?<![\d.,/:])(?:-?\d{1,5}(?: [.,] ?|[.,] )|(?<= {2})\d{1,4} (?=\d\d(?:$| {2}))|(?<![\p{L}])-?\.)\d\d(?![\d/:%]|[.,]\d)/gu;
  return [...text.matchAll(forms)].flatMap((match) => {
    const amount = parseAmount(match[0].replace(/ ?[.,] ?| /, '.'));
    return amount ? [{ ...amount, start: match.index, end: match.index + match[0].length }] : [];
  });
}

const DIGITS_WITH_LETTERS =
  /(?<![\p{L}\d])[\dOoIl]{1,2}([/-])[\dOoIl]{1,2}\1[\dOoIl]{2,4}(?!\p{L})|(?<![\p{L}\d])\d[\dOo]*\.[\dOo]{2}(?![\p{L}\d])/gu;

/** The line's text, with the letters that OCR mistakes for 0 and 1 put right inside dates and amounts. */
function legible(line: PaperLine): string {
  if (!line.ocr) return line.text;
  return line.text.replace(DIGITS_WITH_LETTERS, (value) => value.replace(/o/gi, '0').replace(/[Il]/g, '1'));
}

function numbersOn(line: PaperLine, dates: WrittenDate[]): PrintedNumber[] {
  // Leader dots would otherwise read as part of the amount that they lead to.
  const text = blanked(legible(line), dates).replace(/\.{2,}|-{3,}/g, (leader) => ' '.repeat(leader.length));
  const split = line.ocr ? splitAmounts(text) : [];
  return [...split, ...findAmounts(blanked(text, split))]
    .sort((a, b) => a.start - b.start)
    .map((written) => ({
      line,
      from: written.start,
      to: written.end,
      written,
      percent: /^ ?%/.test(text.slice(written.end, written.end + 2)),
    }));
}

const RUN_ON_TIME = /(?<=[/. a-zA-Z-]20\d\d)\d\d?:\d\d|(?<=[/.-]\d\d)\d\d:\d\d/g;
/** Sort codes and telephone numbers can look like dates. */
const NOT_A_DATE = /\b(?:sort ?code|s\/c|sc|blz|tel|fax|phone|iban)\W*$/;

function datesOn(line: PaperLine): WrittenDate[] {
  // `August 3 , 2014` keeps its length as `August 3,  2014`.
  const text = legible(line).replace(/(\d) ,(?= \d{4})/g, '$1, ');
  const dates = findDates(line.ocr ? text.replace(RUN_ON_TIME, (time) => ' '.repeat(time.length)) : text);
  return dates.filter(({ start }) => !NOT_A_DATE.test(line.folded.slice(0, start)));
}

/** `knownOrder` is what the same seller's other papers prove. It gives way to this paper's own proof. */
export function surveyPaper(lines: PaperLine[], knownOrder?: DateOrder): Paper {
  const dates: PrintedDate[] = [];
  const numbers = new Map<PaperLine, PrintedNumber[]>();
  for (const line of lines) {
    const found = /\d/.test(line.text) ? datesOn(line) : [];
    for (const written of found) dates.push({ line, from: written.start, to: written.end, written });
    numbers.set(line, numbersOn(line, found));
  }
  const conventions = settleConventions(
    lines,
    (line) => (numbers.get(line) ?? []).flatMap(({ written, percent }) => (percent ? [] : [written])),
    dates.map(({ written }) => written),
  );
  const dateOrder = conventions.provenOrder ?? knownOrder ?? conventions.dateOrder;
  return { ...conventions, dateOrder, lines, dates, numbers, warnings: [] };
}
