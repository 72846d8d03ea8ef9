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
const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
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
  return { key: fold(word), shape: shapeOf(word) };
});

/** The result is cached and shared, so callers must not change it. */
export const tokenise = forLastDocument((text): Token[] => {
  const tokens: Token[] = [];
  const pattern = suitedTo(text, TOKEN);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = match.index;
    const end = start + match[0].length;
    if (match[3]) {
      const { key, shape } = describe(match[3]);
      if (key) tokens.push({ start, end, key, shape });
    } else if (match[2]) tokens.push({ start, end, key: match[2], shape: 'digits' });
    else if (match[1]) tokens.push({ start, end, key: match[1], shape: 'opaque' });
  }
  return tokens;
});

export function isWord(token: Token | undefined): boolean {
  return token !== undefined && token.shape !== 'digits' && token.shape !== 'opaque';
}

export function isCapitalised(token: Token | undefined): boolean {
  return isWord(token) && token?.shape !== 'lower';
}

export function wordKeys(text: string): string[] {
  return tokenise(text)
    .filter(isWord)
    .map((token) => token.key);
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
