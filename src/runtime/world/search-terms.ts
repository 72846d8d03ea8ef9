import { foldWords } from '../../text/folding.js';

/** A word of a search. */
export interface SearchTerm {
  /** Folded words that must follow each other. */
  words: string[];
  /** The last word may go on, as a name that a bank cut short does. */
  prefix: boolean;
}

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
