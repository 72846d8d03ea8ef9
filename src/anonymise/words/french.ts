import { memoised } from './memo.js';
import { lazy, requirePackage } from './package-data.js';
import { searchSorted } from './sorted.js';

const list = lazy(() => searchSorted(requirePackage.resolve('an-array-of-french-words')));
const firstWord = memoised((start) => list()(start) ?? '');

const SPELLINGS: Record<string, string> = { a: 'aàâä', c: 'cç', e: 'eèéêë', i: 'iîï', o: 'oôö', u: 'uùûü' };

/** Keys have no accents, so each letter is tried with each of its own, for as long as some word begins so. */
function continues(start: string, key: string): boolean {
  const plain = key.charAt(start.length);
  return [...(SPELLINGS[plain] ?? plain)].some((letter) => {
    const longer = start + letter;
    const word = firstWord(longer);
    if (longer.length === key.length) return word === longer;
    return word.startsWith(longer) && continues(longer, key);
  });
}

export function isFrench(key: string): boolean {
  return continues('', key);
}
