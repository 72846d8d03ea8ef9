import { FRENCH_BUSINESS, GERMAN_BUSINESS } from './business.js';
import { isOrdinary, type Language } from './dictionary.js';
import { englishLevel } from './english.js';
import { lazy, requirePackage } from './package-data.js';
import { isWord, type Token, tokenBlocks, wordSet } from './tokens.js';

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
export function languagesOf(text: string): Language[] {
  const distinct = new Set<string>();
  for (const { tokens } of tokenBlocks(text))
    for (const token of tokens) if (isWord(token)) distinct.add(token.key);
  return MARKERS.filter(([language, markers]) => {
    const telling = [...markers].filter(
      (key) => distinct.has(key) && (language === 'en' || englishLevel(key) > 50),
    );
    // A few foreign names in a long English text must not switch on a second dictionary.
    return telling.length >= (language === 'en' ? 5 : Math.min(8, 2 + Math.floor(distinct.size / 250)));
  }).map(([language]) => language);
}

/** franc knows hundreds of languages, and on a short text a rare one can beat its common neighbour. */
const identifier = lazy(() => {
  const { franc }: typeof import('franc-all') = requirePackage('franc-all');
  const { data }: typeof import('franc-all/data.js') = requirePackage('franc-all/data.js');
  const shortCode = (code: string): string => new Intl.Locale(code).language ?? code;
  const codes = Object.values(data).flatMap((languages) => Object.keys(languages));
  const ignore = codes.filter((code) => shortCode(code).length > 2);
  return (words: string): string => shortCode(franc(words, { ignore }));
});

const MIN_WORDS = 12;
/** OCR reads specks as words of two or three letters. */
const MIN_LETTERS = 4;
const UNDETERMINED = 'und';

/**
 * The ISO 639-1 code of the text's language if it has no word list, or `und`. The word lists decide whether they can
 * read it, from its distinct lower-case words: names, codes and figures say nothing of the language.
 */
export function unlistedLanguage(
  text: string,
  counts: (word: Token) => boolean,
  languages: Language[],
): string | undefined {
  const forEachWord = (visit: (word: Token) => void): void => {
    for (const { tokens, from, to } of tokenBlocks(text))
      for (let index = from; index < to; index++) {
        const token = tokens[index] as Token;
        if (isWord(token) && counts(token)) visit(token);
      }
  };
  const identify = (fits: (word: Token) => boolean): string => {
    const words: string[] = [];
    forEachWord((word) => fits(word) && words.push(text.slice(word.start, word.end)));
    return identifier()(words.join(' '));
  };
  const isOtherScript = ({ key }: Token): boolean => key.charCodeAt(0) >= 0x370;
  const isProse = ({ shape, start, end }: Token): boolean =>
    shape === 'lower' && text[start - 1] === ' ' && !/[@_\d]/.test(text.charAt(end));
  let [letters, otherLetters] = [0, 0];
  const prose = new Set<string>();
  forEachWord((word) => {
    letters += word.key.length;
    if (isOtherScript(word)) otherLetters += word.key.length;
    if (word.key.length >= MIN_LETTERS && isProse(word)) prose.add(word.key);
  });
  if (otherLetters >= Math.max(20, 0.3 * letters)) return identify(isOtherScript);
  const distinct = [...prose];
  const unknown = distinct.filter((key) => !isOrdinary(key, languages) && englishLevel(key) > 60);
  if (unknown.length < MIN_WORDS || unknown.length < 0.45 * distinct.length) return undefined;
  const code = identify(isProse);
  if (!MARKERS.some(([language]) => language === code)) return code;
  return unknown.length >= 60 && unknown.length >= 0.7 * distinct.length ? UNDETERMINED : undefined;
}
