import type { Extraction } from '../model/extraction.js';
import type { Document } from '../model/private/document.js';

/** Raise it when code in this folder would give another extraction: cached results are keyed by it. */
export const EXTRACT_VERSION = 5;

/** Gives nothing for a document that it does not recognise. */
export type Extractor = (document: Document) => Extraction | undefined;

/** Compares the documents of one file, such as a PDF and the XML inside it, and gives each one's extraction anew. */
export type CrossCheck = (file: readonly Extracted[]) => Extracted[];

export interface Extracted {
  document: Document;
  extraction: Extraction;
}

export interface Extractors {
  /** The first that recognises a document decides what it is. */
  extractors: readonly Extractor[];
  crossChecks: readonly CrossCheck[];
}

function extractOne(document: Document, extractors: readonly Extractor[]): Extraction {
  const warnings: string[] = [];
  for (const extractor of document.container || !document.text ? [] : extractors) {
    try {
      const extraction = extractor(document);
      if (extraction) return { ...extraction, warnings: [...warnings, ...extraction.warnings] };
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      warnings.push(
        `A fault in Deskwork stopped one way of reading its records (${cause}). Please report it.`,
      );
    }
  }
  return { kind: 'other', records: [], tables: [], warnings };
}

/**
 * Takes one file's documents as they were read, and gives an extraction for each, in order. Never throws.
 * A document in whose text tables are found gets them as its `tables`.
 */
export function extract(documents: Document[], { extractors, crossChecks }: Extractors): Extraction[] {
  const file = documents.map((document) => ({ document, extraction: extractOne(document, extractors) }));
  return crossChecks.reduce((checked, check) => check(checked), file).map(({ extraction }) => extraction);
}
