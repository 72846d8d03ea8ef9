import type { Box, Page, Word } from '../../model/content.js';
import { median } from '../../model/statistics.js';
import { readingOrder } from './columns.js';
import { findLines, isColumnGap, type Line } from './lines.js';
import type { PlacedPage, PlacedWord } from './placed.js';

/** Tiny print would otherwise pad each line with thousands of spaces. */
const MAX_COLUMNS = 200;

/** Sets pages as plain text: a line per printed line, columns kept apart by spaces, a blank line between pages. */
export function layOut(placed: PlacedPage[]): { text: string; pages: Page[] } {
  let text = '';
  const pages = placed.map((page, index): Page => {
    if (index > 0) text += '\n\n';
    const start = text.length;
    const words: Word[] = [];
    for (const block of page.layers.flatMap((layer) => readingOrder(findLines(layer)))) {
      if (text.length > start) text += '\n\n';
      text += setBlock(block, text.length, words);
    }
    const { width, height, source } = page;
    return { start, end: text.length, width: round(width), height: round(height), source, words };
  });
  return { text, pages };
}

/** Returns the block's text, which will stand at `offset`, and adds its words to `words`. */
function setBlock(lines: Line[], offset: number, words: Word[]): string {
  const columnOf = columnGrid(lines.flatMap((line) => line.words));
  const pitch = median(lines.slice(1).map((line, index) => line.baseline - (lines[index]?.baseline ?? 0)));
  let text = '';
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    if (above) text += line.baseline - above.baseline > Math.max(1.6 * pitch, 2 * line.size) ? '\n\n' : '\n';
    const lineStart = text.length;
    for (const [position, word] of line.words.entries()) {
      const before = line.words[position - 1];
      const padding = columnOf(word) - (text.length - lineStart);
      text += ' '.repeat(!before ? padding : isColumnGap(before, word) ? Math.max(2, padding) : 1);
      words.push(wordAt(word, offset + text.length));
      text += word.text;
    }
  }
  return text;
}

function columnGrid(words: PlacedWord[]): (word: PlacedWord) => number {
  const left = words.reduce((least, word) => Math.min(least, word.left), Infinity);
  const right = words.reduce((most, word) => Math.max(most, word.right), left);
  // A little under the usual letter, so that a run of narrow letters seldom pushes the next column along.
  const letter = 0.9 * median(words.map((word) => (word.right - word.left) / word.text.length));
  const step = Math.max(letter, (right - left) / MAX_COLUMNS) || 1;
  return (word) => Math.round((word.left - left) / step);
}

function wordAt({ text, box, confidence }: PlacedWord, start: number): Word {
  const word = { start, end: start + text.length, box: roundBox(box) };
  return confidence === undefined ? word : { ...word, confidence: round(confidence) };
}

function roundBox({ x, y, width, height }: Box): Box {
  return { x: round(x), y: round(y), width: round(width), height: round(height) };
}

function round(value: number): number {
  return Math.round(value * 100) / 100 || 0;
}
