import { sha256 } from '../../model/ids.js';
import type { Document } from '../../model/private/document.js';
import { wordsOf } from '../../text/patterns.js';

export interface Fingerprint {
  /** The least hash of the text's three-word runs, in each of 64 bins. Empty for a very short text. */
  minhash: number[];
  /** Hashes of its sorted words and of its distinct numbers. Neither depends on layout. */
  words: string;
  figures: string;
  wordCount: number;
  /** A hash of a workbook's formulas without their numbers, if there are enough kinds to tell it by. */
  skeleton?: string;
  tabular?: true;
  scanned?: true;
}

export const BINS = 64;
export const EMPTY_BIN = -1;
const FEWEST_WORDS = 20;
const FEWEST_FORMULA_KINDS = 8;
const SHEET_FORMATS = /^(xls[xmb]?|ods|csv|tsv)$/;

export function fingerprintOf(document: Document): Fingerprint {
  const words = wordsOf(ownText(document).normalize('NFKC').toLowerCase());
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  // A book repeats its words, so only the distinct ones are sorted.
  const distinct = [...counts.keys()].sort();
  const digest = (sorted: string[]): string => sha256(sorted.join(' ')).slice(0, 16);
  const formulas = new Set<string>();
  for (const { rows } of document.tables ?? [])
    for (const { cells } of rows)
      for (const { formula } of cells)
        if (formula !== undefined) formulas.add(formula.replace(/[\d$]+/g, ''));
  return {
    minhash: words.length < FEWEST_WORDS ? [] : minhashOf(words),
    figures: digest(distinct.filter((word) => /\d/.test(word))),
    words: digest(distinct.map((word) => word + ` ${word}`.repeat((counts.get(word) ?? 1) - 1))),
    wordCount: words.length,
    skeleton: formulas.size >= FEWEST_FORMULA_KINDS ? digest([...formulas].sort()) : undefined,
    tabular: SHEET_FORMATS.test(document.format) || undefined,
    scanned: document.pages?.some(({ source }) => source === 'ocr') || undefined,
  };
}

/** The estimated share of word runs that two texts have in common, leaving out those that `ignores` names. */
export function similarity(a: Fingerprint, b: Fingerprint, ignores?: (hash: number) => boolean): number {
  let [same, compared] = [0, 0];
  a.minhash.forEach((hash, bin) => {
    const equal = hash === b.minhash[bin];
    if (equal && (hash === EMPTY_BIN || ignores?.(hash))) return;
    compared++;
    if (equal) same++;
  });
  return compared === 0 ? 0 : same / compared;
}

/** A message's routing lines differ between copies of it, so only its subject and body count. */
function ownText({ text, mail }: Document): string {
  if (!mail) return text;
  return [mail.subject, mail.body]
    .map((range) => (range ? text.slice(range.start, range.end) : ''))
    .join('\n');
}

// One hash split into bins gives the estimate of 64 hashes for the cost of one.
function minhashOf(words: string[]): number[] {
  const least = new Array<number>(BINS).fill(EMPTY_BIN);
  let [first, second] = [0, 0];
  for (const word of words) {
    const third = fnv1a(word);
    const hash = mix(Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca77) ^ third);
    const held = least[hash % BINS] ?? EMPTY_BIN;
    if (held === EMPTY_BIN || hash < held) least[hash % BINS] = hash;
    [first, second] = [second, third];
  }
  return least;
}

function fnv1a(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++)
    hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash;
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
