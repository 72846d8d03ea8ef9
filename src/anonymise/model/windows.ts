import type { TextRange } from '../../model/content.js';

/** A word or a mark of the text, with the model's pieces for it. */
export interface Word extends TextRange {
  pieces: number[];
}

/** Indices of words. The model sees `from` to `to`, and is believed from `keepFrom` to `keepTo`. */
export interface Window {
  from: number;
  keepFrom: number;
  keepTo: number;
  to: number;
}

/** Only a word's first piece is labelled, so the end of a hash or a key need not fill a window. */
export const MOST_PIECES_A_WORD = 12;

const WORD_OR_MARK = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,200}|([^\s\p{C}])\1{0,200}/gu;

/** Words are cut here and encoded one by one, because the tokenizer gives no offsets. */
export function wordsOf(text: string, encode: (word: string) => number[]): Word[] {
  const words: Word[] = [];
  for (const { 0: written, 1: mark, index } of text.matchAll(WORD_OR_MARK)) {
    // A ruled line is one mark.
    const pieces = encode(mark ?? written.normalize('NFC')).slice(0, MOST_PIECES_A_WORD);
    if (pieces.length > 0) words.push({ start: index, end: index + written.length, pieces });
  }
  return words;
}

/** Windows of at most `size` pieces. Each word is kept from exactly one, with up to `margin` pieces of context on both sides. */
export function windowsOf(words: readonly Word[], size: number, margin: number): Window[] {
  const reach = (first: number, step: 1 | -1, budget: number): number => {
    let count = 0;
    for (let left = budget; ; count++) {
      left -= words[first + step * count]?.pieces.length ?? Infinity;
      if (left < 0) return count;
    }
  };
  const windows: Window[] = [];
  for (let keepFrom = 0; keepFrom < words.length; ) {
    const from = keepFrom - reach(keepFrom - 1, -1, margin);
    const to = Math.max(keepFrom + 1, from + reach(from, 1, size));
    const keepTo = to === words.length ? to : Math.max(keepFrom + 1, to - reach(to - 1, -1, margin));
    windows.push({ from, keepFrom, keepTo, to });
    keepFrom = keepTo;
  }
  return windows;
}
