import { withoutMarks, wordsOf } from './patterns.js';

/** Text without the differences that a reader would not call a mistake: case, spacing and Unicode form. */
export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, '');
}

/** Lower-case words without accents. Digit groups are joined, so `1,234.50` and `1234,50` read the same. */
export function foldWords(text: string): string[] {
  const joined = text.replace(/(?<=\d)[,.'\u00a0\u202f](?=\d{3}(?!\d))/g, '');
  return wordsOf(withoutMarks(joined).toLowerCase());
}

const LEGAL_SUFFIXES = new Set(
  'ltd limited plc llp llc inc incorporated corp corporation co gmbh mbh ag kg ohg ug sa sas sasu sarl eurl bv nv srl spa'.split(
    ' ',
  ),
);

export function isLegalForm(text: string): boolean {
  return LEGAL_SUFFIXES.has(foldWords(text).join(''));
}

/** The words of a party's name, without a trailing legal form. */
export function nameWords(name: string): string[] {
  const words = foldWords(name.replaceAll('.', '')).filter((word) => word !== 'and');
  while (words.length > 1 && LEGAL_SUFFIXES.has(words.at(-1) ?? '')) words.pop();
  return words;
}
