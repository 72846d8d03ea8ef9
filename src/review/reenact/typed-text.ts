import {
  type Anonymiser,
  createAnonymiser,
  findSpans,
  harvest,
  type Lexicon,
} from '../../anonymise/index.js';
import { applyEdits } from '../../anonymise/surrogates/edit.js';
import { isOrdinary } from '../../anonymise/words/dictionary.js';
import { isPersonName } from '../../anonymise/words/gazetteer.js';
import { isGeneric } from '../../anonymise/words/grammar.js';
import { inShape, isWord, type Token, tokenise, wordKeys, wordSet } from '../../anonymise/words/tokens.js';
import { Rescan } from '../../build/rescan/index.js';
import { overlaps } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { Span } from '../../model/private/span.js';

/** What the writer had before them. They copy surrogates from it, and those must not be replaced a second time. */
export interface Seen {
  /** The surrogate words in the text. */
  surrogates: ReadonlySet<string>;
  /** Whether a delivered document or path has exactly these words. */
  shows(text: string): boolean;
  /** Whether a delivered document has these letters and digits, however they are spaced. */
  showsNumber(text: string): boolean;
}

const NOTHING: Seen = { surrogates: new Set(), shows: () => false, showsNumber: () => false };
const NAME_TYPES: ReadonlySet<Span['type']> = new Set(['PERSON', 'ORG', 'NAME', 'PLACE']);
/** An IBAN, an account, a telephone number or a reference: seven or more digits, and no word but a few letters. */
const NUMBER = /^(?=(?:\D*\d){7})(?:[\d +()./-]|[a-z]{1,4}(?![a-z]))+$/i;
const ORDERS = wordSet('allocate ask call file hold pay post reconcile remind send skip tell');

/** The text with other words for some, each in the case of the word that it replaces. */
export function withWords(text: string, words: ReadonlyMap<string, string>): string {
  return tokenise(text).reduceRight((rewritten, { key, shape, start, end }) => {
    const word = words.get(key) ?? key;
    return word === key ? rewritten : rewritten.slice(0, start) + inShape(word, shape) + rewritten.slice(end);
  }, text);
}

/** Pseudonymises what reviewers typed. */
export class TypedText {
  readonly #lexicon: Lexicon;
  readonly #anonymiser: Anonymiser;
  readonly #rescan: Rescan;
  readonly #reviewers: ReadonlySet<string>;

  /** The reviewers' own names are replaced too, though no document may hold them. */
  constructor(
    {
      key,
      lexicon,
      surrogates,
    }: { key: Uint8Array; lexicon: Lexicon; surrogates: ReadonlyMap<string, string> },
    reviewers: readonly string[],
  ) {
    this.#lexicon = lexicon;
    this.#anonymiser = createAnonymiser({ key, lexicon, store: new Map(surrogates) });
    this.#rescan = new Rescan(lexicon);
    this.#reviewers = new Set(reviewers.flatMap(wordKeys).filter((word) => word.length > 1));
  }

  /**
   * Brings the surrogates in a text up to date. `originals` gives the real word behind each, and `surrogates` the
   * one that it has now. A name that has since been merged takes its target's.
   */
  updated(
    typed: string,
    originals: ReadonlyMap<string, string>,
    surrogates: ReadonlyMap<string, string>,
  ): { text: string; words: string[] } {
    const renamed = new Map(
      [...originals].map(([word, original]) => [word, surrogates.get(original) ?? word]),
    );
    const [real, now] = [withWords(typed, originals), withWords(typed, renamed)];
    const [before, after] = [tokenise(real), tokenise(now)];
    const merged = this.#anonymiser.merges(real).flatMap((edit) => {
      const at = before.findIndex(({ end }) => end === edit.end);
      const [was, is] = [before[at], after[at]];
      return was && is ? { start: is.start - (was.start - edit.start), end: is.end, text: edit.text } : [];
    });
    const text = applyEdits(now, merged);
    const issued = new Set([...renamed.values(), ...merged.flatMap((edit) => wordKeys(edit.text))]);
    return { text, words: wordKeys(text).filter((word) => issued.has(word)) };
  }

  /** Replaces the real names in a text. It gives nothing if the rescan would still find one. */
  cross(typed: string, seen: Seen = NOTHING): string | undefined {
    const crossed = this.#isCopied(typed, seen) ? typed : this.#replaced(typed, seen);
    return this.#rescan.text(crossed).length === 0 ? crossed : undefined;
  }

  #replaced(text: string, seen: Seen): string {
    const source: SourceDocument = {
      id: '',
      document: { text, path: '', hash: '', format: 'text', status: 'read' },
      extraction: { kind: 'other', records: [], tables: [], warnings: [] },
    };
    const words = tokenise(text).filter(isWord);
    const found = findSpans(source, harvest(source.document, source.extraction), this.#lexicon);
    const spans = found.flatMap((span) => this.#realParts(span, text, words, seen));
    const own = words
      .filter((word) => this.#isReviewer(word, seen) && !spans.some((span) => overlaps(span, word)))
      .map(({ start, end }): Span => ({ start, end, type: 'PERSON', reason: "a reviewer's name" }));
    const all = [...spans, ...own].sort((a, b) => a.start - b.start);
    return this.#anonymiser.deliver(source, all).content.text;
  }

  /** A finding without what was copied from the desk, and without the verb of "Ask Jo Bloggs". */
  #realParts(span: Span, text: string, words: readonly Token[], seen: Seen): Span[] {
    if (this.#isCopied(text.slice(span.start, span.end), seen)) return [];
    if (!NAME_TYPES.has(span.type)) return [span];
    const inside = words.filter((word) => overlaps(word, span));
    const verb = inside.find(
      ({ key, start, end }) =>
        ORDERS.has(key) &&
        !this.#lexicon.words.has(key) &&
        /(^|[.!?:\n])\s*$/.test(text.slice(0, start)) &&
        /^ \p{Lu}/u.test(text.slice(end)),
    );
    if (verb) {
      const sides = [
        inside.filter(({ end }) => end <= verb.start),
        inside.filter(({ start }) => start >= verb.end),
      ];
      return sides.flatMap(([first, ...rest]) =>
        first
          ? this.#realParts(
              { ...span, start: first.start, end: (rest.at(-1) ?? first).end },
              text,
              words,
              seen,
            )
          : [],
      );
    }
    if (!inside.some(({ key }) => seen.surrogates.has(key))) return [span];
    const real = inside.filter(({ key }) => key.length > 1 && !seen.surrogates.has(key) && !isGeneric(key));
    return real.map(({ start, end }) => ({ ...span, start, end }));
  }

  /** Whether it was copied from the desk. A lone "Bill" is not, since a document may have it as a word. */
  #isCopied(text: string, seen: Seen): boolean {
    if (NUMBER.test(text) && seen.showsNumber(text)) return true;
    const isSomeone = (word: Token): boolean =>
      this.#isReviewer(word, seen) ||
      (word.shape !== 'lower' && isPersonName(word.key) && !seen.surrogates.has(word.key));
    const words = tokenise(text).filter(isWord);
    return (
      (words.length > 1 ? !words.some((word) => this.#isReviewer(word, seen)) : !words.some(isSomeone)) &&
      seen.shows(text)
    );
  }

  #isReviewer({ key, shape }: Token, seen: Seen): boolean {
    if (seen.surrogates.has(key)) return false;
    return this.#reviewers.has(key) && (shape !== 'lower' || !isOrdinary(key, this.#lexicon.languages));
  }
}
