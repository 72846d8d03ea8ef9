import { extractAccountStatement } from '../domains/books/extract/account-statement.js';
import { extractBooks } from '../domains/books/extract/books/index.js';
import { extractContract } from '../domains/books/extract/contract.js';
import { extractEInvoice } from '../domains/books/extract/einvoice/index.js';
import { compareWithEmbedded } from '../domains/books/extract/embedded.js';
import { extractPapers } from '../domains/books/extract/paper/index.js';
import { extractMessage } from '../domains/mail/extract/message.js';
import { groupBy } from '../model/collections.js';
import type { Extraction } from '../model/extraction.js';
import type { Document } from '../model/private/document.js';
import { isTrade } from '../model/records.js';

export { REVISIONS } from '../domains/books/extract/revisions/index.js';
export { applyLessons, gatherLessons, type Lessons } from '../domains/books/extract/revisions/sellers.js';
export type { EstateDocument, Revised, Revision } from './revision.js';

/** Raise it when the same document would give another extraction: cached results are keyed by it. */
export const EXTRACT_VERSION = 5;

export interface ExtractOptions {
  /** Whether a PDF's embedded e-invoice is compared with its pages. On unless set to false. */
  embeddedXml?: boolean;
}

type Extractor = (document: Document) => Extraction | undefined;

/** The first that recognises a document decides what it is. */
const EXTRACTORS: Extractor[] = [
  extractEInvoice,
  extractMessage,
  extractPapers,
  extractContract,
  extractAccountStatement,
  extractBooks,
];

function extractOne(document: Document): Extraction {
  const warnings: string[] = [];
  for (const extractor of document.container || !document.text ? [] : EXTRACTORS) {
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
export function extract(documents: Document[], options: ExtractOptions = {}): Extraction[] {
  const read = documents.map((document) => ({ document, extraction: extractOne(document) }));
  const eInvoices = groupBy(read, ({ document, extraction }) =>
    document.format === 'xml' && extraction.records.some(isTrade) ? document.parent : undefined,
  );
  return read.map(({ document, extraction }) => {
    const compared = document.format === 'pdf' && options.embeddedXml !== false;
    const embedded = compared ? eInvoices.get(document.path)?.[0] : undefined;
    return embedded ? compareWithEmbedded(extraction, embedded.extraction) : extraction;
  });
}
