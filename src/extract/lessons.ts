import type { Extraction } from '../model/extraction.js';
import type { Document } from '../model/private/document.js';

export interface Lessons {
  version: 1;
}

export function gatherLessons(_extractions: Iterable<Extraction>): Lessons {
  return { version: 1 };
}

export function applyLessons(_document: Document, extraction: Extraction, _lessons: Lessons): Extraction {
  return extraction;
}
