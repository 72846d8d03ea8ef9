import { fold } from '../../text/folding.js';
import { BUSINESS_WORDS } from '../words/business.js';
import { isBusinessWord, isNeutral, isOrdinary, isRare, isRunTogether } from '../words/dictionary.js';
import { beginsEnglishWord, englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing, US_STATE_CODES } from '../words/gazetteer.js';
import { isLowerCaseGerman } from '../words/german.js';
import { DETERMINERS, FOREIGN_FUNCTION_WORDS, TITLES } from '../words/grammar.js';
import { camelParts, isCapitalised, type Token } from '../words/tokens.js';
import { across, type Run } from './runs.js';
import {
  type Finding,
  gapBefore,
  inZone,
  isOrdinaryIn,
  opensSentence,
  type SceneBlock,
  ZONE,
} from './scene.js';

function isHarmlessCompound(scene: SceneBlock, token: Token, isLabel: boolean): boolean {
  const parts = camelParts(scene.text.slice(token.start, token.end)).map(fold);
  // A program's names begin in lower case, and a firm's seldom do.
  const isBusinessLike =
    isLabel ||
    /^\p{Ll}{2}/u.test(scene.text.slice(token.start, token.end)) ||
    parts.some((key) => key.length >= 7 && isBusinessWord(key));
  const fits = (key: string): boolean =>
    isNeutral(key) ||
    (isBusinessLike &&
      (!isPersonName(key) || englishLevel(key) <= 10) &&
      ((isLabel && key.length <= 4) || isOrdinary(key, scene.languages)));
  return parts.length > 1 && parts.every(fits);
}

function holdsBusinessWord(key: string): boolean {
  return Array.from(key).some(
    (_, at) =>
      (at >= 5 && BUSINESS_WORDS.has(key.slice(0, at))) ||
      (key.length - at >= 5 && BUSINESS_WORDS.has(key.slice(at))),
  );
}

function isBrokenWord(scene: SceneBlock, index: number): boolean {
  const [token, next] = [scene.tokens[index], scene.tokens[index + 1]];
  return (
    /^-? ?\n *$|^-$/.test(gapBefore(scene, index + 1)) &&
    next?.shape === 'lower' &&
    isOrdinary(`${token?.key}${next.key}`, scene.languages)
  );
}

/** Whether a token is the letters of a code such as "A4" or "ZB-4628". They must be treated the same in every form of the code. */
export function isCodePart({ text }: SceneBlock, { key, start, end }: Token): boolean {
  return (
    /\d/.test(text.charAt(start - 1)) ||
    (key.length > 2 ? /^\d/ : /^[-/_ ]?\d/).test(text.slice(end, end + 2))
  );
}

/** Whether a small French or German word stands as a name in an English text, as in "the UN" or "Frankfurt/Oder". */
function isForeignHere(scene: SceneBlock, index: number): boolean {
  const { key, shape } = scene.tokens[index] as Token;
  const standsOut =
    shape !== 'lower' &&
    !opensSentence(scene, index) &&
    (scene.tokens[index - 1]?.key === 'the' || gapBefore(scene, index) === '/');
  return (
    standsOut && FOREIGN_FUNCTION_WORDS.has(key) && !isBusinessWord(key) && scene.languages.join() === 'en'
  );
}

/** An article, or a word that ends as a declined adjective does. */
export const GERMAN_ARTICLE = /^(?:de[mnrs]|die|das|k?ein\w*|[aiu]m|[vz][ou][mr]|beim|\p{L}{3,}e[nrs]?)$/u;

/** Koch or Marchand: a French or German word that is also a name, without the article that a noun has. */
function isSurnameHere(scene: SceneBlock, index: number): boolean {
  const [before, token] = [scene.tokens[index - 1], scene.tokens[index] as Token];
  if (
    !isPersonName(token.key) ||
    token.key.length < 4 ||
    isOrdinary(token.key, []) ||
    inZone(scene, token, ZONE.header, ZONE.category)
  )
    return false;
  if (gapBefore(scene, index) === ' ')
    return !(
      before &&
      (DETERMINERS.has(before.key) || (before.shape === 'lower' && GERMAN_ARTICLE.test(before.key)))
    );
  return !(scene.languages.includes('de') && isLowerCaseGerman(token.key));
}

