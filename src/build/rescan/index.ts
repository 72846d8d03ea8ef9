import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../../anonymise/decode/index.js';
import { createRescanner, type Hit, type Lexicon } from '../../anonymise/index.js';
import { memoised } from '../../anonymise/words/memo.js';
import { unique } from '../../model/collections.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { filesIn } from '../../pack/manifest.js';
import { fold } from '../../text/folding.js';
import type { Exclusion } from '../scope/files.js';
import { decodedRows, type Share, wordsOf } from './decode.js';
import { isOwnWording } from './own-wording.js';

export interface PackHit extends Pick<Hit, 'type' | 'text'> {
  file: string;
  /** The documents that the same row names. */
  documents: string[];
  /** It was seen among the file's bytes, and not in a text that was decoded from them. */
  inBytes?: true;
}

/** A share of one of a pack's files, which one thread scans. */
export interface FilePart extends Share {
  directory: string;
  file: string;
}

const CHUNK_BYTES = 1 << 20;
const PART_BYTES = 2 << 20;
const MOST_PARTS = 16;
const OVERLAP_BYTES = 4096;
const LONGEST_REMEMBERED = 400;
const DOCUMENT_ID = /^doc_[0-9a-f]+$/;
/** Keyed or derived, so any original among its digits is chance. */
const OPAQUE = /^([a-z]+_[0-9a-f]{12}|[0-9a-f]{64})$/;

/** They depend on the files alone, so that the hits come in one order however many threads look. */
export function partsOfPack(directory: string): FilePart[] {
  return filesIn(directory).flatMap((file) => {
    const parts = Math.min(MOST_PARTS, 1 + Math.floor(statSync(join(directory, file)).size / PART_BYTES));
    return Array.from({ length: parts }, (_, part) => ({ directory, file, part, parts }));
  });
}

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
  /** Names, headings and codes repeat on every row. */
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

  /** Reads a part of a finished pack twice: decoded, and as raw bytes. */
  part({ directory, file, ...share }: FilePart): PackHit[] {
    const path = join(directory, file);
    const hits = [...this.#decoded(path, share), ...this.#raw(path, share)];
    const texts = new Set(hits.map((hit) => hit.text));
    const ours = new Set([...texts].filter(isOwnWording));
    return hits.filter((hit) => !ours.has(hit.text)).map((hit) => ({ ...hit, file }));
  }

  *#decoded(file: string, share: Share): Iterable<Omit<PackHit, 'file'>> {
    for (const row of decodedRows(file, share))
      for (const value of row) {
        if (OPAQUE.test(value)) continue;
        for (const { type, text } of this.text(value))
          yield { type, text, documents: row.filter((other) => DOCUMENT_ID.test(other)) };
      }
  }

  *#raw(file: string, { part, parts }: Share): Iterable<Omit<PackHit, 'file'>> {
    const descriptor = openSync(file, 'r');
    try {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const step = CHUNK_BYTES - OVERLAP_BYTES;
      for (let offset = part * step, size = CHUNK_BYTES; size === CHUNK_BYTES; offset += parts * step) {
        size = readSync(descriptor, chunk, 0, CHUNK_BYTES, offset);
        for (const { type, text } of this.#scanner.scanBytes(chunk.subarray(0, size))) {
          yield { type, text, documents: [], inBytes: true };
        }
      }
    } finally {
      closeSync(descriptor);
    }
  }
}
