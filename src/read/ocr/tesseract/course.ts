import type { Box } from '../../../model/content.js';
import { median, quantile } from '../../../model/statistics.js';
import { bottomOf, middleOf, rightOf } from '../../layout/geometry.js';
import { type Comb, findCombs } from './combs.js';
import { type Lead, type Stretch, splitAtLeaders } from './leaders.js';
import type { Row } from './rows.js';

/** A stretch of a row with no wide gap in it, or one field of a form's boxes. */
export interface Piece {
  shapes: Box[];
  left: number;
  right: number;
  /** Its baseline is at `level + slope * x`. */
  level: number;
  slope: number;
  comb?: Comb;
  /** Set if a leader runs right up to it. */
  lead?: Lead;
}

/** A row, ready to be cut out of its page. */
export interface Course {
  pieces: Piece[];
  /** Of its capitals and tall letters above the baseline, in the page's pixels. */
  height: number;
  /** Of its usual letter. */
  letterWidth: number;
}

// In the height of the row's letters.
const WIDE_GAP = 1.5;
const WHOLE_LETTER = 0.55;
/** So many letters on one baseline may set their piece's apart from the row's. */
const FEWEST_AGREEING = 3;
/** More marks than this with no letter among them are a dotted line. */
const MOST_LONE_MARKS = 8;

export function courseOf({ letters, marks }: Row): Course {
  const rough = quantile(
    letters.map(({ height }) => height),
    0.75,
  );
  // Parts of broken letters do not show the baseline.
  const isLetter = new Set(letters.filter(({ height }) => height >= WHOLE_LETTER * rough));
  const groups = splitAtLeaders(
    [...letters, ...marks].sort((a, b) => a.x - b.x),
    rough,
  )
    .flatMap((stretch) => groupsOf(stretch, rough))
    .filter(({ shapes }) => shapes.some((shape) => isLetter.has(shape)) || isPunctuation(shapes, rough));
  const whole = baselineOf([...isLetter], rough, 0);
  const heights: number[] = [];
  const pieces = groups.map(({ shapes, comb, lead }) => {
    const own = shapes.filter((shape) => isLetter.has(shape));
    const local = baselineOf(own, rough, whole.slope);
    const { level, slope } = local.agreeing >= Math.max(FEWEST_AGREEING, 0.55 * own.length) ? local : whole;
    heights.push(...own.map((letter) => level + slope * middleOf(letter) - letter.y));
    const right = shapes.reduce((most, { x, width }) => Math.max(most, x + width), 0);
    return { shapes, left: shapes[0]?.x ?? 0, right, level, slope, comb, lead };
  });
  const letterWidth = median([...isLetter].map(({ width }) => width));
  return { pieces, height: Math.max(capitalOf(heights), 0.6 * rough), letterWidth };
}

/** A word in small letters may have only one capital to go by, and a logo or a bracket is no guide. */
function capitalOf(heights: number[]): number {
  const tallest = 1.65 * median(heights);
  const likely = heights.filter((height) => height <= tallest).sort((a, b) => b - a);
  const high = likely[Math.floor(likely.length / 14)] ?? 0;
  return median(likely.filter((height) => height >= 0.88 * high));
}

type Group = Pick<Piece, 'shapes' | 'comb' | 'lead'>;

/** Split at wide gaps, and around each comb. */
function groupsOf({ shapes, lead }: Stretch, height: number): Group[] {
  const combs = findCombs(shapes, height);
  const groups: Group[] = [];
  let right = -Infinity;
  for (const shape of shapes) {
    const comb = combs.find(
      ({ cells }) => shape.x >= (cells[0] as Box).x && shape.x < rightOf(cells.at(-1) as Box),
    );
    if (comb !== groups.at(-1)?.comb || (!comb && shape.x - right > WIDE_GAP * height))
      groups.push({ shapes: [], comb, lead: groups.length === 0 ? lead : undefined });
    groups.at(-1)?.shapes.push(shape);
    right = Math.max(right, shape.x + shape.width);
  }
  return groups;
}

/** Away from letters, a dash or a colon counts and a speck does not. */
function isPunctuation(marks: Box[], height: number): boolean {
  const solid = marks.filter((mark) => Math.min(mark.width, mark.height) >= 0.08 * height);
  if (marks.length > MOST_LONE_MARKS) return false;
  return solid.length >= 2 || solid.some((mark) => mark.width > 0.25 * height);
}

/** Through the feet of most letters. Too few to show a slope take the one that is given. */
function baselineOf(
  letters: Box[],
  height: number,
  given: number,
): { level: number; slope: number; agreeing: number } {
  const half = Math.ceil(letters.length / 2);
  const slopes = letters.slice(half).flatMap((far, index) => {
    const near = letters[index] as Box;
    const run = middleOf(far) - middleOf(near);
    return run > 2 * height ? [(bottomOf(far) - bottomOf(near)) / run] : [];
  });
  const levelsAt = (slope: number): number[] =>
    letters.map((letter) => bottomOf(letter) - slope * middleOf(letter));
  const fits = [given, ...(slopes.length >= 4 ? [median(slopes)] : [])].map((slope) => {
    const levels = levelsAt(slope);
    const level = quantile(levels, 0.4);
    const misses = levels.reduce((total, own) => total + Math.min(Math.abs(own - level), 0.15 * height), 0);
    const agreeing = levels.filter((own) => Math.abs(own - level) < 0.1 * height).length;
    return { level, slope, misses, agreeing };
  });
  return fits.reduce((best, fit) => (fit.misses < best.misses ? fit : best));
}
