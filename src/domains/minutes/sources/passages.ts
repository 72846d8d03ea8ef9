import type { TextRange } from '../../../model/content.js';
import type { Derivation } from '../../../model/derivation.js';
import { findAmounts, looksLikeMoney, readDecimal, settleDecimalMark } from '../../../text/amounts.js';
import { type Meeting, quote } from './meetings.js';
import { type Passage, passageAt } from './sentences.js';

/** A bullet, a heading's mark, or a number such as `4.2`, `17/103`, `(b)` or `5 iv)`. */
const ITEM_START =
  /^\s*(?:[-*+•▪◦#\uf0b7\uf0a7]|(?:\d[\d./ ]{0,30}[A-Z]?[. ]*)?\(?(?:[ivx]{1,5}|[a-z])\)|\d{1,4}(?:[./]\d{1,3})*[A-Z]?[.):]\s|\d{1,4}(?:[./]\d{1,3})+\s+\p{Lu}|\d{1,2}[A-Z]\s)/u;
const PAGE_NUMBER = /^\s*(?:page )?\d{1,3}(?: of \d+)?\s*$/i;

/** The minutes' items: each numbered or bulleted point, paragraph or row of a table. */
export function itemsOf({ text, segments }: Meeting): Passage[] {
  const ranges: TextRange[] = [];
  let isOpen = false;
  for (const segment of segments) {
    let start = segment.start;
    let afterPageNumber = false;
    for (const line of segment.text.split('\n')) {
      const end = start + line.length;
      const last = ranges.at(-1);
      if (PAGE_NUMBER.test(line)) afterPageNumber = true;
      else if (!line.trim()) isOpen &&= afterPageNumber;
      else {
        if (last && isOpen && !segment.row && !ITEM_START.test(line)) last.end = end;
        else ranges.push({ start, end });
        isOpen = !segment.row;
        afterPageNumber = false;
      }
      start = end + 1;
    }
  }
  return ranges.map((range) => passageAt(text, range));
}

export const isInTable = ({ segments }: Meeting, { start }: TextRange): boolean =>
  segments.find(({ end }) => end > start)?.row !== undefined;

export interface Sum extends TextRange {
  /** A plain decimal without a sign. A mistyped amount, such as `9,036 62`, has none. */
  value?: string;
  derivation: Derivation;
}

const GOES_ON = /^(?:[.,]? \d\d\b|\s?(?:k|m|bn|million|thousand)\b)/i;

/** The sums of money in a passage. */
export function sumsOf(meeting: Meeting, passage: Passage): Sum[] {
  const amounts = findAmounts(passage.text).filter(({ currency }) => currency !== undefined);
  const notation =
    settleDecimalMark(amounts.filter(looksLikeMoney)) ?? (/[£$]/.test(passage.text) ? '.' : undefined);
  return amounts.map((amount) => {
    const at = passage.text.indexOf(amount.digits, amount.start);
    const range = { start: passage.start + at, end: passage.start + at + amount.digits.length };
    const decimal = readDecimal({ ...amount, negative: false }, notation);
    const isClear = decimal && !GOES_ON.test(passage.text.slice(at + amount.digits.length));
    return {
      ...range,
      value: isClear ? String(Number(decimal)) : undefined,
      derivation: { ...quote(meeting, range, 'number'), notation },
    };
  });
}
