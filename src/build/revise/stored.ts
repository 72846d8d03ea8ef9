import type { Harvest } from '../../anonymise/harvest.js';
import type { SourceDocument } from '../../model/private/document.js';
import { Amendments } from '../../review/decisions/amendments.js';
import type { Decision } from '../../workspace/review-decisions.js';
import type { Outline } from '../read/cache.js';

/** A cached document in its place. Its parts stay JSON, which passes between threads for less than objects do. */
export interface StoredDocument extends Omit<Outline, 'parent'> {
  id: string;
  holder?: { id: string; path: string };
  json: Record<'document' | 'extraction' | 'harvest', string>;
}

/** What reviewers add to each document's reading. */
export interface Hindsight {
  decisions: readonly Decision[];
}

/** Opens stored documents, on any thread. */
export class Sources {
  readonly amendments: Amendments;

  constructor({ decisions }: Hindsight) {
    this.amendments = new Amendments(decisions);
  }

  /** With what reviewers corrected. */
  source(stored: StoredDocument): SourceDocument {
    return this.amendments.source(this.asRead(stored));
  }

  harvest(stored: StoredDocument): Harvest {
    return this.amendments.harvest(stored.hash, JSON.parse(stored.json.harvest), () => this.asRead(stored));
  }

  asRead({ id, path, holder, json }: StoredDocument): SourceDocument {
    const document = { ...JSON.parse(json.document), path, parent: holder?.path };
    return { id, parentId: holder?.id, document, extraction: JSON.parse(json.extraction) };
  }
}
