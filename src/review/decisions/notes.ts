import type { PrivacyNotes } from '../../anonymise/review/notes.js';
import type { Replacements } from '../../build/pseudonymise/document.js';
import type { Box, Page } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import { type Question, type ValuesDetail, valueQuestions } from './questions.js';

export interface PageNotes extends Pick<Page, 'start' | 'end' | 'width' | 'height' | 'source'> {
  /** Some of its words' boxes, from which a picture of the page finds which way is up. */
  boxes: Box[];
}

/** All that the workbench needs of one delivered document. It is JSON, and it holds originals. */
export interface DocumentNotes {
  kind: string;
  original: string;
  delivered: string;
  deliveredPath: string;
  payMerged: boolean;
  /** The share of its words that OCR was unsure of. */
  poorlyRead: number;
  pages: PageNotes[];
  privacy: PrivacyNotes;
  questions: Question<ValuesDetail>[];
}

const BOXES = 16;
const POOR_CONFIDENCE = 0.7;

function pageNotes({ start, end, width, height, source, words }: Page): PageNotes {
  const step = Math.ceil(words.length / BOXES);
  return {
    start,
    end,
    width,
    height,
    source,
    boxes: words.filter((_, at) => at % step === 0).map(({ box }) => box),
  };
}

export function notesOf(
  source: SourceDocument,
  { text, privacy, path, isRewritten }: Replacements & { path: string; isRewritten: boolean },
): DocumentNotes {
  const { document, extraction } = source;
  const pages = document.pages ?? [];
  const words = pages.flatMap((page) => page.words);
  const poor = words.filter(({ confidence = 1 }) => confidence < POOR_CONFIDENCE);
  return {
    kind: extraction.kind,
    original: document.text,
    delivered: text,
    deliveredPath: path,
    payMerged: isRewritten,
    poorlyRead: poor.length / Math.max(1, words.length),
    pages: pages.map(pageNotes),
    privacy,
    // Corrections are made before pay is merged, which moves a book's rows.
    questions: isRewritten ? [] : valueQuestions(source),
  };
}
