import { groupBy } from '../../model/collections.js';
import type { PlacedWord } from '../layout/placed.js';
import { phrasesOf, type Run } from './runs.js';

const UNMAPPED = /[\p{Cc}\p{Co}\p{Cn}\ufffd]/u;
const EDGE_PUNCTUATION = /^[\p{P}\p{Sc}]+|[\p{P}\p{Sc}]+$/gu;
const SEPARATORS = /[-–_/.,:;'’@&+()]/;
/** Most words are like this, and need no look at Unicode's tables. */
const PLAIN_WORD = /^[A-Z]?[a-z]+$/;
const MIN_WORDS = 8;
export const LEGIBLE = 0.7;
/** On a garbled page, a font has to be more legible than this to be trusted. */
const SOUND = 0.85;
const LONG_LEADER = 6;

/**
 * The share of words that look like words or numbers in some language, from 0 to 1. A font without a
 * character map gives control codes, symbols or shifted letters ("7KH WRWDO"), which score low.
 */
export function legibility(words: Pick<PlacedWord, 'text'>[]): number {
  const texts = words
    .map((word) => word.text.replace(EDGE_PUNCTUATION, ''))
    .filter((text) => text.length > 2);
  const good = texts.filter(isLegible).length;
  if (texts.length >= MIN_WORDS) return good / texts.length;
  const unmapped = words.filter((word) => UNMAPPED.test(word.text)).length;
  return words.length === 0 ? 1 : 1 - unmapped / words.length;
}

/**
 * Sorts the runs of a garbled page. Often only one font is at fault, or only the ligatures. The rest is exact, and OCR
 * could only spoil it. A font with too few words to judge is doubtful.
 */
export function bySoundness(runs: Run[]): { sound: Run[]; doubtful: Run[] } {
  const trusted = new Set([...groupBy(runs, ({ font }) => font).values()].filter(isSoundFont).flat());
  const sorted = { sound: [] as Run[], doubtful: [] as Run[] };
  for (const phrase of phrasesOf(runs)) {
    const isSound = phrase.every((run) => trusted.has(run) && !UNMAPPED.test(run.text));
    for (const run of phrase) (isSound ? sorted.sound : sorted.doubtful).push(run);
  }
  return sorted;
}

function isSoundFont(runs: Run[]): boolean {
  const words = runs.flatMap(({ text }) => text.split(' ')).filter((text) => /^\S{3}/.test(text));
  // A missing ligature says nothing about the font's other letters, unless most words have a gap.
  const whole = words.filter((text) => !UNMAPPED.test(text)).map((text) => ({ text }));
  const spelled = whole.filter(({ text }) => /\p{L}{3}/u.test(text));
  return (
    spelled.length >= MIN_WORDS && whole.length >= LEGIBLE * words.length && legibility(spelled) >= SOUND
  );
}

/**
 * Forms draw their rows of dots with one glyph that has no character. Some row of it must be long, since a short one
 * may be a figure such as "000" in a font without a character map. A font that maps nothing gives U+FFFD or 0.
 */
export function withoutLeaders<Word extends PlacedWord>(words: Word[]): Word[] {
  const rows = words.filter(({ text }) => /^(?![\0\ufffd])(.)\1{2,}$/su.test(text) && UNMAPPED.test(text));
  const dots = new Set(
    rows.filter(({ text }) => text.length >= LONG_LEADER).map(({ text }) => text.codePointAt(0)),
  );
  const leaders = new Set(rows.filter(({ text }) => dots.has(text.codePointAt(0))));
  return words.filter((word) => !leaders.has(word));
}

export function isUnmapped(word: PlacedWord): boolean {
  return word.text.length > 2 && UNMAPPED.test(word.text.slice(1));
}

function isLegible(text: string): boolean {
  if (PLAIN_WORD.test(text)) return text.length < 4 || isSayable(text);
  return !UNMAPPED.test(text) && text.split(SEPARATORS).every(isLegiblePart);
}

function isLegiblePart(part: string): boolean {
  if (/^\p{L}{0,4}\d*[\p{L}%\p{Sc}°]{0,2}$/u.test(part) && (/\d/.test(part) || part.length < 4)) return true;
  if (!/^[\p{L}\p{M}]+$/u.test(part)) return false;
  if (!/\p{Script=Latin}/u.test(part)) return true;
  const plain = part.normalize('NFD').replace(/\p{M}/gu, '');
  const hasUsualCase = /^(?:\p{Lu}+|\p{Ll}+|(?:\p{Lu}\p{Ll}+)+)$/u.test(plain);
  return hasUsualCase && isSayable(plain);
}

function isSayable(plain: string): boolean {
  const vowels = plain.match(/[aeiouy]/gi)?.length ?? 0;
  return vowels >= plain.length / 6 && !/q[^u]|[^aeiouy]{7}/i.test(plain);
}
