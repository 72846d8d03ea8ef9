import { obtained, perObject } from '../model/collections.js';

/** Latin-1, the rest of French, loose accents, and the punctuation, signs and ornaments of business papers. */
const USUAL = String.raw`\0-\xffŒœŸ\u0300-\u036f\u2000-\u206f€™\u2190-\u22ff\u2500-\u26ff\ue000-\uf8ff\ufffd`;
const UNUSUAL = new RegExp(`[^${USUAL}]`);

const twinOf = perObject(narrowed);
const LONG_TEXT = 2000;
/** Many patterns search a document in turn, and its lines and cells in between. */
const [lastShort, lastLong] = [
  { text: '', isUsual: true },
  { text: '', isUsual: true },
];
const classes = new Map<string, string>();

/** No usual character above this one is a letter, a mark or a number. */
const LAST_LETTER = 0x36f;

/** The usual characters that have a Unicode property, as the inside of a character class. */
function usualMembers(property: string, flags: string): string {
  const pattern = new RegExp(`(?:(?=[${USUAL}])${property})+`, flags);
  return obtained(classes, String(pattern), () => {
    const code = (at: number): string => `\\u${at.toString(16).padStart(4, '0')}`;
    const alphabet = String.fromCharCode(...Array(LAST_LETTER + 1).keys());
    const runs = [...alphabet.matchAll(pattern)];
    return runs.map(({ 0: run, index }) => `${code(index)}-${code(index + run.length - 1)}`).join('');
  });
}

function narrowed(pattern: RegExp): RegExp {
  let inClass = false;
  const source = pattern.source.replace(/(\\p\{(?:L[ul]?|[MN])\})|\\.|[[\]]/g, (piece, property?: string) => {
    if (piece === '[' || piece === ']') inClass = piece === '[';
    if (!property) return piece;
    const members = usualMembers(property, pattern.ignoreCase ? 'giu' : 'gu');
    return inClass ? members : `[${members}]`;
  });
  return source === pattern.source ? pattern : new RegExp(source, pattern.flags);
}

/**
 * The pattern, or a twin that matches the same in this text. One euro sign or curly quote makes V8 search all
 * of Unicode for `\p{L}` at each character, five times slower, so the twin lists only letters that can occur.
 */
export function suitedTo(text: string, pattern: RegExp): RegExp {
  if (!pattern.unicode) return pattern;
  const twin = twinOf(pattern);
  if (twin === pattern) return pattern;
  const last = text.length < LONG_TEXT ? lastShort : lastLong;
  if (text !== last.text) last.isUsual = !UNUSUAL.test(text);
  last.text = text;
  return last.isUsual ? twin : pattern;
}

/** As `matchAll`, but faster: it suits the pattern to the text, and does not copy it. Keep the pattern in a constant. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  forEachMatch(text, pattern, (match) => matches.push(match));
  return matches;
}

/** As `allMatches`, for a pattern that matches too often in a long text for all its matches to be held. */
export function forEachMatch(text: string, pattern: RegExp, visit: (match: RegExpExecArray) => void): void {
  const suited = suitedTo(text, pattern);
  suited.lastIndex = 0;
  for (let match = suited.exec(text); match; match = suited.exec(text)) {
    const length = match[0].length || ((text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1);
    visit(match);
    suited.lastIndex = match.index + length;
  }
}

/** Whether a sticky pattern matches at this offset. It spares cutting out the text that follows. */
export function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

const WORD = /[\p{L}\p{N}]+/gu;
const MARK = /\p{M}/gu;

/** Its runs of letters and digits. */
export function wordsOf(text: string): string[] {
  return text.match(suitedTo(text, WORD)) ?? [];
}

/** Without accents, and with ligatures and the like spelt out. */
export function withoutMarks(text: string): string {
  const apart = text.normalize('NFKD');
  return apart.replace(suitedTo(apart, MARK), '');
}
