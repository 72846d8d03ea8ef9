import type { TextRange } from '../../../model/content.js';

/** A stretch of one meeting's text. */
export interface Passage extends TextRange {
  text: string;
}

export const passageAt = (text: string, { start, end }: TextRange): Passage => ({
  start,
  end,
  text: text.slice(start, end),
});

/** A full stop that ends no initial and no title. */
const SENTENCE_END =
  /(?<!(?:^|[^\p{L}.])(?:\p{Lu}|Cllrs?|Clrs?|Crs?|Mrs?|Ms|Dr|Prof|Rev|Hon|St|No|Ald|approx))(?<!\.\p{Lu})[.!?](?=\s+[^\s\p{Ll}]|\s*$)/gu;

export function sentencesOf({ text, start }: Passage): Passage[] {
  const ends = [...[...text.matchAll(SENTENCE_END)].map(({ index }) => index + 1), text.length];
  return ends
    .map((end, at) => ({ from: ends[at - 1] ?? 0, end }))
    .map(({ from, end }) => ({ start: start + from, end: start + end, text: text.slice(from, end) }))
    .filter((sentence) => sentence.text.trim());
}
