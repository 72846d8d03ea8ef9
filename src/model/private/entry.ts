import type { Document } from './document.js';

/** A file of the estate whose documents are in the cache under `hash`. */
export interface CachedFile {
  path: string;
  hash: string;
}

/** What is known of a document without its words: small enough to keep for a whole estate. */
export interface Outline extends Pick<Document, 'path' | 'parent' | 'hash' | 'format' | 'status' | 'reason'> {
  container?: true;
  empty: boolean;
}

/** A document at its place in the estate. Its words stay in the cache. */
export interface Entry extends Omit<Outline, 'parent'> {
  id: string;
  /** The archive or message that holds it. */
  holder?: Entry;
  file: CachedFile;
  /** Among its file's documents. */
  position: number;
}
