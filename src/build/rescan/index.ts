import { decode } from '../../anonymise/decode/index.js';
import { createRescanner, type Hit, type Lexicon } from '../../anonymise/index.js';
import { memoised } from '../../anonymise/words/memo.js';
import { unique } from '../../model/collections.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { fold } from '../../text/folding.js';
import type { Exclusion } from '../scope/files.js';
import { decodedTexts, wordsOf } from './decode.js';
import { isOwnWording } from './own-wording.js';
import { type Content, rowsIn } from './parts.js';

export interface PackHit extends Pick<Hit, 'type' | 'text'> {
  file: string;
  /** The documents that the same row names. */
  documents: string[];
  /** It was seen among the file's bytes, and not in a text that was decoded from them. */
  inBytes?: true;
}

type PartHit = Omit<PackHit, 'file'>;

const LONGEST_REMEMBERED = 400;
const DOCUMENT_ID = /^doc_[0-9a-f]+$/;
/** These ids and digests are hashes, so an original among their digits is there by chance. */
const OPAQUE = /^(?:[a-z]+_[0-9a-f]{12}|[0-9a-f]{64})$/;
const SHORTEST_OPAQUE = 14;

/**
 * A database cuts words where a page ends and in its search index, and a piece can spell an original. A hit in
 * its bytes is no leak if it is a piece of one of the `clean` texts, which were scanned whole.
 */
export function withoutPieces(hits: PackHit[], clean: Iterable<string>): PackHit[] {
  const isDoubtful = ({ inBytes, file }: PackHit): boolean => inBytes === true && file.endsWith('.sqlite');
  const unexplained = new Set(hits.filter(isDoubtful).map(({ text }) => fold(text)));
  for (const text of unexplained.size > 0 ? clean : []) {
    const folded = fold(decode(text).text);
    for (const piece of unexplained) if (folded.includes(piece)) unexplained.delete(piece);
    if (unexplained.size === 0) break;
  }
  return hits.filter((hit) => !isDoubtful(hit) || unexplained.has(fold(hit.text)));
}

export function leakExclusion(originals: readonly string[]): Exclusion {
  const quoted = unique(originals)
    .slice(0, 5)
    .map((text) => `"${text}"`);
  const reason = `${quoted.join(', ')} still stood in it. If that names nobody, add it to never_replace in the consent file.`;
  return { cause: 'rescan', reason };
}

/** Looks for known originals in what is about to leave. It cannot find a name that was never learnt. */
export class Rescan {
  readonly #scanner: ReturnType<typeof createRescanner>;
  /** Names, headings and codes repeat on every row, so the hits in short texts are cached. */
  readonly #inShortText: (text: string) => Hit[];

  constructor(lexicon: Lexicon) {
    this.#scanner = createRescanner(lexicon);
    this.#inShortText = memoised(this.#scanner.scanText);
  }

  text(text: string): readonly Hit[] {
    return text.length <= LONGEST_REMEMBERED ? this.#inShortText(text) : this.#scanner.scanText(text);
  }

  document(delivered: DeliveredDocument): Hit[] {
    return [...wordsOf(delivered)].flatMap((text) => this.text(text));
  }

  /** Scans a part of a finished pack. */
  part(content: Content): PartHit[] {
    const hits = 'bytes' in content ? this.#inBytes(content.bytes) : this.#inRows(content);
    const ours = new Set(unique(hits.map(({ text }) => text)).filter(isOwnWording));
    return hits.filter(({ text }) => !ours.has(text));
  }

  #inRows({ rows, mayBeJson }: Extract<Content, { rows: string }>): PartHit[] {
    const [hits, clean]: [PartHit[], Set<string>] = [[], new Set()];
    for (const stored of rowsIn(rows)) {
      const row = stored.map((value) => (mayBeJson ? decodedTexts(value) : [value]));
      for (const texts of row)
        for (const value of texts) {
          if ((value.length >= SHORTEST_OPAQUE && OPAQUE.test(value)) || clean.has(value)) continue;
          const found = this.text(value);
          if (found.length === 0) clean.add(value);
          for (const { type, text } of found)
            hits.push({ type, text, documents: row.flat().filter((other) => DOCUMENT_ID.test(other)) });
        }
    }
    return hits;
  }

  #inBytes(bytes: Uint8Array): PartHit[] {
    return this.#scanner
      .scanBytes(bytes)
      .map(({ type, text }) => ({ type, text, documents: [], inBytes: true }));
  }
}
