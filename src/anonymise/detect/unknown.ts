import { isBusinessWord, isNeutral, isOrdinary, isRare } from '../words/dictionary.js';
import { beginsEnglishWord, englishLevel } from '../words/english.js';
import { isPersonName, isRegion, listing, US_STATE_CODES } from '../words/gazetteer.js';
import { CONNECTORS, DETERMINERS, isGeneric, STREET_WORDS, TRADE_WORDS } from '../words/grammar.js';
import { camelParts, fold, isCapitalised, type Token } from '../words/tokens.js';
import { across, type Run } from './runs.js';
import { type Finding, gapBefore, inZone, isOrdinaryIn, opensSentence, type Scene, ZONE } from './scene.js';

function isHarmlessCompound(scene: Scene, token: Token, isLabel: boolean): boolean {
  const parts = camelParts(scene.text.slice(token.start, token.end)).map(fold);
  const fits = (key: string): boolean =>
    isNeutral(key) ||
    (isLabel && !isPersonName(key) && (key.length <= 4 || isOrdinary(key, scene.languages)));
  return (
    parts.length > 1 && (parts.every(fits) || (parts.length === 2 && isBusinessWord(token.key.slice(0, -1))))
  );
}

function isBrokenWord(scene: Scene, index: number): boolean {
  const [token, next] = [scene.tokens[index], scene.tokens[index + 1]];
  return (
    /^-? ?\n *$|^-$/.test(gapBefore(scene, index + 1)) &&
    next?.shape === 'lower' &&
    isOrdinary(`${token?.key}${next.key}`, scene.languages)
  );
}

/** Deny by default: a word that looks like a name, and that nothing shows to be harmless. */
export function isUnknownName(scene: Scene, index: number): boolean {
  const token = scene.tokens[index] as Token;
  const { key, shape } = token;
  if (shape === 'digits' || shape === 'opaque' || isOrdinaryIn(scene, token)) return false;
  if (isPersonName(key) && key.length > 3) return shape !== 'lower' || englishLevel(key) > 50;
  const isLabel = inZone(scene, token, ZONE.header, ZONE.category, ZONE.code, ZONE.path);
  if (shape === 'lower') {
    const isName =
      listing(key).chiefly ||
      listing(key).organisation ||
      (inZone(scene, token, ZONE.path, ZONE.party) && !beginsEnglishWord(key));
    return (
      isName === true && key.length > 2 && englishLevel(key) === Infinity && !isBrokenWord(scene, index - 1)
    );
  }
  if (key.length <= 3 && /\d/.test(scene.text.charAt(token.start - 1) + scene.text.charAt(token.end)))
    return false;
  if (key.length <= 2 && key.charCodeAt(0) < 0x370) {
    const inSentence = gapBefore(scene, index) === ' ' && scene.tokens[index - 1]?.shape === 'lower';
    return shape === 'title'
      ? isPersonName(key)
      : inSentence && !US_STATE_CODES.has(key.toUpperCase()) && inZone(scene, token, ZONE.prose);
  }
  if (shape === 'mixed' && isHarmlessCompound(scene, token, isLabel)) return false;
  if (isLabel && !isPersonName(key) && !listing(key).organisation) {
    if (beginsEnglishWord(key) || isRare(key)) return false;
    if (key.length <= 4 && inZone(scene, token, ZONE.header, ZONE.code)) return false;
  }
  return !isBrokenWord(scene, index);
}

/** Whether an ordinary word next to a name is more likely part of it than not. */
function belongsBeside(scene: Scene, run: Run, at: number): boolean {
  const token = run.words[at];
  if (!token || !isCapitalised(token) || isNeutral(token.key)) return false;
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
export function* unknownNames(scene: Scene, run: Run): Generator<Finding> {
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

export function* lowerCaseNames(scene: Scene): Generator<Finding> {
  for (const [index, { start, end, shape }] of scene.tokens.entries()) {
    if (shape === 'lower' && isUnknownName(scene, index))
      yield { start, end, type: 'NAME', reason: 'a name in lower case' };
  }
}

const ABSTRACT = /(?:[ts]ion|ment|ity|ness|[ae]nce|ing|ed|able|al|ive|ly|ee|ies|ary|ory)s?$/;

/** Ordinary words that a sentence capitalises, as in "we asked Blue River". Defined terms are left. */
export function* capitalisedInSentence(scene: Scene, run: Run): Generator<Finding> {
  const before = scene.tokens[run.first - 1];
  if (before?.shape !== 'lower' || opensSentence(scene, run.first) || scene.languages.includes('de')) return;
  if (!inZone(scene, before, ZONE.prose)) return;
  const telling = run.words.filter(
    ({ key, shape }) =>
      shape === 'title' &&
      key.length > 2 &&
      !isNeutral(key) &&
      !isRegion(key) &&
      !isGeneric(key) &&
      !STREET_WORDS.has(key) &&
      !ABSTRACT.test(key),
  );
  const [first] = telling;
  if (!first) return;
  const words = run.words.filter(({ key }) => !CONNECTORS.has(key));
  const isTerm = words.some(
    ({ key }) => (isNeutral(key) || ABSTRACT.test(key)) && !TRADE_WORDS.has(key) && !isRegion(key),
  );
  const isListed = isPersonName(first.key) || listing(first.key).organisation;
  const isName =
    words.length > 1 ? !isTerm : !DETERMINERS.has(before.key) && (isListed || englishLevel(first.key) > 10);
  if (isName)
    yield across(run, 0, run.words.length - 1, { type: 'NAME', reason: 'capitalised inside a sentence' });
}
