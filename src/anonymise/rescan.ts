import { groupBy, unique } from '../model/collections.js';
import type { TextRange } from '../model/content.js';
import type { EntityType, Span } from '../model/private/span.js';
import { RangeIndex } from '../model/ranges.js';
import { decode } from './decode/index.js';
import { emailsIn } from './detect/contacts.js';
import { machineIdsIn } from './detect/machine-ids.js';
import { blankMarkup } from './detect/markup.js';
import { BYTE_DIGITS, narrowTextOf, wideTextOf } from './distinct-bytes.js';
import { CERTAIN_DIGITS, distinctiveWord, knownNumbers, typeOfWord } from './find/certain.js';
import { knownIdentifiers } from './find/identifiers.js';
import type { Lexicon } from './lexicon/lexicon.js';
import { isSkipped, tokensInPhrases, walkPhrases } from './lexicon/phrases.js';
import { isNeutral } from './words/dictionary.js';
import { isPersonName, isRegion } from './words/gazetteer.js';
import { isGeneric, STREET_WORDS } from './words/grammar.js';
import { isCapitalised, isWord, type Token, type TokenBlock, tokenBlocks } from './words/tokens.js';

/** A known original in what was to be delivered. `text` is that original: it is for the operator alone. */
export interface Hit extends TextRange {
  type: EntityType;
  text: string;
}

export interface Rescanner {
  /** For decoded content: known names at word boundaries, numbers and addresses. */
  scanText(text: string): Hit[];
  /** For whole files, in UTF-8 and UTF-16: only what is too distinctive to be there by chance. */
  scanBytes(bytes: Uint8Array): Hit[];
}

const WINDOW = 1 << 20;
const OVERLAP = 512;
const BYTE_LETTERS = 8;
const SHORTEST_HANDLE = 5;
const IN_PIECE = String.raw`[\t\n\r !#-z|~-\ufffc\ufffe\uffff]`;
/** Six characters are as short as an e-mail address gets. Written out, they match twice as fast as `{6,}`. */
const PIECE = new RegExp(`${IN_PIECE.repeat(6)}${IN_PIECE}*`, 'g');

/** Whether replacing a name always changes this word. */
function neverStays({ key }: Token): boolean {
  return key.length > 1 && !isGeneric(key) && !isNeutral(key) && !STREET_WORDS.has(key) && !isRegion(key);
}

/** Matches Deskwork's own keyed ids, which are skipped because no rule for raw bytes can match in one. */
const OWN_ID = /^[a-z]{1,7}_[0-9a-f]{12}$/;

/** Stores repeat their keys and values endlessly, and no identifier spans a quote, a brace or a binary byte. */
function distinctPieces(text: string): string[] {
  return unique((text.match(PIECE) ?? []).filter((piece) => !OWN_ID.test(piece)));
}

/** Pieces with an @ or a character beyond Latin-1 need slower searches, so they are grouped apart from the rest. */
function groupOf(piece: string): number {
  return Number(piece.includes('@')) + 2 * Number(/[\u0100-\uffff]/.test(piece));
}

type Add = (start: number, end: number, type: EntityType) => void;

function tokensWhere(text: string, choose: (block: TokenBlock) => Token[]): Token[] {
  return Array.from(tokenBlocks(text), choose).flat();
}

