import { withoutMarks, wordsOf } from './patterns.js';

const ASCII = /^[ -~]*$/;

/** The characters that Unicode does not decompose into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', ı: 'i', đ: 'd', '’': "'" };

/** The text in lower case, without accents and with one kind of apostrophe: `Søren’s Café` is `soren's cafe`. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return withoutMarks(text)
    .toLowerCase()
    .replace(/[ßæœøłıđ’]/g, (letter) => PLAIN[letter] ?? letter);
}

const PLAIN_SIGNS: Record<string, string> = {
  ß: 's',
  º: '°',
  '˚': '°',
  '№': '#',
  '’': "'",
  '‘': "'",
  '–': '-',
  '—': '-',
};

/** Folds one character to one character, so that a match in the result has the same offsets in the text. */
export function foldInPlace(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return text.replace(/[A-Z]+|[^ -~]/g, (letters) => {
    if (letters <= 'Z'.repeat(letters.length) && letters >= 'A') return letters.toLowerCase();
    if (/\s/.test(letters)) return ' ';
    return PLAIN_SIGNS[letters] ?? letters.normalize('NFD').charAt(0).toLowerCase().charAt(0);
  });
}

/** Text without the differences that a reader would not call a mistake: case, spacing and Unicode form. */
export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, '');
}

/**
 * Lower-case words without accents. Digit groups are joined, so `1,234.50` and `1234,50` read the same.
 * The search index of every delivered pack holds these words, so a change here needs a new pack format.
 */
export function foldWords(text: string): string[] {
  const joined = text.replace(/(?<=\d)[,.'\u00a0\u202f](?=\d{3}(?!\d))/g, '');
  return wordsOf(withoutMarks(joined).toLowerCase());
}
