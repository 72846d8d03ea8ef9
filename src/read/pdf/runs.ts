import type { Point } from '../layout/geometry.js';
import type { Font, Glyph } from './drawing.js';

/** Text that the PDF draws in one go, in points from the top left of the page as shown. */
export interface Run {
  text: string;
  /** Where its baseline starts. */
  origin: Point;
  /** The angle of the baseline, clockwise. */
  degrees: number;
  width: number;
  size: number;
  /** A form field's value has none. */
  font?: Font;
  /** The file draws a space just before it. */
  afterSpace: boolean;
}

// In font sizes.
const KERNING = 0.03;
const NARROWEST_SPACE = 0.102;
const WIDEST_SPACE = 0.6;
const STEP_BACK = -0.2;
const OFF_BASELINE = 0.25;

const FIRST_MARK = '\u0300';
/** Ligatures, presentation forms and odd spaces, which stand for plainer characters. */
const VARIANTS = /[\u00a0\u00b5\u037e\u2000-\u200a\u202f\u2126\ufb00-\ufdff\ufe70-\ufefc]+/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc](?:[ \u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc]*[\u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc])?/g;

/** Joins glyphs that follow one another on a baseline. */
export function runsOf(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  let last: Glyph | undefined;
  let run: Run | undefined;
  for (const glyph of glyphs) {
    if (run && glyph.text >= FIRST_MARK && /^\p{Mn}/u.test(glyph.text)) {
      run.text += glyph.text;
      continue;
    }
    const { size, ahead, font } = glyph.lettering;
    const gap = last && gapBetween(last, glyph);
    const isSpaced = gap !== undefined && gap > (glyph.afterSpace ? KERNING : NARROWEST_SPACE);
    const follows = gap !== undefined && gap >= STEP_BACK && gap <= WIDEST_SPACE;
    if (
      run &&
      follows &&
      font.name === last?.lettering.font.name &&
      Math.abs(size - run.size) < 0.01 * size
    ) {
      run.text += isSpaced ? ` ${glyph.text}` : glyph.text;
      run.width = along(run.origin, glyph) + glyph.width;
    } else {
      const { text, origin, width } = glyph;
      const degrees = (Math.atan2(ahead[1], ahead[0]) * 180) / Math.PI;
      run = { text, origin, degrees, width, size, font, afterSpace: isSpaced };
      runs.push(run);
    }
    last = glyph;
  }
  for (const run of runs) run.text = asTyped(run.text);
  return runs;
}

/** Joins the runs that follow one another without a gap wider than a space, as where the font changes within a word. */
export function phrasesOf(runs: Run[]): Run[][] {
  const phrases: Run[][] = [];
  let end: Point | undefined;
  for (const run of runs) {
    const [x, y] = run.origin;
    if (end && Math.hypot(x - end[0], y - end[1]) <= WIDEST_SPACE * run.size) phrases.at(-1)?.push(run);
    else phrases.push([run]);
    const angle = (run.degrees * Math.PI) / 180;
    end = [x + run.width * Math.cos(angle), y + run.width * Math.sin(angle)];
  }
  return phrases;
}

/** How far a glyph starts from a point, along its baseline. */
function along(from: Point, { origin, lettering: { ahead } }: Glyph): number {
  return (origin[0] - from[0]) * ahead[0] + (origin[1] - from[1]) * ahead[1];
}

/** The same, square to its baseline. */
function across(from: Point, { origin, lettering: { ahead } }: Glyph): number {
  return (origin[1] - from[1]) * ahead[0] - (origin[0] - from[0]) * ahead[1];
}

/** In font sizes, or undefined if they are not on one baseline. */
export function gapBetween(
  { origin, width, lettering: { size, ahead } }: Glyph,
  glyph: Glyph,
): number | undefined {
  const other = glyph.lettering.ahead;
  const isParallel = ahead[0] * other[0] + ahead[1] * other[1] > 0.99;
  const isLevel = isParallel && Math.abs(across(origin, glyph)) <= OFF_BASELINE * size;
  return isLevel ? (along(origin, glyph) - width) / size : undefined;
}

/** A page draws Hebrew and Arabic from the left, like all else. */
function asTyped(text: string): string {
  return text
    .replace(RIGHT_TO_LEFT, (drawn) => [...drawn].reverse().join(''))
    .replace(VARIANTS, (variant) => variant.normalize('NFKC'));
}

export function wordsOf(glyphs: Glyph[]): Glyph[][] {
  const words: Glyph[][] = [];
  let before: Glyph | undefined;
  for (const glyph of glyphs) {
    const gap = before && !glyph.afterSpace ? gapBetween(before, glyph) : undefined;
    if (gap !== undefined && Math.abs(gap) < -STEP_BACK) words.at(-1)?.push(glyph);
    else words.push([glyph]);
    before = glyph;
  }
  return words;
}