export function createRescanner(lexicon: Lexicon): Rescanner {
  const findWords = (text: string, { tokens, from, to }: TokenBlock, raw: boolean, add: Add): void => {
    for (let index = from; index < to; index++) {
      const token = tokens[index] as Token;
      const { key, start, end } = token;
      // Three letters are too often a code, a cut or a piece of a surrogate IBAN.
      const isLongEnough =
        key.length >= (raw ? BYTE_LETTERS : 4) || (!raw && token.shape === 'title' && isPersonName(key));
      const known = isLongEnough && isWord(token) && distinctiveWord(lexicon, token);
      if (known && (known.vouched || (!raw && isCapitalised(token)))) add(start, end, typeOfWord(known));
      // Every word of a phrase that counts has a capital, but for those that are skipped.
      if (!isCapitalised(token) && !isSkipped(key)) continue;
      for (const { node, last } of walkPhrases(lexicon.phrases, text, tokens, index)) {
        if (!node.phrase?.anyCase) continue;
        const words = tokens.slice(index, last + 1).filter((word) => !isSkipped(word.key));
        const stop = tokens[last]?.end ?? end;
        const standsAsName =
          words.every(isCapitalised) && words.some(neverStays) && words.every((word) => word.key.length > 1);
        if (standsAsName && (!raw || stop - start > BYTE_LETTERS)) add(start, stop, node.phrase.type);
      }
    }
  };

  const scan = (text: string, raw: boolean): Hit[] => {
    const hits: Hit[] = [];
    const add: Add = (start, end, type) => hits.push({ start, end, type, text: text.slice(start, end) });
    const handles: Span[] = [];
    for (const block of tokenBlocks(text)) {
      findWords(text, block, raw, add);
      if (raw) continue;
      const { tokens, from, to } = block;
      for (const span of knownIdentifiers(lexicon, { text, tokens, from, to }))
        if (span.type === 'HANDLE') handles.push(span);
    }
    const numbers = knownNumbers(lexicon, text, raw ? BYTE_DIGITS : CERTAIN_DIGITS);
    if (hits.length + handles.length + numbers.length === 0 && !text.includes('@')) return hits;
    const hashes = new RangeIndex(
      numbers.length > 0
        ? tokensWhere(text, ({ tokens }) => tokens.filter(({ shape }) => shape === 'opaque'))
        : [],
    );
    for (const { start, end, type } of numbers)
      if (text[start - 1] !== '_' && !hashes.overlaps({ start, end })) add(start, end, type);
    for (const { start, end, value } of emailsIn(text))
      if (lexicon.emails.has(value.toLowerCase())) add(start, end, 'EMAIL');
    for (const { start, end, type } of handles)
      if (end - start >= SHORTEST_HANDLE && !/^\p{Lu}\p{Ll}+$/u.test(text.slice(start, end)))
        add(start, end, type);
    if (hits.length === 0) return hits;
    const spared = new RangeIndex(tokensWhere(text, (block) => tokensInPhrases(lexicon.never, text, block)));
    // Every such id has been replaced, so a name or a number among its symbols is there by chance.
    const ids = new RangeIndex(machineIdsIn(text));
    return hits
      .filter((hit) => !spared.overlaps(hit) && !ids.covers(hit))
      .sort((a, b) => a.start - b.start || b.end - a.end);
  };

  const scanBytes = (bytes: Uint8Array): Hit[] => {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const hits = new Map<string, Hit>();
    for (let offset = 0; offset < buffer.length; offset += WINDOW) {
      const window = buffer.subarray(offset, offset + WINDOW + OVERLAP);
      // Tags stay in delivered XML, so they are passed over here as they are in text.
      const narrow = narrowTextOf(window).replace(/<\/?[\w:.-]+(?:\s[^<>]{0,2000})?>/g, '\t');
      const groups = [...groupBy(distinctPieces(narrow), groupOf).values()].map((pieces) =>
        pieces.join('"\t"'),
      );
      for (const hit of [...groups, wideTextOf(window)].flatMap((text) => scan(text, true))) {
        if (!hits.has(hit.text)) hits.set(hit.text, { ...hit, start: offset, end: offset + window.length });
      }
    }
    return [...hits.values()];
  };
  const scanText = (written: string): Hit[] => {
    const { text, toWritten } = decode(written);
    const hits = scan(blankMarkup(text), false);
    if (hits.length === 0) return hits;
    return hits.map(toWritten).map((hit) => ({ ...hit, text: written.slice(hit.start, hit.end) }));
  };
  return { scanText, scanBytes };
}
