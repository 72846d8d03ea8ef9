import type { Table } from '../model/content.js';
import type { DocumentKind, Extraction, TableReading } from '../model/extraction.js';
import type { Document } from '../model/private/document.js';

/**
 * A document in its place. Its parts load on demand, so a revision should choose by `kind` or `format` first.
 * Their long lists are packed: a revision that changes records in place must take them `unpacked`.
 */
export interface EstateDocument {
  /** From the estate's folder. */
  readonly path: string;
  readonly hash: string;
  readonly format: string;
  readonly kind: DocumentKind;
  document(): Document;
  /** As the earlier revisions left it. */
  extraction(): Extraction;
  /** The extraction's tables alone, which load much faster than a long book's records. */
  readings(): TableReading[];
}

export interface Revised {
  of: EstateDocument;
  extraction: Extraction;
  /** Replaces the document's tables. Its text never changes. */
  tables?: Table[];
}

/** Reads documents again in the light of their paths and their neighbours, and yields those that change. */
export type Revision = (estate: readonly EstateDocument[]) => Iterable<Revised>;
