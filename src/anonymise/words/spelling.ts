import { fold } from '../../text/folding.js';
import { isBusinessWord, isNeutral } from './dictionary.js';
import { beginsEnglishWord, englishLevel, isCommonEnglish } from './english.js';
import { isFrench } from './french.js';
import { listing } from './gazetteer.js';
import { memoised } from './memo.js';
import { camelParts } from './tokens.js';

// What a word that no list holds may be made from.

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const DERIVED =
  /(?:ation|ing|ed|[ai]ble|ness|ment|ly|ise|ize|ism|ist|ic|ous|ive|ity|less|ful|ique|age|eur|ung|lich|isch|keit|bar)[es]{0,2}$/;

function oneSlipFrom(key: string, isWord: (key: string) => boolean): boolean {
  for (let at = 0; at <= key.length; at++) {
    const [head, tail] = [key.slice(0, at), key.slice(at)];
    if (isWord(head + tail.slice(1)) || isWord(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)))
      return true;
    // Short words are not tested for typing slips, since any short name is one letter from some word.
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
  if (isNeutral(part)) return true;
  const { given, chiefly, organisation } = listing(part);
  if (given || chiefly || organisation) return englishLevel(part) <= 20 || part === 'max';
  return part.length > 2 && englishLevel(part) <= (part.length > 3 ? 70 : 35);
}

/**
 * Ordinary words without their spaces, and no person's name: `DrillPress`, `duedate`. Many surnames are two
 * words too, so without a capital between them one must be a word of business.
 */
export const isCompound = memoised((written): boolean => {
  if (written.length > LONGEST_COMPOUND) return false;
  const parts = camelParts(written).map(fold);
  const key = parts.join('');
  const splits = Array.from(key, (_, cut) => [key.slice(0, cut), key.slice(cut)] as const);
  if (splits.some(([first, last]) => listing(first).given && listing(last).family)) return false;
  if (parts.length > 1) return parts.every((part) => part.length === 1 || isPart(part));
  return splits.some(
    (pair) => pair.every((part) => part.length > 2 && isPart(part)) && pair.some(isBusinessWord),
  );
});

/** A noun for an action or a quality, which is seldom anyone's name. */
export function isAbstract(key: string): boolean {
  return /.{4}(?:[ts]ions?|ments?|ity|ities|ness|[ae]nces?)$/.test(key);
}
