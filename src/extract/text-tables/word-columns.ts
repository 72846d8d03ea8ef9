import { groupBy, sum } from '../../model/collections.js';
import { type TextRange, textAt } from '../../model/content.js';
import { spanOf } from './ranges.js';
import type { Token } from './tokens.js';

type Column = (TextRange | undefined)[];

function cutWhere(words: Token[], cuts: (word: Token, before: Token) => boolean): Token[][] {
  const parts: Token[][] = [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1];
    if (before && !cuts(word, before)) parts.at(-1)?.push(word);
    else parts.push([word]);
  }
  return parts;
}

function usualWidth(rows: unknown[][]): number | undefined {
  return [...groupBy(rows, ({ length }) => length)].find(([, same]) => same.length >= rows.length * 0.9)?.[0];
}

/** A few words that recur down a column, as codes do. */
function isCoded(text: string, column: Column): boolean {
  const words = column.flatMap((word) => (word ? textAt({ text }, word) : []));
  return words.length >= 4 && new Set(words).size <= words.length / 2;
}

/** Single words are columns where every line has as many, and they vary each on their own, as a name's do not. */
function areCodes(text: string, rows: Token[][], width: number): boolean {
  const columns = Array.from({ length: width }, (_, at) => rows.map((words) => words[at]));
  const kinds = (column: Column): number =>
    new Set(column.map((word) => word && textAt({ text }, word))).size;
  const whole = kinds(rows.map(spanOf));
  return (
    columns.every((column) => isCoded(text, column)) &&
    columns.some((column) => kinds(column) < whole) &&
    sum(columns.map(kinds)) > width
  );
}

/**
 * Cuts the words that stand at one place in each line into columns: at wide gaps or between codes where the
 * lines agree on their number, and always where a tag comes between.
 */
export function wordColumns(text: string, rows: Token[][]): Column[] {
  const afterTag = (word: Token, before: Token): boolean =>
    /[\p{L}\d]/u.test(text.slice(before.end, word.start));
  const fields = rows.map((words) => cutWhere(words, (word) => word.apart));
  const [wide = 0, narrow = 0] = [usualWidth(fields), usualWidth(rows)];
  const byCodes = narrow > wide && areCodes(text, rows, narrow);
  const parts = rows.map((words, at) => {
    if (byCodes && words.length === narrow) return words.map((word) => [word]);
    const loose = cutWhere(words, afterTag);
    // A line with more words than the others cannot be cut like them, so it is kept whole, after their columns.
    if (byCodes) return [...Array.from({ length: narrow }, () => []), ...loose];
    return wide > 1 && fields[at]?.length === wide ? (fields[at] ?? []) : loose;
  });
  const width = parts.reduce((most, { length }) => Math.max(most, length), 0);
  return Array.from({ length: width }, (_, column) =>
    parts.map((line) => {
      const span = spanOf(line[column] ?? []);
      return span && /[,:]/.test(text.charAt(span.end - 1)) ? { ...span, end: span.end - 1 } : span;
    }),
  );
}
