import type { Condition, TypedRow } from '../../src/model/derivation.js';
import { foldText, foldWords } from '../../src/text/folding.js';

const MOST_REMEMBERED = 50_000;

/** A book repeats the same few texts, and folding them is most of what a filter costs. */
export function remembered<T>(work: (text: string) => T, most = MOST_REMEMBERED): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= most) known.clear();
      result = work(text);
      known.set(text, result);
    }
    return result;
  };
}

export const folded = remembered(foldText);
export const wordsIn = remembered(foldWords);

/** A text's words without those that hold digits, which are mostly references and dates. */
export const wordingOf = remembered((text) =>
  wordsIn(text)
    .filter((word) => !/\d/.test(word))
    .join(' '),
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
