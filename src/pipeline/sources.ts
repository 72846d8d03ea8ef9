import type { Harvest } from '../anonymise/harvest.js';
import { applyLessons, type Lessons } from '../extract/index.js';
import type { SourceDocument } from '../model/private/document.js';
import type { Decision } from '../workspace/review-decisions.js';
import type { Outline } from './cache.js';
import { Amendments } from './review/amendments.js';

/** A cached document in its place. Its parts stay JSON, which passes between threads for less than objects do. */
export interface StoredDocument extends Omit<Outline, 'parent'> {
  id: string;
  holder?: { id: string; path: string };
  json: Record<'document' | 'extraction' | 'harvest', string>;
}

/** What the whole estate, and its reviewers, add to each document's own reading. */
export interface Hindsight {
  lessons: Lessons;
  decisions: readonly Decision[];
}

/** Opens stored documents, on any thread. */
export class Sources {
  readonly amendments: Amendments;
  readonly #lessons: Lessons;

  constructor({ lessons, decisions }: Hindsight) {
    this.#lessons = lessons;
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
    const extraction = applyLessons(document, JSON.parse(json.extraction), this.#lessons);
    return { id, parentId: holder?.id, document, extraction };
  }
}
