import type { Box } from '../../../model/content.js';
import { median } from '../../../model/statistics.js';
import { joinBoxes } from '../../layout/geometry.js';
import type { PlacedWord } from '../../layout/placed.js';
import { TOSS_UP } from './agreement.js';
import { type Comb, wordsOfComb } from './combs.js';
import type { Course, Piece } from './course.js';
import type { ReadWord } from './decode.js';
import type { Lead } from './leaders.js';
import { STEP } from './network.js';
import type { Strip } from './strip.js';

const CAPITAL_HEIGHT = 0.72;
// In the height of capitals.
const SPACE = 0.3;
const SPACE_OVER_USUAL = 0.17;
/** These have wide gaps beside them in a typewriter's print, with no space meant. */
const NARROW = /[.,:;'’!|()[\]/"1IJijl-]/;
/** A space beside a currency's sign is often thin. */
const SIGN = /[€£$]/;
const THIN_SPACE_OVER_USUAL = 0.1;
/** Three figures in a row are as likely a table's. */
const FEWEST_BOXED_FIGURES = 4;
/** `.....50` may be 50 or .50, and `-----5.00` may be negative. */
const OPEN_TO_LEAD: Record<Lead, RegExp> = { point: /^\d\d$/, minus: /^[€£$]?\d/ };
/** More shapes to a character than this are the dots of a tint, among which points and commas are lost. */
const MOST_SHAPES = 12;

interface Located {
  text: string;
  confidence: number;
  /** Where each character was read, across the page. */
  xs: number[];
}

/** Puts a line's words back on the page, each in the box of the shapes that it was read from. */
export function placeWords(read: ReadWord[], { pieces, height }: Course, strip: Strip): PlacedWord[] {
  const located = read.map(({ text, confidence, steps }) => ({
    text,
    confidence,
    xs: steps.map((step) => strip.xs[step * STEP + 1] as number),
  }));
  const [first, last] = [pieces[0] as Piece, pieces.at(-1) as Piece];
  const baseline = (first.level + first.slope * first.left + last.level + last.slope * last.right) / 2;
  return pieces.flatMap((piece, index) => {
    const from = ((pieces[index - 1]?.right ?? -Infinity) + piece.left) / 2;
    const to = (piece.right + (pieces[index + 1]?.left ?? Infinity)) / 2;
    const within = located.flatMap((word) => partWithin(word, from, to));
    const gaps = gapsOf(piece, height);
    const words = piece.comb ? regrouped(within, piece.comb) : within.flatMap((word) => splitAt(word, gaps));
    const isTinted = piece.shapes.length > MOST_SHAPES * words.flatMap(({ xs }) => xs).length;
    const boxes = boxesOf(words, piece, height);
    return words
      .map(({ text, confidence }, at) => {
        const box = boxes[at] as Box;
        const size = height / CAPITAL_HEIGHT;
        const isOpen = at === 0 && piece.lead && OPEN_TO_LEAD[piece.lead].test(text);
        // An empty box is one space however wide it is, and no gap between columns.
        const next = piece.comb && boxes[at + 1];
        return {
          text: withWholeQuotes(text),
          left: box.x,
          right: Math.max(box.x + box.width, next ? next.x - SPACE * height : 0),
          baseline,
          size,
          box,
          confidence: isOpen || isTinted ? Math.min(confidence, TOSS_UP) : confidence,
        };
      })
      .filter(({ text }) => /[^|_]/.test(text));
  });
}

/** No word runs across a gap that was closed up. */
function partWithin(word: Located, from: number, to: number): Located[] {
  const isWithin = (x: number): boolean => x >= from && x < to;
  const text = [...word.text].filter((_, at) => isWithin(word.xs[at] ?? NaN)).join('');
  return text ? [{ ...word, text, xs: word.xs.filter(isWithin) }] : [];
}

/** In a comb the boxes say where the spaces are, whatever the network made of them. */
function regrouped(words: Located[], comb: Comb): Located[] {
  const isName = /^\p{Lu}+$/u.test(words.map(({ text }) => text).join(''));
  const groups =
    isName || comb.cells.length >= FEWEST_BOXED_FIGURES
      ? wordsOfComb(comb)
      : comb.cells.map((cell) => [cell]);
  const boxes = groups.map((cells) => cells.reduce(joinBoxes));
  const cuts = boxes.slice(1).map((box, at) => (box.x + (boxes[at] as Box).x + (boxes[at] as Box).width) / 2);
  return boxes.flatMap((_, at) => {
    const parts = words.flatMap((word) => partWithin(word, cuts[at - 1] ?? -Infinity, cuts[at] ?? Infinity));
    if (parts.length === 0) return [];
    return {
      text: parts.map(({ text }) => text).join(''),
      confidence: Math.min(...parts.map(({ confidence }) => confidence)),
      xs: parts.flatMap(({ xs }) => xs),
    };
  });
}

interface Gap {
  middle: number;
  /** In the height of capitals. */
  width: number;
  /** How much wider it is than the usual gap between letters. */
  excess: number;
}

function gapsOf({ shapes, left }: Piece, height: number): Gap[] {
  let right = left;
  const gaps = shapes.flatMap((shape) => {
    const gap = { width: (shape.x - right) / height, middle: (shape.x + right) / 2 };
    right = Math.max(right, shape.x + shape.width);
    return gap.width > 0 ? [gap] : [];
  });
  const usual = median(gaps.map(({ width }) => width));
  return gaps
    .map((gap) => ({ ...gap, excess: gap.width - usual }))
    .filter(({ excess }) => excess >= THIN_SPACE_OVER_USUAL);
}

function isSpace({ width, excess }: Gap, between: string): boolean {
  if (NARROW.test(between)) return false;
  return SIGN.test(between) || (width >= SPACE && excess >= SPACE_OVER_USUAL);
}

/** The network often runs over a narrow space beside a figure or a sign. */
function splitAt(word: Located, gaps: Gap[]): Located[] {
  const { text, xs } = word;
  for (let at = 1; at < xs.length; at++) {
    const between = gaps.filter(
      ({ middle }) => middle > (xs[at - 1] as number) && middle < (xs[at] as number),
    );
    if (!between.some((gap) => isSpace(gap, text.slice(at - 1, at + 1)))) continue;
    const rest = { ...word, text: text.slice(at), xs: xs.slice(at) };
    return [{ ...word, text: text.slice(0, at), xs: xs.slice(0, at) }, ...splitAt(rest, gaps)];
  }
  return [word];
}

/** A double quotation mark is often read as its two strokes, or as itself and one of them. */
const withWholeQuotes = (text: string): string => text.replace(/[‘“]{2,}/g, '“').replace(/[’”]{2,}/g, '”');

function boxesOf(words: Located[], piece: Piece, height: number): Box[] {
  const cuts = words
    .slice(1)
    .map((word, at) => cutBetween(words[at]?.xs.at(-1) ?? 0, word.xs[0] ?? 0, piece));
  return words.map((word, at) => {
    const [from, to] = [cuts[at - 1] ?? piece.left, cuts[at] ?? piece.right];
    const parts = piece.shapes.flatMap((shape) => {
      const [left, right] = [Math.max(shape.x, from), Math.min(shape.x + shape.width, to)];
      return right > left ? [{ ...shape, x: left, width: right - left }] : [];
    });
    const x = word.xs[0] ?? from;
    return parts.length > 0
      ? parts.reduce(joinBoxes)
      : { x, y: piece.level + piece.slope * x - height, width: 1, height };
  });
}

/** In the widest gap between two characters. The network tells where each is only roughly. */
function cutBetween(before: number, after: number, { shapes, left }: Piece): number {
  let [cut, widest, right] = [(before + after) / 2, 0, left];
  for (const shape of shapes) {
    if (right > after) break;
    if (shape.x > before && shape.x - right > widest)
      [cut, widest] = [(right + shape.x) / 2, shape.x - right];
    right = Math.max(right, shape.x + shape.width);
  }
  return cut;
}
