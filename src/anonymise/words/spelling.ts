import { isBusinessWord, isNeutral } from './dictionary.js';
import { beginsEnglishWord, englishLevel, isCommonEnglish } from './english.js';
import { isFrench } from './french.js';
import { listing } from './gazetteer.js';
import { memoised } from './memo.js';

// What a word that no list holds may be made from.

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const DERIVED =
  /(?:ation|ing|ed|able|ness|ment|ly|ise|ize|ism|ist|ic|ous|ive|ity|less|ful|ique|age|eur|ung|lich|isch|keit|bar)[es]{0,2}$/;

function oneSlipFrom(key: string, isWord: (key: string) => boolean): boolean {
  for (let at = 0; at <= key.length; at++) {
    const [head, tail] = [key.slice(0, at), key.slice(at)];
    if (isWord(head + tail.slice(1)) || isWord(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)))
      return true;
    // Any short name is one letter from some word.
    if (
      key.length > 6 &&
      LETTERS.some((letter) => isWord(head + letter + tail) || isWord(head + letter + tail.slice(1)))
    )
      return true;
  }
  return false;
}

/** A typing slip, a clipped or derived word, or two words without their space. */
export const isEnglishAtHeart = memoised(
  (key) =>
    DERIVED.test(key) ||
    /(.)\1\1/.test(key) ||
    beginsEnglishWord(key) ||
    oneSlipFrom(key, isCommonEnglish) ||
    Array.from(key).some(
      (_, at) =>
        at > 1 &&
        at < key.length - 1 &&
        [key.slice(0, at), key.slice(at)].every(
          (part) => isNeutral(part) || (part.length > 2 && isCommonEnglish(part)),
        ),
    ),
);
export const isFrenchAtHeart = memoised((key) => oneSlipFrom(key, isFrench));

/** The word, and the word without each of its letters. Two words a slip apart share one of these. */
export function deletions(key: string): string[] {
  return [key, ...Array.from(key, (_, at) => key.slice(0, at) + key.slice(at + 1))];
}

const LONGEST_COMPOUND = 60;

function isPart(part: string): boolean {
  if (isBusinessWord(part) || /^(?:of|in|on|to|by|is|at|up)$/.test(part)) return true;
  const { given, chiefly, organisation } = listing(part);
  if (organisation && englishLevel(part) > 20) return false;
  if (given || chiefly) return englishLevel(part) <= 10 || part === 'max';
  return part.length > 2 && englishLevel(part) <= (part.length > 3 ? 50 : 20);
}

/** Ordinary words without their spaces, none of them a given name: `drillpress`. */
export const isCompound = memoised((key): boolean => {
  if (key.length < 6 || key.length > LONGEST_COMPOUND) return false;
  const isPerson = (cut: number): boolean =>
    listing(key.slice(0, cut)).given !== undefined && listing(key.slice(cut)).family === true;
  if (Array.from(key).some((_, cut) => isPerson(cut))) return false;
  const ends = [0];
  for (let end = 2; end <= key.length; end++)
    if (ends.some((start) => end - start > 1 && isPart(key.slice(start, end)))) ends.push(end);
  return ends.at(-1) === key.length;
});

/** A noun for an action or a quality, which is seldom anyone's name. */
export function isAbstract(key: string): boolean {
  return /.{4}(?:[ts]ions?|ments?|ity|ities|ness|[ae]nces?)$/.test(key);
}
