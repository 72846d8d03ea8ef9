import { median } from '../../model/statistics.js';
import type { PlacedWord } from './placed.js';

export interface Line {
  /** From left to right. */
  words: PlacedWord[];
  baseline: number;
  size: number;
}

// Distances are in font sizes.
const SAME_BASELINE = 0.08;
const NEAR_BASELINE = 0.42;
const MIDDLE_ABOVE_BASELINE = 0.35;
const COLUMN_GAP = 0.85;
const MOST_SUPERSCRIPTS = 12;

/** Printed lines, from the top. Superscripts and table cells that sit a little off join their neighbours. */
export function findLines(words: PlacedWord[]): Line[] {
  const lines: Line[] = [];
  for (const row of rowsOnOneBaseline(words)) {
    const above = lines.at(-1);
    if (above && areLevel(above, row) && !collide(above, row)) {
      lines[lines.length - 1] = lineOf([...above.words, ...row.words]);
    } else lines.push(row);
  }
  return lines;
}

/** Whether the gap is wider than a space, even a typewriter's. */
export function isColumnGap(before: PlacedWord, after: PlacedWord): boolean {
  const letterWidth =
    (before.right - before.left + after.right - after.left) / (before.text.length + after.text.length);
  const size = Math.min(before.size, after.size);
  return after.left - before.right > Math.max(COLUMN_GAP * size, Math.min(1.7 * letterWidth, 1.5 * size));
}

/** A line's words, split at column gaps. */
export function phrasesOf(words: PlacedWord[]): PlacedWord[][] {
  const phrases: PlacedWord[][] = [];
  for (const word of words) {
    const phrase = phrases.at(-1);
    const before = phrase?.at(-1);
    if (phrase && before && !isColumnGap(before, word)) phrase.push(word);
    else phrases.push([word]);
  }
  return phrases;
}

function rowsOnOneBaseline(words: PlacedWord[]): Line[] {
  const rows: PlacedWord[][] = [];
  for (const word of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    const first = row?.[0];
    if (row && first && word.baseline - first.baseline <= SAME_BASELINE * Math.min(word.size, first.size)) {
      row.push(word);
    } else rows.push([word]);
  }
  return rows.map(lineOf);
}

function lineOf(words: PlacedWord[]): Line {
  return {
    words: words.toSorted((a, b) => a.left - b.left),
    baseline: median(words.map((word) => word.baseline)),
    size: median(words.map((word) => word.size)),
  };
}

function areLevel(a: Line, b: Line): boolean {
  const middle = (line: Line): number => line.baseline - MIDDLE_ABOVE_BASELINE * line.size;
  const offset = Math.min(Math.abs(a.baseline - b.baseline), Math.abs(middle(a) - middle(b)));
  if (isSuperscript(a, b)) return true;
  return offset <= NEAR_BASELINE * Math.min(a.size, b.size);
}

/** Whether each word of the upper line is small, and hangs on the top corner of a word of the lower. */
function isSuperscript(upper: Line, lower: Line): boolean {
  if (upper.words.length > MOST_SUPERSCRIPTS) return false;
  return upper.words.every((mark) =>
    lower.words.some(
      ({ left, right, baseline, size }) =>
        mark.size < 0.8 * size &&
        baseline - mark.baseline < 0.6 * size &&
        Math.min(Math.abs(mark.left - right), Math.abs(left - mark.right)) < 0.3 * size,
    ),
  );
}

function collide(a: Line, b: Line): boolean {
  const tolerance = 0.5 * Math.min(a.size, b.size);
  let [i, j] = [0, 0];
  for (;;) {
    const [first, second] = [a.words[i], b.words[j]];
    if (!first || !second) return false;
    if (Math.min(first.right, second.right) - Math.max(first.left, second.left) > tolerance) return true;
    if (first.right < second.right) i++;
    else j++;
  }
}
