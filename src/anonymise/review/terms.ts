import type { TextRange } from '../../model/content.js';
import { isSkipped } from '../lexicon/phrases.js';
import { type Token, tokenise } from '../words/tokens.js';

/** A cell's border, a line break with its quoting marks, or some punctuation. */
const LONGEST_GAP = 4;

/** A term's words, without case, accents, or the "and" and "'s" that come and go. */
export function termWords(text: string): string[] {
  const keys = tokenise(text).map(({ key }) => key);
  const kept = keys.filter((key) => !isSkipped(key));
  return kept.length > 0 ? kept : keys;
}

/** The same for every spelling of a term. */
export function termKey(text: string): string {
  return termWords(text).join(' ');
}

/** Where the words stand, if they do from token `first` on. */
export function termAt(
  text: string,
  tokens: readonly Token[],
  first: number,
  words: readonly string[],
): TextRange | undefined {
  let matched = 0;
  for (let at = first; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const gap = at > first ? text.slice(tokens[at - 1]?.end, token.start) : '';
    if (gap.replace(/[\s>]+/g, ' ').length > LONGEST_GAP) return undefined;
    if (token.key === words[matched]) matched++;
    else if (at === first || !isSkipped(token.key)) return undefined;
    if (matched === words.length) return { start: (tokens[first] as Token).start, end: token.end };
  }
  return undefined;
}
