import { foldWords } from '../../model/folding.js';
import type { SearchTerm } from './world.js';

const SHORTEST_PREFIX = 3;

export function searchTerms(query: string): SearchTerm[] {
  return query
    .split(/\s+/)
    .map(foldWords)
    .filter((words) => words.length > 0)
    .map((words) => {
      const last = words.at(-1) ?? '';
      return { words, prefix: last.length >= SHORTEST_PREFIX && !/\d/.test(last) };
    });
}

/** How often the term stands in text that `foldWords` has split. */
export function occurrences(term: SearchTerm, textWords: readonly string[]): number {
  const phrase = ` ${term.words.join(' ')}${term.prefix ? '' : ' '}`;
  const text = ` ${textWords.join(' ')} `;
  let count = 0;
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) count++;
  return count;
}
