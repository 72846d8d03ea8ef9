import { type Harvest, harvest } from '../anonymise/harvest.js';
import { extract } from '../extract/index.js';
import type { Extraction } from '../model/extraction.js';
import type { Document } from '../model/private/document.js';
import { type ReadOptions, readDocuments } from '../read/index.js';

/** A file's bytes, or its documents where an earlier reading still holds. It carries no name and no key. */
export type FileJob = { bytes: Uint8Array; options: ReadOptions } | { documents: Document[] };

export interface Analysed {
  document: Document;
  extraction: Extraction;
  harvest: Harvest;
}

/** The per-document stages. Every executor runs this and nothing else. */
export async function processFile(job: FileJob): Promise<Analysed[]> {
  return analyse('bytes' in job ? await readDocuments(job.bytes, job.options) : job.documents);
}

export function analyse(documents: Document[]): Analysed[] {
  return extract(documents).map((extraction, position) => {
    const document = documents[position] as Document;
    return { document, extraction, harvest: harvest(document, extraction) };
  });
}
