import type { Harvest } from '../../anonymise/harvest.js';
import { fromJson, viewJson } from '../../model/packed.js';
import type { Document, SourceDocument } from '../../model/private/document.js';
import type { Outline } from '../../model/private/entry.js';

/** A document as a job gets it. Its parts stay JSON, which is cheaper than objects to pass between threads. */
export interface StoredDocument extends Omit<Outline, 'parent'> {
  id: string;
  holder?: { id: string; path: string };
  json: Record<'document' | 'extraction' | 'harvest', string>;
}

export function sourceOf({ id, path, holder, json }: StoredDocument, parse = fromJson): SourceDocument {
  const document = { ...parse<Document>(json.document), path, parent: holder?.path };
  return { id, parentId: holder?.id, document, extraction: parse(json.extraction) };
}

/** As `sourceOf`, with the long lists left packed. */
export function viewOf(stored: StoredDocument): SourceDocument {
  return sourceOf(stored, viewJson);
}

/** Its findings stay packed. */
export function harvestViewOf({ json }: StoredDocument): Harvest {
  return viewJson(json.harvest);
}
