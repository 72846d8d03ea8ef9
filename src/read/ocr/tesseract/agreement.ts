import type { ReadWord } from './decode.js';

/** The confidence of a word that is about as likely wrong as right. Extraction and review both doubt it. */
export const TOSS_UP = 0.5;

export const isFigure = (text: string): boolean => /\d[-.,/]\d/.test(text);
export const hasDigit = ({ text }: ReadWord): boolean => /\d/.test(text);

/**
 * The mean of two looks can be sure of a digit that one of them read otherwise. No word list vouches for a figure
 * or a code, so it is then doubted. `look` holds one look's words, in the same steps as `word`.
 */
export function heldAgainst(word: ReadWord, look: ReadWord[]): ReadWord {
  if (!hasDigit(word) || word.confidence <= TOSS_UP) return word;
  const [first = 0, last = 0] = [word.steps[0], word.steps.at(-1)];
  const there = look.filter(({ steps }) => (steps[0] ?? 0) <= last + 1 && (steps.at(-1) ?? 0) >= first - 1);
  const coreOf = (text: string): string =>
    text.replace(isFigure(word.text) ? /\D/g : /[^\p{L}\d]/gu, '').toUpperCase();
  const isSame = coreOf(there.map(({ text }) => text).join('')).includes(coreOf(word.text));
  return isSame ? word : { ...word, confidence: TOSS_UP };
}
