import type Tesseract from 'tesseract.js';
import { groupBy } from '../../../model/collections.js';
import type { Box } from '../../../model/content.js';
import { quantile } from '../../../model/statistics.js';
import { bottomOf, joinBoxes, middleOf, rightOf } from '../../layout/geometry.js';
import type { PlacedWord } from '../../layout/placed.js';
import type { Lead } from '../forms/leaders.js';
import { doubted, textOf, weakest } from './figures.js';
import type { Phrase } from './phrases.js';
import type { Slot, Strip } from './strip.js';

const CAPITAL_HEIGHT = 0.72;
// How far Tesseract's edges of a word may be out, in a strip's pixels.
const START_ERROR = 7;
const END_ERROR = 30;
// In the height of capitals.
const SPACE = 0.3;
const LARGEST_STOP = 0.45;
/** Three figures in a row are as likely a table's. */
const FEWEST_BOXED_FIGURES = 4;
/** `.....50` may be 50 or .50, and `-----5.00` may be negative. */
const OPEN_TO_LEAD: Record<Lead, RegExp> = { point: /^\d\d$/, minus: /^[€£$]?\d/ };
/** More shapes to a character than this are the dots of a tint, among which points and commas are lost. */
const MOST_SHAPES = 12;

/** Puts the words that were read on a strip back on the page, by the phrase that each came from. */
export function placeWords(lines: Tesseract.Line[], strip: Strip): Map<Phrase, PlacedWord[]> {
  const { band, slots } = strip;
  const found = lines.flatMap((line) => {
    const words = line.words.flatMap((word, at) => {
      if (!/[^\s|_]/.test(word.text)) return [];
      const slot = slotAt(word.bbox.x0 + START_ERROR, slots);
      return { word, phrase: slot.phrase, box: boxOnPage(extentOf(word, line.words[at + 1]), slot, strip) };
    });
    const feet = band.isOneLine
      ? band.shapes.filter(({ height }) => height > band.height / 2)
      : words.map(({ box }) => box);
    const baseline = quantile(feet.map(bottomOf), 0.4);
    const size = band.height / CAPITAL_HEIGHT;
    return words.map(({ word: { text, confidence }, phrase, box }) => ({
      phrase,
      word: {
        text: tidy(text),
        left: box.x,
        right: rightOf(box),
        baseline,
        size,
        box,
        confidence: confidence / 100,
      },
    }));
  });
  return new Map(
    [...groupBy(found, ({ phrase }) => phrase)].map(([phrase, own]) => {
      const words = withoutInventedStop(
        own.map(({ word }) => word),
        phrase,
        band.height,
      );
      return [phrase, withDoubts(phrase.cells ? unboxed(words, phrase, band.height) : words, phrase)];
    }),
  );
}

function slotAt(x: number, slots: Slot[]): Slot {
  const distance = ({ from, to }: Slot): number => Math.max(from - x, x - to);
  return slots.reduce((best, slot) => (distance(slot) < distance(best) ? slot : best));
}

/** Where a word ends is unreliable: it may stop a letter short, and a line's first word may take in the whole line. */
function extentOf({ bbox }: Tesseract.Word, next?: Tesseract.Word): Tesseract.Bbox {
  const x1 = Math.min(bbox.x1 + END_ERROR, (next?.bbox.x0 ?? Infinity) - START_ERROR);
  return { ...bbox, x0: bbox.x0 - START_ERROR, x1 };
}

/** Tesseract's boxes are rough, so a word gets the box of the shapes that stand there. */
function boxOnPage(bbox: Tesseract.Bbox, { phrase, from, to }: Slot, strip: Strip): Box {
  const { box } = phrase;
  const xOf = (x: number): number => box.x + box.width * Math.min(Math.max((x - from) / (to - from), 0), 1);
  const yOf = (y: number): number => strip.top + (y * strip.height) / strip.raster.height;
  const [left, right] = [xOf(bbox.x0), xOf(bbox.x1)];
  const [top, bottom] = strip.band.isOneLine ? [box.y, bottomOf(box)] : [yOf(bbox.y0), yOf(bbox.y1)];
  const shapes = phrase.shapes.filter((shape) => {
    const [x, y] = [middleOf(shape), shape.y + shape.height / 2];
    return x >= left && x <= right && y >= top && y <= bottom;
  });
  const rough = { x: left, y: top, width: Math.max(1, right - left), height: bottom - top };
  return shapes.length > 0 ? shapes.reduce(joinBoxes) : rough;
}

/** Ligatures become their letters, and a double quotation mark that was read as its strokes becomes one. */
function tidy(text: string): string {
  return text
    .trim()
    .replaceAll('ﬁ', 'fi')
    .replaceAll('ﬂ', 'fl')
    .replace(/[‘“]{2,}/g, '“')
    .replace(/[’”]{2,}/g, '”');
}

/** Tesseract expects a sentence to end in a full stop, and may read one where the page has no mark. */
function withoutInventedStop(words: PlacedWord[], { shapes }: Phrase, height: number): PlacedWord[] {
  const last = words.at(-1);
  if (!last || !/\p{L}\.$/u.test(last.text)) return words;
  const hasMark = shapes.slice(-2).some((shape) => shape.height < LARGEST_STOP * height);
  return hasMark ? words : words.with(-1, { ...last, text: last.text.slice(0, -1) });
}

/** Among boxed characters the boxes say where the spaces are, whatever Tesseract made of them. */
function unboxed(words: PlacedWord[], { box, cells = [], field = [] }: Phrase, height: number): PlacedWord[] {
  const whole = { ...(words[0] as PlacedWord), text: textOf(words), confidence: weakest(words) };
  if (field.length < FEWEST_BOXED_FIGURES && /^\d+$/.test(whole.text) && whole.text.length === cells.length) {
    return cells.map((cell, at) => ({
      ...whole,
      text: whole.text.charAt(at),
      left: cell.x,
      right: rightOf(cell),
      box: cell,
    }));
  }
  // An empty box is one space however wide it is, and no gap between columns.
  const next = field.find(({ x }) => x > rightOf(box));
  return [{ ...whole, left: box.x, right: next ? next.x - SPACE * height : rightOf(box), box }];
}

function withDoubts(words: PlacedWord[], { shapes, lead }: Phrase): PlacedWord[] {
  const isTinted = shapes.length > MOST_SHAPES * textOf(words).length;
  return words.map((word, at) =>
    isTinted || (at === 0 && lead && OPEN_TO_LEAD[lead].test(word.text)) ? doubted(word) : word,
  );
}
