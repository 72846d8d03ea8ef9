import { allMatches } from '../../text/patterns.js';
import { GERMAN_BUSINESS } from './business.js';
import { listing } from './gazetteer.js';
import { memoised } from './memo.js';
import { lazy, requirePackage } from './package-data.js';
import { searchSorted } from './sorted.js';
import { inShape } from './tokens.js';

const list = lazy(() => searchSorted(requirePackage.resolve('all-the-german-words/woerter.json')));

const listed = (word: string): boolean => list()(word) === word;

const COULD_BE_UMLAUT = /[aou]e?|ss/g;
const UMLAUTS: Record<string, string> = { a: 'ä', o: 'ö', u: 'ü', s: 'ß' };

const beginsWord = memoised((start) => list()(start)?.startsWith(start) === true);

/** Keys have no umlauts, so each place that could have had one is tried, for as long as some word begins so. */
function listedSpellings(key: string, shape: 'lower' | 'title'): string[] {
  let [starts, done] = [[''], 0];
  for (const { 0: plain, index } of allMatches(key, COULD_BE_UMLAUT).slice(0, 5)) {
    const between = key.slice(done, index);
    starts = starts
      .flatMap((start) => [start + between + plain, start + between + UMLAUTS[plain.charAt(0)]])
      .filter((start) => beginsWord(inShape(start, shape)));
    done = index + plain.length;
  }
  return starts.map((start) => inShape(start + key.slice(done), shape)).filter(listed);
}

// The list holds names too. A common noun declines, while a name takes only -s.
const CASE_ENDINGS = ['e', 'en', 'n', 'es', 'nen', 'se'];
const NAME_ENDING =
  /(?:mann|berg|burg|dorf|hausen|stein|bach|feld|heim|stadt|hofen|hofer|lein|linde|hild|trud|huber|bauer|m[ae][iy]er|mue?ller|schmi[dt]+|strasse)s?$/;

function declines(noun: string, besides = ''): boolean {
  return CASE_ENDINGS.some((ending) => noun + ending !== besides && listed(noun + ending));
}

/** The list holds it in lower case, as it does verbs, adjectives and small words, but never names. */
export const isLowerCaseGerman = memoised((key) => listedSpellings(key, 'lower').length > 0);

function isCommonNoun(noun: string): boolean {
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
    GERMAN_BUSINESS.has(key) || isLowerCaseGerman(key) || listedSpellings(key, 'title').some(isCommonNoun),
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

const THING_ENDING = /(?:ung|ungen|heit|keit|ion|[^k]e)$/;

function isListedCompound(head: string): boolean {
  const stems = head.length > 7 && !NAME_ENDING.test(head) ? [head, head.replace(/s$/, '')] : [];
  return stems.some((stem) => listedSpellings(stem, 'title').length > 0 && !listing(stem).place);
}

/** The list holds it with a capital, as it does nouns and many names. */
export function isListedGerman(key: string): boolean {
  return (
    key.length > 3 && key.length <= 40 && !NAME_ENDING.test(key) && listedSpellings(key, 'title').length > 0
  );
}

/** Spelt as a German plural, a long noun or a compound of words. Many names are too, so only its place in a text settles it. */
export function isGermanNoun(key: string): boolean {
  if (key.length < 4 || key.length > 40 || NAME_ENDING.test(key)) return false;
  const isListed = (noun: string): boolean => listedSpellings(noun, 'title').length > 0;
  if (isListed(key) && (key.length > 8 || (/.{3}e[nr]?$/.test(key) && isListed(key.replace(/e[nr]?$/, '')))))
    return true;
  for (let cut = 3; cut <= key.length - 3; cut++)
    if (isSimpleWord(key.slice(cut)) && isFirstPart(key.slice(0, cut))) return true;
  return false;
}

export function isGerman(key: string): boolean {
  if (key.length > 40) return false;
  if (isLowerCaseGerman(key)) return true;
  if (NAME_ENDING.test(key)) return false;
  if (isSimpleWord(key)) return true;
  for (let cut = 4; key.length >= 9 && cut <= key.length - 3; cut++) {
    const [head, tail] = [key.slice(0, cut), key.slice(cut)];
    const isBusiness = GERMAN_BUSINESS.has(tail) || GERMAN_BUSINESS.has(head.replace(/s$/, ''));
    if (isBusiness && listedSpellings(key, 'title').length > 0) return true;
    const isLong = key.length >= (THING_ENDING.test(key) ? 10 : LONGER_THAN_SURNAMES);
    const isLikely = isBusiness || (isLong && tail.length > 3);
    if (isLikely && isSimpleWord(tail) && (isFirstPart(head) || isListedCompound(head))) return true;
  }
  return false;
}
