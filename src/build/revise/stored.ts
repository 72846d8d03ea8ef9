import type { Harvest } from '../../anonymise/harvest.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { Outline } from '../../model/private/entry.js';

/** A document as a job gets it. Its parts stay JSON, which passes between threads for less than objects do. */
export interface StoredDocument extends Omit<Outline, 'parent'> {
  id: string;
  holder?: { id: string; path: string };
  json: Record<'document' | 'extraction' | 'harvest', string>;
}

export function sourceOf({ id, path, holder, json }: StoredDocument): SourceDocument {
  const document = { ...JSON.parse(json.document), path, parent: holder?.path };
  return { id, parentId: holder?.id, document, extraction: JSON.parse(json.extraction) };
}

export function harvestOf({ json }: StoredDocument): Harvest {
  return JSON.parse(json.harvest);
}
