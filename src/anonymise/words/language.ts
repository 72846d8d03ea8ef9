import { FRENCH_BUSINESS, GERMAN_BUSINESS } from './business.js';
import { isOrdinary, type Language } from './dictionary.js';
import { englishLevel } from './english.js';
import { lazy, requirePackage } from './package-data.js';
import { fold, isWord, type Token, wordSet } from './tokens.js';

const MARKERS: [Language, ReadonlySet<string>][] = [
  ['en', wordSet('the and of to is that with for you this from have will your are was')],
  [
    'fr',
    new Set([
      ...FRENCH_BUSINESS,
      ...wordSet('les des une est pour avec nous vous dans sur votre pas aux du et au'),
    ]),
  ],
  [
    'de',
    new Set([
      ...GERMAN_BUSINESS,
      ...wordSet('der das und ist nicht mit fur wir sie ihre bitte eine zum vom auf bei'),
    ]),
  ],
];

/** The languages with a word list that the text shows signs of. None, for a text too short to tell. */
export function languagesOf(tokens: Token[]): Language[] {
  const words = tokens.filter(isWord).map((token) => token.key);
  const distinct = new Set(words);
  return MARKERS.filter(([language, markers]) => {
    const telling = [...markers].filter(
      (key) => distinct.has(key) && (language === 'en' || englishLevel(key) > 50),
    );
    // A few foreign names in a long English text must not switch on a second dictionary.
    return telling.length >= (language === 'en' ? 5 : Math.min(8, 2 + Math.floor(distinct.size / 250)));
  }).map(([language]) => language);
}

const stopWords = lazy(() => {
  const lists: Record<string, string[]> = requirePackage('stopwords-iso');
  return Object.entries(lists)
    .filter(([code]) => !MARKERS.some(([language]) => language === code))
    .map(([code, words]) => ({ code, words: new Set(words.map(fold)) }));
});

const MIN_WORDS = 12;
const MIN_STOP_WORDS = 4;
const UNDETERMINED = 'und';

function likeliest(words: string[]): { code: string; count: number } {
  let best = { code: UNDETERMINED, count: 0 };
  for (const { code, words: stops } of stopWords()) {
    const count = words.filter((key) => stops.has(key)).length;
    if (count > best.count) best = { code, count };
  }
  return best;
}

/**
 * The ISO 639-1 code of the text's language if it has no word list, or `und`. Only distinct lower-case
 * words between spaces count: names, codes and figures say nothing of the language.
 */
export function unlistedLanguage(text: string, tokens: Token[], languages: Language[]): string | undefined {
  const letters = (some: Token[]): number => some.reduce((total, token) => total + token.key.length, 0);
  const words = tokens.filter(isWord);
  const otherScript = words.filter((token) => token.key.charCodeAt(0) >= 0x370);
  if (letters(otherScript) >= Math.max(20, 0.3 * letters(words))) {
    return likeliest(otherScript.map((token) => token.key)).code;
  }
  const prose = words.filter(
    ({ shape, key, start, end }) =>
      shape === 'lower' && key.length > 1 && text[start - 1] === ' ' && !/[@_\d]/.test(text.charAt(end)),
  );
  const distinct = [...new Set(prose.map((token) => token.key))];
  const unknown = distinct.filter((key) => !isOrdinary(key, languages) && englishLevel(key) > 60);
  if (unknown.length < MIN_WORDS || unknown.length < 0.45 * distinct.length) return undefined;
  const { code, count } = likeliest(distinct.filter((key) => englishLevel(key) > 20));
  if (count >= MIN_STOP_WORDS) return code;
  return unknown.length >= 60 && unknown.length >= 0.7 * distinct.length ? UNDETERMINED : undefined;
}
