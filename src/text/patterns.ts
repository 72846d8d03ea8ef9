/** Latin-1, the rest of French, loose accents, and the punctuation, signs and ornaments of business papers. */
const USUAL = String.raw`\0-\xffŒœŸ\u0300-\u036f\u2000-\u206f€™\u2190-\u22ff\u2500-\u26ff\ue000-\uf8ff\ufffd`;
const UNUSUAL = new RegExp(`[^${USUAL}]`);

const twins = new WeakMap<RegExp, RegExp>();
let last = { text: '', isUsual: true };
const classes = new Map<string, string>();

/** No usual character above this one is a letter, a mark or a number. */
const LAST_LETTER = 0x36f;

/** The usual characters that have a Unicode property, as the inside of a character class. */
function usualMembers(property: string, flags: string): string {
  const pattern = new RegExp(`(?:(?=[${USUAL}])${property})+`, flags);
  let members = classes.get(String(pattern));
  if (members === undefined) {
    const code = (at: number): string => `\\u${at.toString(16).padStart(4, '0')}`;
    const alphabet = String.fromCharCode(...Array(LAST_LETTER + 1).keys());
    const runs = [...alphabet.matchAll(pattern)];
    members = runs.map(({ 0: run, index }) => `${code(index)}-${code(index + run.length - 1)}`).join('');
    classes.set(String(pattern), members);
  }
  return members;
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
  let twin = twins.get(pattern);
  if (!twin) {
    twin = narrowed(pattern);
    twins.set(pattern, twin);
  }
  if (twin === pattern) return pattern;
  // Many patterns search one text in turn.
  if (text !== last.text) last = { text, isUsual: !UNUSUAL.test(text) };
  return last.isUsual ? twin : pattern;
}

/** As `matchAll`, but faster: it suits the pattern to the text, and does not copy it. Keep the pattern in a constant. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const suited = suitedTo(text, pattern);
  const matches = [];
  suited.lastIndex = 0;
  for (let match = suited.exec(text); match; match = suited.exec(text)) {
    matches.push(match);
    if (match[0] === '') suited.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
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
