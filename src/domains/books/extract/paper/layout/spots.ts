import { type Box, type Content, overlaps, type TextRange, type Word } from '../../../../../model/content.js';
import type { TextField, Witness } from '../../../../../model/records.js';
import type { LineSpan, PaperLine, Phrase } from './lines.js';

export const textOf = ({ line, from, to }: LineSpan): string => line.text.slice(from, to);
export const foldedOf = ({ line, from, to }: LineSpan): string => line.folded.slice(from, to);

export function phraseAt(line: PaperLine, offset: number): Phrase | undefined {
  return line.phrases.findLast((phrase) => phrase.from <= offset);
}

export function phraseAfter({ line, to }: LineSpan): Phrase | undefined {
  return line.phrases.find((phrase) => phrase.from >= to);
}

export function rangeOf({ line, from, to }: LineSpan): TextRange {
  const inDocument = (offset: number): number => {
    const phrase = phraseAt(line, offset);
    return phrase ? Math.min(phrase.start + offset - phrase.from, phrase.end - 1) : 0;
  };
  return { start: inDocument(from), end: inDocument(to - 1) + 1 };
}

function wordsOf(spot: LineSpan): Word[] {
  const range = rangeOf(spot);
  return spot.line.phrases
    .filter((phrase) => overlaps(phrase, range))
    .flatMap(({ words }) => words.filter((word) => overlaps(word, range)));
}

function boxAround(words: Word[]): Box | undefined {
  const boxes = words.map(({ box }) => box);
  if (boxes.length === 0) return undefined;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const reach = (edges: number[], from: number): number =>
    Math.round((Math.max(...edges) - from) * 100) / 100;
  const rights = boxes.map((box) => box.x + box.width);
  const bottoms = boxes.map((box) => box.y + box.height);
  return { x, y, width: reach(rights, x), height: reach(bottoms, y) };
}

const boxOf = (spot: LineSpan): Box | undefined => boxAround(wordsOf(spot));

/** The page and box of a range that was not found through its lines. */
export function placeOf({ pages = [] }: Content, at: TextRange): { page?: number; box?: Box } {
  const index = pages.findIndex((page) => overlaps(page, at));
  const words = pages[index]?.words.filter((word) => overlaps(word, at));
  return words ? { page: index + 1, box: boxAround(words) } : {};
}

/** OCR's confidence in the weakest word; 1 for typed text. */
export function confidenceOf(spot: LineSpan): number {
  return spot.line.ocr ? Math.min(1, ...wordsOf(spot).map(({ confidence }) => confidence ?? 1)) : 1;
}

export function extentOf(spot: LineSpan): { left: number; right: number } {
  const box = boxOf(spot);
  if (box) return { left: box.x, right: box.x + box.width };
  const left = phraseAt(spot.line, spot.from)?.left ?? 0;
  return { left, right: phraseAt(spot.line, spot.to - 1)?.right ?? left };
}

/** The phrase of `line` that shares the most width with a spot on another line. */
export function phraseInColumn(line: PaperLine, spot: LineSpan): Phrase | undefined {
  const { left, right } = extentOf(spot);
  const shared = (phrase: Phrase): number => Math.min(right, phrase.right) - Math.max(left, phrase.left);
  return line.phrases.filter((phrase) => shared(phrase) > 0).sort((a, b) => shared(b) - shared(a))[0];
}

/** The nearest phrase straight above or below, no further off than `reach` times the height of the type. */
export function neighbour(spot: LineSpan, direction: 'previous' | 'next', reach = 3): Phrase | undefined {
  const size = phraseAt(spot.line, spot.from)?.size ?? 1;
  let line = spot.line[direction];
  for (let steps = 0; line && steps < 6; steps++, line = line[direction]) {
    const phrase = phraseInColumn(line, spot);
    if (!phrase) continue;
    return Math.abs(line.top - spot.line.top) <= reach * Math.max(size, phrase.size) ? phrase : undefined;
  }
  return undefined;
}

export interface Provenance {
  at: TextRange;
  page?: number;
  box?: Box;
  confirmedBy: Witness[];
}

export function provenance(spot: LineSpan, confirmedBy: Witness[] = []): Provenance {
  return { at: rangeOf(spot), page: spot.line.page, box: boxOf(spot), confirmedBy };
}

export function textField(spot: LineSpan, confirmedBy: Witness[] = []): TextField {
  return { kind: 'text', value: textOf(spot).replace(/\s+/g, ' '), ...provenance(spot, confirmedBy) };
}
