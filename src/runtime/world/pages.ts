import type { PageLayout, Phrase, Segment } from '../../model/world.js';
import type { World } from './world.js';

/** The words of a phrase as they can be seen. In a row they are those of its cell, which may be hidden. */
function wordsAt(written: string, { row }: Segment, start: number, end: number): string {
  const column = written.slice(0, start).split('\t').length - 1;
  return !row || row.cells.some((cell) => cell.column === column && cell.text)
    ? written.slice(start, end)
    : '';
}

const MARGIN = 40;
const LINE_HEIGHT = 1.15;

/** A row that was written anew, such as merged pay, has no place on its page. It goes on the line below the last. */
function cellsBelow({ phrases, width: pageWidth }: PageLayout, written: string): Phrase[] {
  const { y = MARGIN, size = 9 } = phrases.at(-1) ?? {};
  const cells = [...written.matchAll(/[^\t]+/g)];
  const letter = Math.min(size / 2, (pageWidth - 2 * MARGIN) / (written.length + 2 * cells.length));
  return cells.map(({ index: start, 0: text }, at) => ({
    start,
    end: start + text.length,
    x: MARGIN + (start + 2 * at) * letter,
    y: y + LINE_HEIGHT * size,
    width: text.length * letter,
    size,
  }));
}

/** The printed pages that these segments of one document make, each with its text. */
export function printedPages(world: World, segments: readonly Segment[]): (PageLayout & { text: string })[] {
  const pages: (PageLayout & { text: string })[] = [];
  for (const segment of segments) {
    const { page } = world.layoutOf(segment.id);
    if (!page) continue;
    if (page.partOf === undefined) {
      pages.push({ ...page, text: segment.text });
      continue;
    }
    if (pages.at(-1)?.partOf !== page.partOf) pages.push({ ...page, phrases: [], text: '' });
    const whole = pages.at(-1) as (typeof pages)[number];
    const written = segment.row ? (world.segment(segment.id)?.text ?? '') : segment.text;
    const isUnplaced = segment.row && page.phrases.length === 0;
    for (const phrase of isUnplaced ? cellsBelow(whole, written) : page.phrases) {
      const words = wordsAt(written, segment, phrase.start, phrase.end);
      if (!words) continue;
      whole.phrases.push({ ...phrase, start: whole.text.length, end: whole.text.length + words.length });
      whole.text += `${words}\n`;
    }
  }
  return pages;
}
