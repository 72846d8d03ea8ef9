import { groupBy, obtained, perObject, remembering } from '../../src/model/collections.js';
import type { Condition, TypedRow } from '../../src/model/derivation.js';
import { foldText, foldWords } from '../../src/text/folding.js';

const MOST_REMEMBERED = 50_000;

// A book repeats the same few texts, and folding them is most of what a filter costs.
export const folded = remembering(foldText, MOST_REMEMBERED);
export const wordsIn = remembering(foldWords, MOST_REMEMBERED);

/** A text's words without those that hold digits, which are mostly references and dates. */
export const wordingOf = remembering(
  (text) =>
    wordsIn(text)
      .filter((word) => !/\d/.test(word))
      .join(' '),
  MOST_REMEMBERED,
);

export function signOf(decimal: string): '+' | '-' {
  return decimal.startsWith('-') ? '-' : '+';
}

const TESTS: Record<Condition['is'], (cell: string, value: string) => boolean> = {
  equals: (cell, value) => folded(cell) === folded(value),
  starts: (cell, value) => folded(cell).startsWith(folded(value)),
  words: (cell, value) => wordsIn(value).every((word) => wordsIn(cell).includes(word)),
  lacks: (cell, value) => !TESTS.words(cell, value),
  wording: (cell, value) => wordingOf(cell) === wordingOf(value),
  sign: (cell, value) => signOf(cell) === value,
  from: (cell, value) => cell >= value,
  to: (cell, value) => cell <= value,
};

/** An empty cell meets no condition but `lacks`. */
export function meets({ cells }: TypedRow, where: readonly Condition[]): boolean {
  return where.every(({ column, is, value }) => {
    const cell = cells[column];
    return typeof cell === 'string' ? TESTS[is](cell, value) : is === 'lacks';
  });
}

/** In a shorter table, to index a column costs more than it saves. */
const FEWEST_INDEXED = 50;
const BY_TEXT: readonly Condition['is'][] = ['equals', 'starts', 'words', 'wording'];

/** By column and then by text, the positions of a table's rows. */
const positionsByText = perObject((_: readonly TypedRow[]) => new Map<string, Map<string, number[]>>());

/** The rows that meet the conditions, in their order. A text that many rows share is tested once. `rows` must not change. */
export function rowsMeeting(rows: readonly TypedRow[], where: readonly Condition[]): TypedRow[] {
  const first = where.find(({ is }) => BY_TEXT.includes(is));
  if (!first || rows.length < FEWEST_INDEXED) return rows.filter((row) => meets(row, where));
  const byText = obtained(positionsByText(rows), first.column, (column) =>
    groupBy(rows.keys(), (at) => rows[at]?.cells[column]),
  );
  const found: number[] = [];
  for (const [text, positions] of byText)
    if (typeof text === 'string' && TESTS[first.is](text, first.value))
      for (const at of positions) found.push(at);
  const others = where.filter((condition) => condition !== first);
  return found
    .sort((a, b) => a - b)
    .map((at) => rows[at])
    .filter((row): row is TypedRow => row !== undefined && meets(row, others));
}
