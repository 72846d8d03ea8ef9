import { withinOneLetter } from '../../../../../text/spelling.js';

const KEY_WORDS =
  'total subtotal amount change rounding rounded adjustment inclusive excluding discount payment balance tendered summe gesamt betrag montant'.split(
    ' ',
  );
const SHORT_WORDS: [RegExp, string][] = [
  [/\b[g6b][s5][t7]\b/g, 'gst'],
  [/\b[cg]a[s5][hn]\b/g, 'cash'],
  [/\b[il1]nc[il1]\b/g, 'incl'],
  [/\bant\b/g, 'amt'],
  [/\b[qog]ty\b/g, 'qty'],
];

/** Mends OCR's slips in the few words that label a till's totals. It takes and gives folded text. */
export function respell(label: string): string {
  const parted = label.replace(/(?<=total)(?=[a-z]{3})|(?<=[a-z]{3})(?=total|gst)/g, ' ');
  const mended = parted.replace(/[a-z\d]{4,}/g, (word) =>
    // "Charge" is a word of its own, one letter from "change".
    word === 'charge' ? word : (KEY_WORDS.find((key) => withinOneLetter(word, key)) ?? word),
  );
  return SHORT_WORDS.reduce((text, [slip, word]) => text.replace(slip, word), mended);
}
