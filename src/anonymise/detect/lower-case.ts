import { isNeutral, isOrdinary, type Language } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { isPersonName, listing } from '../words/gazetteer.js';
import {
  AFTER_AN_AGENT,
  BEFORE_AN_AGENT,
  CALENDAR,
  DETERMINERS,
  FUNCTION_WORDS,
  isGeneric,
} from '../words/grammar.js';
import { memoised } from '../words/memo.js';
import { isEnglishAtHeart, isFrenchAtHeart } from '../words/spelling.js';
import { type Token, wordKeys } from '../words/tokens.js';
import { withEdges } from './edges.js';
import {
  type Finding,
  gapBefore,
  inZone,
  isOrdinaryIn,
  matchesOf,
  type Scene,
  type SceneBlock,
  ZONE,
} from './scene.js';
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
function isShortAndNotGerman(scene: SceneBlock, token: Token): boolean {
  return (
    scene.languages.includes('de') &&
    !scene.languages.includes('en') &&
    /^(?=.{4,6}$)[^aeiouy]{0,2}[aeiouy]+[^aeiouy]{1,2}[aeiouy]/.test(token.key) &&
    inZone(scene, token, ZONE.prose) &&
    englishLevel(token.key) > 60 &&
    !isOrdinaryIn(scene, token)
  );
}

/** Some people type no capitals, so a whole word that no word list explains is taken for a name. */
function isStrangeWord(scene: SceneBlock, token: Token): boolean {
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
function completesName(scene: SceneBlock, index: number, side: -1 | 1): boolean {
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
function startOfPlainName(scene: SceneBlock, index: number): Token | undefined {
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

/** The last word of a name of common words that a chat treats as someone's: "rose said", "ask mark green". */
function endOfSpokenName(scene: SceneBlock, index: number): Token | undefined {
  const { tokens } = scene;
  const token = tokens[index] as Token;
  if (!listing(token.key).given || FUNCTION_WORDS.has(token.key) || CALENDAR.has(token.key)) return undefined;
  const neighbour = (at: number, gapAt: number): string =>
    gapBefore(scene, gapAt) === ' ' ? (tokens[at]?.key ?? '') : '';
  const [before, next] = [neighbour(index - 1, index), neighbour(index + 1, index + 1)];
  const last = listing(next).family && !isNeutral(next) ? index + 1 : index;
  const after = neighbour(last + 1, last + 1);
  if (DETERMINERS.has(before) || scene.languages.some((language) => language !== 'en')) return undefined;
  const isSpokenTo =
    BEFORE_AN_AGENT.has(before) || (last > index && /^(?:with|from|to|by|did|and)$/.test(before));
  const isNamed = AFTER_AN_AGENT.has(after)
    ? !/^(?:called|confirmed|says|announced)$/.test(after) || last > index
    : isSpokenTo && (last > index || after === '' || FUNCTION_WORDS.has(after));
  return isNamed && (token.key !== 'will' || last > index || after === 'said') ? tokens[last] : undefined;
}

/** Who speaks on a line of a chat's log. */
const SPEAKER =
  /^\[?(?:[\d/.-]{8,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?\]? (?:- )?<?(\p{L}{2,20}(?: \p{L}{2,20})?)(?=[:>] )/gmu;
/** A login made of an initial and a surname. */
const DOTTED_LOGIN = /(?<![\p{L}\d./])[a-z]\.[a-z]{3,12}(?![\p{L}\d(@]|\.\p{L})/gu;

export function* chatNames({ text }: Scene): Generator<Finding> {
  const speakers = matchesOf(text, SPEAKER);
  for (const { start, end, value } of speakers.length > 2 ? speakers : [])
    if (wordKeys(value).every((key) => isPersonName(key) || !isOrdinary(key, [])))
      yield { start, end, type: 'PERSON', reason: 'speaks in a chat', vouched: true };
  for (const { start, end, value } of matchesOf(text, DOTTED_LOGIN))
    if (listing(value.slice(2)).family)
      yield { start, end, type: 'PERSON', reason: 'an initial and a surname' };
}

export function* lowerCaseNames(scene: SceneBlock): Generator<Finding> {
  const { tokens } = scene;
  // In a language without a word list, every word is strange.
  const hasWordList = scene.unlistedLanguage() === undefined;
  for (let index = scene.from; index < scene.to; index++) {
    const token = tokens[index] as Token;
    if (token.shape !== 'lower') continue;
    const start = startOfPlainName(scene, index)?.start;
    if (start !== undefined) yield { start, end: token.end, type: 'NAME', reason: 'a name in lower case' };
    const end = endOfSpokenName(scene, index)?.end;
    if (end) yield { start: token.start, end, type: 'PERSON', reason: 'a given name that stands as one' };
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
