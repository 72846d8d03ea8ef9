import { obtained } from '../../model/collections.js';
import { NAME_TYPES } from '../detect/index.js';
import { accountSteps, HOLDS_MONEY, keyedValues } from '../detect/keyed-values.js';
import { markRange } from '../detect/marks.js';
import {
  blocksOf,
  type Finding,
  gapBefore,
  inZone,
  type Scene,
  type SceneBlock,
  ZONE,
} from '../detect/scene.js';
import { isOrdinary } from '../words/dictionary.js';
import { englishLevel } from '../words/english.js';
import { listing } from '../words/gazetteer.js';
import { isGerman } from '../words/german.js';
import { AFTER_AN_AGENT, BEFORE_AN_AGENT, FUNCTION_WORDS } from '../words/grammar.js';
import { memoisedInDocument } from '../words/memo.js';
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
/** In this pattern, § stands for the word that is being counted. */
const BESIDE_A_PERSON = /(?:, | and | & |\/)§|§(?:, | and | & |\/)/;
const DESCRIPTION = /^\p{L}+(?:[ -]\p{L}+){0,4}/u;
const FIGURES_BESIDE = /^[^\n]{0,30}?(?:\t| {2}| ?\|)[^\n]{0,80}?\d/u;
/** A size, or a small count before a price, which a payee's line does not have. */
const GOODS =
  /^[^\n]{0,40}?(?:\d ?(?:[cm]?m|k?g|m?l|x|pcs|stk)\b|(?:\t| {2}|\| )\d{1,2}(?:\t| {2}| \|)[^\n\d]{0,20}\d[\d,.]*[.,]\d\d\b)/i;

const PLACE = { open: 0, identifier: 1, label: 2, guess: 3 } as const;

function markPlaces({ text, content }: Scene, findings: Finding[]): Uint8Array {
  const places = new Uint8Array(text.length);
  const isGuess = ({ type, vouched }: Finding): boolean => NAME_TYPES.has(type) && !vouched;
  for (const finding of findings)
    if (isGuess(finding)) markRange(places, PLACE.guess, finding.start, finding.end);
  for (const { start, end } of [...keyedValues(content.text).keys, ...accountSteps(content.text)])
    places.fill(PLACE.label, start, end);
  for (const finding of findings)
    if (!isGuess(finding)) markRange(places, PLACE.identifier, finding.start, finding.end);
  return places;
}

/** Gives the words that describe an item, where they open a line or a cell with figures beside it. */
function itemFinder({ text, languages }: Scene): (start: number) => string[] {
  const isNoun = (key: string): boolean =>
    (englishLevel(key) < Infinity || isOrdinary(key, languages)) && !listing(key).chiefly;
  const read = memoisedInDocument((description) => {
    const keys = wordKeys(description);
    return keys.every(isNoun) && { keys, hasLowerCase: / \p{Ll}{4}/u.test(description) };
  });
  return (start) => {
    const line = text.slice(start, start + 160);
    const description = DESCRIPTION.exec(line)?.[0] ?? '';
    const item = read(description);
    if (!item || !FIGURES_BESIDE.test(line.slice(description.length))) return [];
    return item.hasLowerCase || GOODS.test(line) ? item.keys : [];
  };
}

/** Where the steps of accounts that hold money begin, and the words that stand there. */
function holdersOf(scene: Scene): { holders: Set<number>; accountWords: Set<string> } {
  const holders = new Set(
    accountSteps(scene.content.text).flatMap(({ start, parent }) => (HOLDS_MONEY.test(parent) ? start : [])),
  );
  const accountWords = new Set<string>();
  for (const { tokens } of holders.size > 0 ? blocksOf(scene) : [])
    for (const { start, key } of tokens) if (holders.has(start)) accountWords.add(key);
  return { holders, accountWords };
}

