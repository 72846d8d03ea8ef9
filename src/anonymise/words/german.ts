import { GERMAN_BUSINESS } from './business.js';
import { listing } from './gazetteer.js';
import { memoised } from './memo.js';
import { lazy, requirePackage } from './package-data.js';
import { searchSorted } from './sorted.js';
import { inShape } from './tokens.js';

const list = lazy(() => searchSorted(requirePackage.resolve('all-the-german-words/woerter.json')));

const listed = (word: string): boolean => list()(word) === word;

const UMLAUTS: Record<string, string> = { a: 'ä', o: 'ö', u: 'ü', s: 'ß' };

/** Keys have no umlauts, so each place that could have had one is tried. */
function spellings(key: string): string[] {
  let found = [key];
  for (const { 0: plain, index } of [...key.matchAll(/[aou]e?|ss/g)].slice(0, 5).reverse()) {
    const marked = UMLAUTS[plain.charAt(0)];
    found = found.flatMap((word) => [word, word.slice(0, index) + marked + word.slice(index + plain.length)]);
  }
  return found;
}

// The list holds names too. A common noun declines, while a name takes only -s.
const CASE_ENDINGS = ['e', 'en', 'n', 'es', 'nen', 'se'];
const NAME_ENDING =
  /(?:mann|berg|burg|dorf|hausen|stein|bach|feld|heim|stadt|hofen|hofer|lein|linde|hild|trud|huber|bauer|m[ae][iy]er|mue?ller|schmi[dt]+|strasse)s?$/;

function declines(noun: string, besides = ''): boolean {
  return CASE_ENDINGS.some((ending) => noun + ending !== besides && listed(noun + ending));
}

/** A verb, an adjective or a small word. No name is listed so. */
export const isLowerCaseGerman = memoised((key) => spellings(key).some(listed));

function isCommonNoun(noun: string): boolean {
  if (!listed(noun)) return false;
  if (/...(?:ung|heit|keit|schaft|ion|tät|nis)$/.test(noun) || declines(noun)) return true;
  const stem = noun.replace(/(?:en|es|e|s|(?<=e[lr])n)$/, '');
  return (
    stem !== noun &&
    listed(stem) &&
    (declines(stem, noun) || /(?:ung|heit|keit|schaft|ion|e[lr])$/.test(stem))
  );
}

const isSimpleWord = memoised(
  (key) =>
    GERMAN_BUSINESS.has(key) ||
    isLowerCaseGerman(key) ||
    spellings(key).some((word) => isCommonNoun(inShape(word, 'title'))),
);

/** The first part of a compound is a word, a word with a linking s, or a verb's stem. */
function isFirstPart(head: string): boolean {
  return (
    !listing(head).given &&
    (isSimpleWord(head) ||
      isSimpleWord(head.replace(/s$/, '')) ||
      isLowerCaseGerman(`${head}n`) ||
      isLowerCaseGerman(`${head}en`))
  );
}

/** Many surnames are two nouns, so a shorter compound counts only if it holds a word of business. */
const LONGER_THAN_SURNAMES = 13;

export function isGerman(key: string): boolean {
  if (key.length > 40) return false;
  if (isLowerCaseGerman(key)) return true;
  if (NAME_ENDING.test(key)) return false;
  if (isSimpleWord(key)) return true;
  for (let cut = 4; key.length >= 9 && cut <= key.length - 3; cut++) {
    const [head, tail] = [key.slice(0, cut), key.slice(cut)];
    const isBusiness = GERMAN_BUSINESS.has(tail) || GERMAN_BUSINESS.has(head.replace(/s$/, ''));
    if (isBusiness && spellings(key).some((word) => listed(inShape(word, 'title')))) return true;
    const isLikely = isBusiness || (key.length >= LONGER_THAN_SURNAMES && tail.length > 3);
    if (isLikely && isSimpleWord(tail) && isFirstPart(head)) return true;
  }
  return false;
}
