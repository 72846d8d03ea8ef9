import type { Point } from '../layout/geometry.js';
import type { Glyph } from './drawing.js';

/** Text that the PDF draws in one go, in points from the top left of the page as shown. */
export interface Run {
  text: string;
  /** Where its baseline starts. */
  origin: Point;
  /** The angle of the baseline, clockwise. */
  degrees: number;
  width: number;
  size: number;
  monospaced: boolean;
  /** The file draws a space just before it. */
  afterSpace: boolean;
}

// In font sizes.
const KERNING = 0.03;
const NARROWEST_SPACE = 0.102;
const WIDEST_SPACE = 0.6;
const STEP_BACK = -0.2;
const OFF_BASELINE = 0.25;

/** Ligatures, presentation forms and odd spaces, which stand for plainer characters. */
const VARIANTS = /[\u00a0\u00b5\u037e\u2000-\u200a\u202f\u2126\ufb00-\ufdff\ufe70-\ufefc]+/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc](?:[ \u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc]*[\u0590-\u065f\u066e-\u06d5\ufb1d-\ufefc])?/g;

/** Joins glyphs that follow one another on a baseline. */
export function runsOf(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  let last: Glyph | undefined;
  for (const glyph of glyphs) {
    const run = runs.at(-1);
    if (run && /^\p{Mn}/u.test(glyph.text)) {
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
      run.width = offset(run.origin, glyph)[0] + glyph.width;
    } else {
      const { text, origin, width } = glyph;
      const degrees = (Math.atan2(ahead[1], ahead[0]) * 180) / Math.PI;
      runs.push({ text, origin, degrees, width, size, monospaced: font.monospaced, afterSpace: isSpaced });
    }
    last = glyph;
  }
  return runs.map((run) => ({ ...run, text: asTyped(run.text) }));
}

/** How far a glyph starts from a point, along its baseline and square to it. */
function offset(from: Point, { origin, lettering }: Glyph): Point {
  const [x, y, [dx, dy]] = [origin[0] - from[0], origin[1] - from[1], lettering.ahead];
  return [x * dx + y * dy, y * dx - x * dy];
}

/** In font sizes, or undefined if they are not on one baseline. */
export function gapBetween(before: Glyph, glyph: Glyph): number | undefined {
  const [{ size, ahead }, { ahead: other }] = [before.lettering, glyph.lettering];
  const [along, across] = offset(before.origin, glyph);
  const isParallel = ahead[0] * other[0] + ahead[1] * other[1] > 0.99;
  return isParallel && Math.abs(across) <= OFF_BASELINE * size ? (along - before.width) / size : undefined;
}

/** A page draws Hebrew and Arabic from the left, like all else. */
function asTyped(text: string): string {
  return text
    .replace(RIGHT_TO_LEFT, (drawn) => [...drawn].reverse().join(''))
    .replace(VARIANTS, (variant) => variant.normalize('NFKC'));
}

export function wordsOf(glyphs: Glyph[]): Glyph[][] {
  const words: Glyph[][] = [];
  for (const [at, glyph] of glyphs.entries()) {
    const before = glyphs[at - 1];
    const gap = before && !glyph.afterSpace ? gapBetween(before, glyph) : undefined;
    if (gap !== undefined && Math.abs(gap) < -STEP_BACK) words.at(-1)?.push(glyph);
    else words.push([glyph]);
  }
  return words;
}