function isTown(scene: SceneBlock, token: Token): boolean {
  const { key } = token;
  return (
    listing(key).place === true &&
    englishLevel(key) > 20 &&
    !isNeutral(key) &&
    !isRegion(key) &&
    !inZone(scene, token, ZONE.header)
  );
}

/** A word that looks like a name is taken for one, unless something shows it to be harmless. */
export function isUnknownName(scene: SceneBlock, index: number): boolean {
  const token = scene.tokens[index] as Token;
  const { key, shape } = token;
  if (shape === 'digits' || shape === 'opaque') return false;
  if (isOrdinaryIn(scene, token))
    return (
      shape !== 'lower' &&
      (isForeignHere(scene, index) || isTown(scene, token) || isSurnameHere(scene, index))
    );
  if (isPersonName(key) && key.length > 3) return shape !== 'lower' || englishLevel(key) > 50;
  const isLabel = inZone(scene, token, ZONE.header, ZONE.category, ZONE.code, ZONE.path);
  if (shape === 'lower') {
    const isName =
      listing(key).chiefly ||
      listing(key).organisation ||
      (inZone(scene, token, ZONE.path, ZONE.party) && !beginsEnglishWord(key) && !isRunTogether(key));
    return (
      isName === true && key.length > 2 && englishLevel(key) === Infinity && !isBrokenWord(scene, index - 1)
    );
  }
  if (key.length <= 3 && (isCodePart(scene, token) || scene.figures[token.start])) return false;
  if (key.length <= 2 && key.charCodeAt(0) < 0x370) {
    const inSentence =
      (gapBefore(scene, index) === ' ' && scene.tokens[index - 1]?.shape === 'lower') ||
      (scene.languages.join() === 'en' && /^ \p{Ll}{3}/u.test(scene.text.slice(token.end, token.end + 4)));
    return shape === 'title'
      ? isPersonName(key)
      : (inSentence ||
          (/^\n.{2}\n$/.test(scene.text.slice(token.start - 1, token.end + 1)) &&
            scene.languages.includes('en'))) &&
          !US_STATE_CODES.has(key.toUpperCase()) &&
          inZone(scene, token, ZONE.prose);
  }
  if (shape === 'mixed' && isHarmlessCompound(scene, token, isLabel)) return false;
  // A transaction code, such as CREDITCARD.
  if (shape === 'upper' && isRunTogether(key)) return false;
  if (isLabel && !isPersonName(key) && !listing(key).organisation) {
    if (beginsEnglishWord(key) || isRare(key) || isRunTogether(key)) return false;
    if (inZone(scene, token, ZONE.header, ZONE.code) && (key.length <= 4 || holdsBusinessWord(key)))
      return false;
  }
  return !isBrokenWord(scene, index);
}

/** Whether an ordinary word next to a name is more likely part of it than not. */
function belongsBeside(scene: SceneBlock, run: Run, at: number): boolean {
  const token = run.words[at];
  if (!token || !isCapitalised(token) || isNeutral(token.key) || TITLES.has(token.key)) return false;
  if (isPersonName(token.key)) return true;
  if (
    token.shape !== 'title' ||
    scene.languages.includes('de') ||
    !inZone(scene, token, ZONE.prose, ZONE.party)
  )
    return false;
  return at > 0 || !opensSentence(scene, run.first) || englishLevel(token.key) > 10;
}

/** Each unknown word, grown over the capitalised words beside it. */
export function* unknownNames(scene: SceneBlock, run: Run): Generator<Finding> {
  for (let at = 0; at < run.words.length; at++) {
    if (!isUnknownName(scene, run.first + at)) continue;
    let [first, last] = [at, at];
    const grows = run.words[at]?.shape !== 'upper' || isPersonName(run.words[at]?.key ?? '');
    while (grows && at - first < 2 && belongsBeside(scene, run, first - 1)) first--;
    while (
      last + 1 < run.words.length &&
      (isUnknownName(scene, run.first + last + 1) ||
        (grows && last - at < 3 && belongsBeside(scene, run, last + 1)))
    )
      last++;
    const isPlace =
      first === last && listing(run.words[at]?.key ?? '').place && !isPersonName(run.words[at]?.key ?? '');
    yield across(run, first, last, {
      type: isPlace ? 'PLACE' : 'NAME',
      reason: 'capitalised, and in no word list',
    });
    at = last;
  }
}
