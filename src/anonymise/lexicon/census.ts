import { NAME_TYPES } from '../detect/index.js';
import { accountSteps, HOLDS_MONEY, keyedValues } from '../detect/keyed-values.js';
import { type Finding, gapBefore, inZone, type Scene, ZONE } from '../detect/scene.js';
import { isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { listing } from '../words/gazetteer.js';
import { isGerman } from '../words/german.js';
import { AFTER_AN_AGENT, BEFORE_AN_AGENT, FUNCTION_WORDS } from '../words/grammar.js';
import { isCompound } from '../words/spelling.js';
import { isCapitalised, isWord, type Token, wordKeys, wordSet } from '../words/tokens.js';

/** How often a word is used in each way that tells a name from an ordinary word. */
export interface Uses {
  /** In lower case, and by itself: not in an address, a tag, a code or a party's name. */
  lower?: number;
  /** Where a common noun stands, after an article or a quantity, and without a name's capital. */
  noun?: number;
  /** In lower case in a language without a word list. */
  foreign?: number;
  /** In a heading, a key, an account's name or an item's description. */
  label?: number;
  /** As a step of an account that holds or owes money, where banks and other firms are named. */
  holder?: number;
  /** With a capital inside a sentence. */
  capital?: number;
  /** Where someone who speaks or is spoken to stands. */
  agent?: number;
}

/** How one document uses its words. */
export interface Census {
  words: [key: string, uses: Uses][];
  /** Neighbours that describe an item, or of which at least the second is in lower case. */
  pairs: string[];
}

const ARTICLES = wordSet(`
  a an the our your my their its each every any no some another
  le la les un une des du ce cette votre notre
  der die das den dem ein eine einen einem einer eines kein keine ihre unsere im zum zur vom beim pro je
`);

const FREE_BEFORE = /(?:\s|^[(“"]|\s[(“"'‘*_]+)$/;
const FREE_AFTER = /^(?:[,;!?)”"*]|['’](?:s\b|\s)|[.:](?![\p{L}\d/])|\s|$)/u;
/** The sign stands for the word. */
const BESIDE_A_PERSON = /(?:, | and | & |\/)§|§(?:, | and | & |\/)/;
const ITEM = /^(\p{L}+(?:[ -]\p{L}+){0,4})(?=[^\n]{0,30}?(?:\t| {2}| ?\|)[^\n]{0,80}?\d)/u;
/** A size, or a small count before a price, which a payee's line does not have. */
const GOODS =
  /^[^\n]{0,40}?(?:\d ?(?:[cm]?m|k?g|m?l|x|pcs|stk)\b|(?:\t| {2}|\| )\d{1,2}(?:\t| {2}| \|)[^\n\d]{0,20}\d[\d,.]*[.,]\d\d\b)/i;

const PLACE = { open: 0, identifier: 1, label: 2, guess: 3 } as const;

function markPlaces({ text, content }: Scene, findings: Finding[]): Uint8Array {
  const places = new Uint8Array(text.length);
  const isGuess = ({ type, vouched }: Finding): boolean => NAME_TYPES.has(type) && !vouched;
  for (const { start, end } of findings.filter(isGuess)) places.fill(PLACE.guess, start, end);
  for (const { start, end } of [...keyedValues(content.text).keys, ...accountSteps(content.text)])
    places.fill(PLACE.label, start, end);
  for (const finding of findings)
    if (!isGuess(finding)) places.fill(PLACE.identifier, finding.start, finding.end);
  return places;
}

/** The words that describe an item, where they open a line or a cell with figures beside it. */
function itemAt(scene: Scene, index: number): string[] {
  const { start } = scene.tokens[index] as Token;
  if (!/[\n\t|]| {2}/.test(gapBefore(scene, index))) return [];
  const line = scene.text.slice(start, start + 160);
  const description = ITEM.exec(line)?.[1] ?? '';
  const keys = wordKeys(description);
  const isNoun = (key: string): boolean => englishLevel(key) < Infinity || isOrdinary(key, scene.languages);
  const isDescription = / \p{Ll}{4}/u.test(description) || GOODS.test(line);
  return isDescription && keys.every((key) => isNoun(key) && !listing(key).chiefly) ? keys : [];
}

export function takeCensus(scene: Scene, findings: Finding[]): Census {
  const { text, tokens } = scene;
  const places = markPlaces(scene, findings);
  const words = new Map<string, Uses>();
  const pairs = new Set<string>();
  const holders = new Set(
    accountSteps(scene.content.text).flatMap(({ start, parent }) => (HOLDS_MONEY.test(parent) ? start : [])),
  );
  const accountWords = new Set(tokens.flatMap(({ start, key }) => (holders.has(start) ? key : [])));
  const [inGerman, isForeign] = [scene.languages.includes('de'), scene.unlistedLanguage() !== undefined];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (!isWord(token) || token.key.length < 2) continue;
    const uses = words.get(token.key) ?? {};
    words.set(token.key, uses);
    const count = (use: keyof Uses): void => {
      uses[use] = (uses[use] ?? 0) + 1;
    };
    const place = places[token.start];
    if (place === PLACE.identifier || inZone(scene, token, ZONE.party)) {
      // A journal's payee may be a whole sentence.
      if (
        accountWords.has(token.key) &&
        token.shape === 'title' &&
        tokens[index - 1]?.shape === 'lower' &&
        gapBefore(scene, index) === ' '
      )
        count('capital');
      continue;
    }
    if (holders.has(token.start)) count('holder');
    if (place === PLACE.label || inZone(scene, token, ZONE.header, ZONE.category, ZONE.code)) {
      if (englishLevel(token.key) < Infinity || isCompound(text.slice(token.start, token.end)))
        count('label');
      continue;
    }
    const gap = gapBefore(scene, index);
    if (!FREE_BEFORE.test(gap) && gap !== '-') continue;
    const before = gap === ' ' ? tokens[index - 1] : undefined;
    const after = gapBefore(scene, index + 1) === ' ' ? tokens[index + 1] : undefined;
    const followsArticle = before !== undefined && ARTICLES.has(before.key);
    if (token.shape === 'lower') {
      if (!FREE_AFTER.test(text.slice(token.end, token.end + 3))) continue;
      if (gap !== '-') count('lower');
      if (isForeign && before) count('foreign');
      if (followsArticle) count('noun');
      const first = tokens[index - (FUNCTION_WORDS.has(before?.key ?? '') ? 2 : 1)];
      const isJoined =
        first && isWord(first) && /^[ -](?:\p{Ll}+ )?$/u.test(text.slice(first.end, token.start));
      if (isJoined && !FUNCTION_WORDS.has(token.key) && !FUNCTION_WORDS.has(first.key))
        pairs.add(`${first.key} ${token.key}`);
    } else if (before?.shape === 'digits' || (inGerman && followsArticle)) {
      if (token.shape === 'title' && !isCapitalised(after)) count('noun');
    } else if (before?.shape === 'lower') {
      // German gives every noun a capital.
      if (!inGerman || !isGerman(token.key)) count('capital');
    } else {
      const item = itemAt(scene, index);
      if (item.length > 0) count('label');
      for (const [at, key] of item.slice(1).entries()) pairs.add(`${item[at]} ${key}`);
    }
    const isAgent =
      (before !== undefined && BEFORE_AN_AGENT.has(before.key)) ||
      (after?.shape === 'lower' && !followsArticle && AFTER_AN_AGENT.has(after.key));
    const isAmongPeople =
      token.shape === 'title' &&
      place === PLACE.guess &&
      BESIDE_A_PERSON.test(
        `${text.slice(Math.max(0, token.start - 5), token.start)}§${text.slice(token.end, token.end + 5)}`,
      ) &&
      [-2, -1, 1, 2].some((offset) => listing(tokens[index + offset]?.key ?? '').chiefly);
    if ((isAgent || isAmongPeople) && (token.shape !== 'lower' || !isOrdinary(token.key, scene.languages)))
      count('agent');
  }
  return { words: [...words], pairs: [...pairs] };
}

const PAIR_BITS = 27;

/** The censuses of an estate, added up. Pairs go into a Bloom filter, so that their number costs no memory. */
export class EstateCensus {
  readonly words = new Map<string, Required<Uses>>();
  readonly #pairs = new Uint8Array(2 ** PAIR_BITS / 8);

  add({ words, pairs }: Census): void {
    for (const [key, uses] of words) {
      const total = this.words.get(key) ?? {
        lower: 0,
        noun: 0,
        foreign: 0,
        label: 0,
        holder: 0,
        capital: 0,
        agent: 0,
      };
      this.words.set(key, total);
      for (const use of Object.keys(uses) as (keyof Uses)[]) total[use] += uses[use] ?? 0;
    }
    for (const bit of pairs.flatMap(bitsOf))
      this.#pairs[bit >>> 3] = (this.#pairs[bit >>> 3] ?? 0) | (1 << (bit & 7));
  }

  hasPair(first: string, second: string): boolean {
    return bitsOf(`${first} ${second}`).every((bit) => (this.#pairs[bit >>> 3] ?? 0) & (1 << (bit & 7)));
  }
}

function bitsOf(pair: string): number[] {
  return [0x01000193, 0x5bd1e995, 0x27d4eb2f].map((prime) => {
    let hash = prime;
    for (let at = 0; at < pair.length; at++) hash = Math.imul(hash ^ pair.charCodeAt(at), prime);
    return hash >>> (32 - PAIR_BITS);
  });
}