export function takeCensus(whole: Scene, findings: Finding[]): Census {
  const { text } = whole;
  const places = markPlaces(whole, findings);
  const words = new Map<string, Uses>();
  const pairs = new Set<string>();
  const { holders, accountWords } = holdersOf(whole);
  const itemAt = itemFinder(whole);
  const [inGerman, isForeign] = [whole.languages.includes('de'), whole.unlistedLanguage() !== undefined];
  let uses: Uses = {};
  const count = (use: keyof Uses): void => {
    uses[use] = (uses[use] ?? 0) + 1;
  };
  const countWord = (scene: SceneBlock, index: number): void => {
    const { tokens } = scene;
    const token = tokens[index] as Token;
    if (!isWord(token) || token.key.length < 2) return;
    const known = words.get(token.key);
    uses = known ?? {};
    if (!known) words.set(token.key, uses);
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
      return;
    }
    if (holders.has(token.start)) count('holder');
    if (place === PLACE.label || inZone(scene, token, ZONE.header, ZONE.category, ZONE.code)) {
      if (englishLevel(token.key) < Infinity || isCompound(text.slice(token.start, token.end)))
        count('label');
      return;
    }
    const gap = gapBefore(scene, index);
    if (gap !== ' ' && gap !== '\t' && gap !== '-' && !FREE_BEFORE.test(gap)) return;
    const before = gap === ' ' ? tokens[index - 1] : undefined;
    const after = gapBefore(scene, index + 1) === ' ' ? tokens[index + 1] : undefined;
    const followsArticle = before !== undefined && ARTICLES.has(before.key);
    if (token.shape === 'lower') {
      if (!FREE_AFTER.test(text.slice(token.end, token.end + 3))) return;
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
      const item = /[\n\t|]| {2}/.test(gap) ? itemAt(token.start) : [];
      if (item.length > 0) count('label');
      for (let at = 1; at < item.length; at++) pairs.add(`${item[at - 1]} ${item[at]}`);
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
  };
  for (const block of blocksOf(whole))
    for (let index = block.from; index < block.to; index++) countWord(block, index);
  return { words: [...words], pairs: [...pairs] };
}

const noUses = () => ({ lower: 0, noun: 0, foreign: 0, label: 0, holder: 0, capital: 0, agent: 0 });

const PAIR_BITS = 27;
const MOST_LISTED_BITS = 100_000;

/** The censuses of an estate, added up. Pairs go into a Bloom filter, so that their number costs no memory. */
export class EstateCensus {
  readonly words = new Map<string, Required<Uses>>();
  /** The filter's bits. While they are few, as those of one planted copy are, they are only listed. */
  #bits: Set<number> | Uint8Array = new Set();

  add({ words, pairs }: Census): void {
    for (const [key, uses] of words) {
      const total = obtained(this.words, key, noUses);
      for (const use of Object.keys(uses) as (keyof Uses)[]) total[use] += uses[use] ?? 0;
    }
    for (const pair of pairs) for (const bit of bitsOf(pair)) this.#set(bit);
  }

  hasPair(first: string, second: string): boolean {
    const bits = this.#bits;
    return bitsOf(`${first} ${second}`).every((bit) =>
      bits instanceof Set ? bits.has(bit) : (bits[bit >>> 3] ?? 0) & (1 << (bit & 7)),
    );
  }

  #set(bit: number): void {
    const bits = this.#bits;
    if (!(bits instanceof Set)) bits[bit >>> 3] = (bits[bit >>> 3] ?? 0) | (1 << (bit & 7));
    else if (bits.add(bit).size > MOST_LISTED_BITS) {
      this.#bits = new Uint8Array(2 ** PAIR_BITS / 8);
      for (const listed of bits) this.#set(listed);
    }
  }
}

function bitsOf(pair: string): number[] {
  return [0x01000193, 0x5bd1e995, 0x27d4eb2f].map((prime) => {
    let hash = prime;
    for (let at = 0; at < pair.length; at++) hash = Math.imul(hash ^ pair.charCodeAt(at), prime);
    return hash >>> (32 - PAIR_BITS);
  });
}
