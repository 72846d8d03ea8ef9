import { isNeutral, isOrdinary, type Language } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { listing } from '../words/gazetteer.js';
import { DETERMINERS, isGeneric } from '../words/grammar.js';
import { memoised } from '../words/memo.js';
import { isEnglishAtHeart, isFrenchAtHeart } from '../words/spelling.js';
import type { Token } from '../words/tokens.js';
import { withEdges } from './edges.js';
import { type Finding, gapBefore, inZone, isOrdinaryIn, type Scene, ZONE } from './scene.js';
import { isUnknownName } from './unknown.js';

function isUnexplained(key: string, languages: Language[]): boolean {
  if (
    key.length < 5 ||
    key.length > 20 ||
    !/[aeiouy]/.test(key) ||
    englishLevel(key) < Infinity ||
    isOrdinary(key, languages)
  )
    return false;
  return !isEnglishAtHeart(key) && !(languages.includes('fr') && isFrenchAtHeart(key));
}

/** In a German sentence, a likeness to some English word does not explain a short word of two syllables. */
function isShortAndNotGerman(scene: Scene, token: Token): boolean {
  return (
    scene.languages.includes('de') &&
    !scene.languages.includes('en') &&
    /^(?=.{4,6}$)[^aeiouy]{0,2}[aeiouy]+[^aeiouy]{1,2}[aeiouy]/.test(token.key) &&
    inZone(scene, token, ZONE.prose) &&
    englishLevel(token.key) > 60 &&
    !isOrdinaryIn(scene, token)
  );
}

/** Deny by default, for people who type no capitals: a whole word that nothing explains. */
function isStrangeWord(scene: Scene, token: Token): boolean {
  const { text } = scene;
  const isWhole =
    !/[=@_/\\\d.-]/.test(text.charAt(token.start - 1)) &&
    !/^(?:[=@_/\\\d]|\.\p{L}|-\n)/u.test(text.slice(token.end, token.end + 2));
  return (
    isWhole &&
    !inZone(scene, token, ZONE.header, ZONE.category, ZONE.code) &&
    (isUnexplained(token.key, scene.languages) || isShortAndNotGerman(scene, token))
  );
}

/** The other half of "james bond" or "sandy cortez". */
function completesName(scene: Scene, index: number, side: -1 | 1): boolean {
  const other = scene.tokens[index + side];
  if (other?.shape !== 'lower' || gapBefore(scene, index + Math.max(0, side)) !== ' ' || isNeutral(other.key))
    return false;
  if (side < 0) return listing(other.key).given !== undefined && englishLevel(other.key) > 10;
  const isStrange =
    other.key.length > 3 && englishLevel(other.key) === Infinity && !isOrdinaryIn(scene, other);
  return (
    listing(scene.tokens[index]?.key ?? '').given !== undefined &&
    (listing(other.key).family === true || isStrange)
  );
}

/** An initial and a surname without a space, as in a login. */
const isLogin = memoised(
  (key) => key.length > 4 && listing(key.slice(1)).family === true && englishLevel(key) === Infinity,
);

/** Where a name of dictionary words begins, if this word ends one: "john baker", "mr brown". */
function startOfPlainName(scene: Scene, index: number): Token | undefined {
  const [before, token] = [scene.tokens[index - 1], scene.tokens[index] as Token];
  if (!before || isNeutral(token.key) || isGeneric(token.key)) return undefined;
  if (/^(?:mrs?|mme)$/.test(before.key))
    return before.shape !== 'upper' && gapBefore(scene, index) === ' ' && token.key.length > 2
      ? token
      : undefined;
  if (!listing(token.key).family) return undefined;
  const gap = gapBefore(scene, index);
  const { given, chiefly } = listing(before.key);
  const isGiven = given && !isNeutral(before.key) && (chiefly || englishLevel(before.key) > 10);
  const isNoun = DETERMINERS.has(scene.tokens[index - 2]?.key ?? '') && gapBefore(scene, index - 1) === ' ';
  const isEnglish = scene.languages.every((language) => language === 'en');
  return isGiven && isEnglish && !isNoun && gap === ' ' && before.shape === 'lower' ? before : undefined;
}

export function* lowerCaseNames(scene: Scene): Generator<Finding> {
  const { tokens } = scene;
  // In a language without a word list, every word is strange.
  const hasWordList = scene.unlistedLanguage() === undefined;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (token.shape !== 'lower') continue;
    const start = startOfPlainName(scene, index)?.start;
    if (start !== undefined) yield { start, end: token.end, type: 'NAME', reason: 'a name in lower case' };
    const isName =
      isUnknownName(scene, index) ||
      (isLogin(token.key) && !isOrdinaryIn(scene, token)) ||
      (hasWordList && isStrangeWord(scene, token));
    if (!isName) continue;
    const [first, last] = ([-1, 1] as const).map(
      (side) => tokens[completesName(scene, index, side) ? index + side : index],
    );
    yield* withEdges(scene, {
      start: first?.start ?? 0,
      end: last?.end ?? 0,
      type: 'NAME',
      reason: 'in lower case, and in no word list',
    });
  }
}
