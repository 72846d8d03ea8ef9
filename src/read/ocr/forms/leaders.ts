import type { Box } from '../../../model/content.js';
import { median } from '../../../model/statistics.js';

/** What a leader's last mark would be, if it belonged to the figure that it runs up to. */
export type Lead = 'point' | 'minus';

/** What stands between two leaders. */
export interface Stretch {
  shapes: Box[];
  lead?: Lead;
}

const FEWEST_MARKS = 4;
/** A shorter run of marks may be text, as in a week's `-T-----`. */
const FEWEST_DASHES = 8;
// In the height of the row's letters.
const THICKEST_MARK = 0.33;
const SHORTEST = 0.8;
const OFF_LEVEL = 0.12;
const WIDEST_GAP = 1.5;
/** Less than a space. */
const TOUCHING = 0.4;

const gapBetween = (a: Box, b: Box): number => b.x - a.x - a.width;
const levelOf = (box: Box): number => box.y + box.height / 2;

/**
 * Cuts the dots or dashes that lead the eye to a figure out of a row's shapes, which run from left to right.
 * The network makes letters of them, and then misreads the figure.
 */
export function splitAtLeaders(shapes: Box[], height: number): Stretch[] {
  const stretches: Stretch[] = [{ shapes: [] }];
  let right = -Infinity;
  for (let at = 0; at < shapes.length; ) {
    const first = shapes[at] as Box;
    // Marks over or under a letter are part of a rule, or of the letter.
    const leader = first.x >= right ? leaderFrom(shapes, at, height) : [];
    if (!isLeader(leader, height)) {
      stretches.at(-1)?.shapes.push(first);
      right = Math.max(right, first.x + first.width);
      at++;
    } else {
      at += leader.length;
      stretches.push({ shapes: [], lead: leadOf(leader.at(-1) as Box, shapes[at], height) });
    }
  }
  return stretches;
}

function isLeader(marks: Box[], height: number): boolean {
  if (marks.length < FEWEST_MARKS) return false;
  const areDashes = median(marks.map((mark) => mark.width / mark.height)) > 1.5;
  const length = gapBetween(marks[0] as Box, marks.at(-1) as Box);
  return length >= SHORTEST * height && (!areDashes || marks.length >= FEWEST_DASHES);
}

function leaderFrom(shapes: Box[], start: number, height: number): Box[] {
  const marks: Box[] = [];
  let next = shapes[start];
  for (; next && next.height <= THICKEST_MARK * height; next = shapes[start + marks.length]) {
    const last = marks.at(-1);
    if (last && Math.abs(levelOf(next) - levelOf(last)) > OFF_LEVEL * height) break;
    if (last && gapBetween(last, next) > WIDEST_GAP * height) break;
    marks.push(next);
  }
  if (marks.length < FEWEST_MARKS) return marks;
  const gaps = marks.slice(1).map((mark, at) => gapBetween(marks[at] as Box, mark));
  // A last mark that is out of step is the figure's own, as in `..... .50`.
  const isOwn = Math.abs((gaps.at(-1) as number) - median(gaps)) > 0.2 * height;
  return isOwn && next && gapBetween(marks.at(-1) as Box, next) < TOUCHING * height
    ? marks.slice(0, -1)
    : marks;
}

function leadOf(last: Box, next: Box | undefined, height: number): Lead | undefined {
  if (!next || next.height <= THICKEST_MARK * height || gapBetween(last, next) >= TOUCHING * height)
    return undefined;
  return next.y + next.height - levelOf(last) < 0.2 * height ? 'point' : 'minus';
}
