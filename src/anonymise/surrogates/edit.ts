import type { TextRange } from '../../model/content.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import type { Ciphers } from './keyed.js';
import type { WordSurrogates } from './words.js';

/** Puts `text` in the place of a range. */
export interface Edit extends TextRange {
  text: string;
}

/** Everything that a surrogate depends on. */
export interface SurrogateContext {
  key: Uint8Array;
  lexicon: Lexicon;
  surrogates: WordSurrogates;
  ciphers: Ciphers;
}

/** Gives the edits, in order, that turn an original into its surrogate. Punctuation is never edited. */
export type Rewriter = (original: string, context: SurrogateContext) => Edit[];

export function applyEdits(text: string, edits: Edit[]): string {
  if (edits.length === 0) return text;
  let done = 0;
  const pieces = edits.map((edit) => {
    const piece = text.slice(done, edit.start) + edit.text;
    done = edit.end;
    return piece;
  });
  return pieces.join('') + text.slice(done);
}

export function shifted(edits: Edit[], by: number): Edit[] {
  return edits.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}
