import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { suitedTo } from '../../text/patterns.js';
import { forLastDocument, memoised } from './memo.js';

/** `opaque` is a hash or a UUID. A script without case counts as `title`, so it is treated as a name. */
export type Shape = 'lower' | 'title' | 'upper' | 'mixed' | 'digits' | 'opaque';

export interface Token extends TextRange {
  /** Lower case and without accents: what every list and map is keyed by. */
  key: string;
  shape: Shape;
}

const EDGE = String.raw`[\p{L}\d]`;
export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
const HASH = String.raw`(?=\d*[a-fA-F])(?=[a-fA-F]*\d)(?:[\da-f]{12,}|[\dA-F]{32,})`;
const LETTER = String.raw`(?:[\p{L}\p{M}]|&#(?:19[2-9]|[23]\d\d|x0{0,2}[c-fC-F][\da-fA-F]);)`;
// OCR reads O, l and S as 0, 1 and 5, so such a digit does not end a word.
const WORD = String.raw`${LETTER}{1,200}(?:[015]\p{L}{3,40}|(?<=\p{L}{3})[015]\p{L}{2})*(?:(?<=[nN])['’][tT](?!\p{L}))?`;
const TOKEN = new RegExp(
  String.raw`(?<!${EDGE})(${UUID}|${HASH})(?!${EDGE})|(\d+)|(${WORD})|&(?:amp|lt|gt|quot|apos|nbsp|#x?[\da-fA-F]+);`,
  'gu',
);

export function shapeOf(word: string): Shape {
  const [lower, upper] = [word.toLowerCase(), word.replaceAll('ß', 'SS').toUpperCase()];
  if (lower === upper) return 'title';
  if (word === lower) return 'lower';
  if (word.replaceAll('ß', 'SS') === upper) return 'upper';
  return word.slice(1) === word.slice(1).toLowerCase() ? 'title' : 'mixed';
}

const describe = memoised((written) => {
  const word = written.replace(/&#(\w+);/g, (_, code: string) => String.fromCharCode(Number(`0${code}`)));
  return { written, key: fold(word), shape: shapeOf(word) };
});

const RECENT_WORDS = 2 ** 13;
/** Recent words are indexed by a hash of their letters, so that a repeated word need not be sliced out of its text. */
const recentWords = new Array<ReturnType<typeof describe>>(RECENT_WORDS).fill(describe('a'));

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const [AMPERSAND, APOSTROPHE, HYPHEN, LAST_ASCII] = [0x26, 0x27, 0x2d, 0x7f];
const [UUID_HEAD, LONGEST_WORD] = [8, 200];

/**
 * Adds the tokens from an offset on, until the list is `most` long, and gives the offset that it reached. Plain runs
 * of ASCII letters or digits are read directly, which is several times faster. `TOKEN` decides all else.
 */
function readTokens(text: string, from: number, tokens: Token[], most: number): number {
  const { length } = text;
  let pattern: RegExp | undefined;
  let start = from;
  while (start < length && tokens.length < most) {
    let code = text.charCodeAt(start);
    let end = start;
    if (isLetter(code)) {
      let hash = 0;
      for (; isLetter(code); code = ++end < length ? text.charCodeAt(end) : 0) hash = (hash * 31 + code) | 0;
      const mayGoOn = isDigit(code) || code > LAST_ASCII || code === AMPERSAND || code === APOSTROPHE;
      if (!mayGoOn && end - start <= LONGEST_WORD && !(code === HYPHEN && end - start === UUID_HEAD)) {
        const slot = hash & (RECENT_WORDS - 1);
        let word = recentWords[slot] as ReturnType<typeof describe>;
        if (word.written.length !== end - start || !text.startsWith(word.written, start)) {
          word = describe(text.slice(start, end));
          recentWords[slot] = word;
        }
        tokens.push({ start, end, key: word.key, shape: word.shape });
        start = end;
        continue;
      }
    } else if (isDigit(code)) {
      while (isDigit(code)) code = ++end < length ? text.charCodeAt(end) : 0;
      if (!isLetter(code) && !(code === HYPHEN && end - start === UUID_HEAD)) {
        tokens.push({ start, end, key: text.slice(start, end), shape: 'digits' });
        start = end;
        continue;
      }
    } else if (code <= LAST_ASCII && code !== AMPERSAND) {
      start++;
      continue;
    }
    pattern ??= suitedTo(text, TOKEN);
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) return length;
    start = match.index;
    end = start + match[0].length;
    if (match[3]) {
      const { key, shape } = describe(match[3]);
      if (key) tokens.push({ start, end, key, shape });
    } else if (match[2]) tokens.push({ start, end, key: match[2], shape: 'digits' });
    else if (match[1]) tokens.push({ start, end, key: match[1], shape: 'opaque' });
    start = end;
  }
  return start;
}

/** The result is cached and shared, so callers must not change it. */
export const tokenise = forLastDocument((text): Token[] => {
  const tokens: Token[] = [];
  readTokens(text, 0, tokens, Infinity);
  return tokens;
});

/** Some of a text's tokens. A rule judges those from `from` up to `to`, and the others are their neighbours. */
export interface TokenBlock {
  tokens: Token[];
  from: number;
  to: number;
}

/** A text up to this length is one block. */
const LONGEST_UNDIVIDED = 30_000;
const BLOCK_TOKENS = 3000;
/** A block has this many tokens of context on each side: more than any rule looks at, or a reviewer's marked term can have. */
const NEIGHBOURS = 200;
/** A block ends only at the border of a cell or at an empty line, since no name, phrase or number crosses those. */
const BORDER = /\t|^[,;|]$|\n\n/;

/** All of a text's tokens, a block at a time, so that a long text never has them all at once. */
export function* tokenBlocks(text: string): Generator<TokenBlock> {
  if (text.length <= LONGEST_UNDIVIDED) {
    const tokens = tokenise(text);
    yield { tokens, from: 0, to: tokens.length };
    return;
  }
  let tokens: Token[] = [];
  let from = 0;
  for (let offset = 0, to = BLOCK_TOKENS; ; to++) {
    offset = readTokens(text, offset, tokens, to + NEIGHBOURS);
    if (offset >= text.length) break;
    if (!BORDER.test(text.slice(tokens[to - 1]?.end, tokens[to]?.start))) continue;
    yield { tokens, from, to };
    tokens = tokens.slice(to - NEIGHBOURS);
    [from, to] = [NEIGHBOURS, NEIGHBOURS + BLOCK_TOKENS];
  }
  yield { tokens, from, to: tokens.length };
}

export function isWord(token: Token | undefined): boolean {
  return token !== undefined && token.shape !== 'digits' && token.shape !== 'opaque';
}

export function isCapitalised(token: Token | undefined): boolean {
  return isWord(token) && token?.shape !== 'lower';
}

export function wordKeys(text: string): string[] {
  const keys: string[] = [];
  for (const token of tokenise(text)) if (isWord(token)) keys.push(token.key);
  return keys;
}

/** The words that a change of case marks inside `JournalCode` or `VATAmount`. */
export function camelParts(word: string): string[] {
  return word.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? [word];
}

export function inShape(key: string, shape: Shape): string {
  if (shape === 'lower') return key;
  return shape === 'upper' ? key.toUpperCase() : key.charAt(0).toUpperCase() + key.slice(1);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
