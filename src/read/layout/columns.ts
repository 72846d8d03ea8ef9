import { groupBy } from '../../model/collections.js';
import { median, quantile } from '../../model/statistics.js';
import { findLines, type Line, phrasesOf } from './lines.js';
import type { PlacedWord } from './placed.js';

const MIN_LINES = 5;
const MIN_WORDS_PER_LINE = 4;

/**
 * Blocks of lines in reading order. Only running prose on both sides of a gutter is split: a table, or two
 * addresses side by side, means something by its rows and stays whole.
 */
export function readingOrder(lines: Line[]): Line[][] {
  for (const gutter of gutters(lines)) {
    for (const [from, to] of runsClearOf(lines, gutter)) {
      const words = lines.slice(from, to).flatMap((line) => line.words);
      const left = findLines(words.filter((word) => word.left < gutter));
      const right = findLines(words.filter((word) => word.left >= gutter));
      if (!isProse(left, true) || !isProse(right, false)) continue;
      return [lines.slice(0, from), left, right, lines.slice(to)].flatMap(readingOrder);
    }
  }
  return lines.length > 0 ? [lines] : [];
}

/** Places just left of where many long phrases begin, from left to right. */
function gutters(lines: Line[]): number[] {
  const size = median(lines.map((line) => line.size));
  const starts = lines
    .flatMap((line) => phrasesOf(line.words))
    .flatMap((phrase) => (phrase[0] && phrase.length >= MIN_WORDS_PER_LINE ? [phrase[0].left] : []));
  return [...groupBy(starts, (start) => Math.round(start / size)).values()]
    .filter((group) => group.length >= 3)
    .map((group) => Math.min(...group) - 0.3 * size)
    .sort((a, b) => a - b);
}

function runsClearOf(lines: Line[], gutter: number): [from: number, to: number][] {
  const crosses = (line: Line): boolean =>
    phrasesOf(line.words).some((phrase) => leftOf(phrase) < gutter && rightOf(phrase) > gutter);
  const runs: [number, number][] = [];
  let from = 0;
  for (let to = 0; to <= lines.length; to++) {
    const line = lines[to];
    if (line && !crosses(line)) continue;
    if (to - from >= MIN_LINES) runs.push([from, to]);
    from = to + 1;
  }
  return runs;
}

/** The last block may hold further columns, so it need not be `single`. */
function isProse(lines: Line[], single: boolean): boolean {
  if (lines.length < MIN_LINES) return false;
  const phrases = lines.flatMap((line) => phrasesOf(line.words));
  if (single && phrases.length > 1.5 * lines.length) return false;
  const widthOf = (phrase: PlacedWord[]): number => rightOf(phrase) - leftOf(phrase);
  const measure = quantile(phrases.map(widthOf), 0.9);
  const full = phrases.filter(
    (phrase) => phrase.length >= MIN_WORDS_PER_LINE && widthOf(phrase) > 0.75 * measure,
  );
  // Sentences run on from line to line, so many lines start in lower case; a table's cells do not.
  const continued = full.filter((phrase) => /^\p{Ll}/u.test(phrase[0]?.text ?? ''));
  return full.length >= 0.5 * phrases.length && continued.length >= 0.3 * full.length;
}

const leftOf = (phrase: PlacedWord[]): number => phrase[0]?.left ?? 0;
const rightOf = (phrase: PlacedWord[]): number => phrase.at(-1)?.right ?? 0;
