import { sum } from '../../model/collections.js';
import type { Box } from '../../model/content.js';
import { joinBoxes, mapBox, turnedFrame } from '../layout/geometry.js';
import { LEAST_AREA, LEAST_LEADING_AREA } from '../pictures.js';
import { type Drawing, shownBox } from './drawing.js';
import { gridOf, inBox } from './shapes.js';

/** Shares of the page's height, in which a picture is a letterhead or a footer. */
const [HEAD, FOOT] = [0.22, 0.85];
/** With more typed letters on it than this, a picture is stationery, or a scan that has its text already. */
const MOST_LETTERS = 40;
/** A slide's ground and frames take fewer, and a line of lettering more. */
const FEWEST_OUTLINES = 12;

const areaOf = ({ width, height }: Pick<Box, 'width' | 'height'>): number => width * height;

function pictureBoxes(drawing: Drawing): Box[] {
  return drawing.paints.filter((paint) => paint.picture).map((paint) => shownBox(paint, drawing));
}

/** The share of the page that pictures cover. */
export function pictureCover(drawing: Drawing): number {
  return sum(pictureBoxes(drawing).map(areaOf)) / areaOf(drawing);
}

/** Whether more is painted than plain boxes and a small logo, so that there may be words that are not typed. */
export function mayHoldLettering(drawing: Drawing): boolean {
  const filled = drawing.paints.filter(({ colour }) => colour === undefined);
  const outlines = drawing.paints.flatMap(({ shape }) => shape.outlines);
  return (
    sum(filled.map((paint) => areaOf(shownBox(paint, drawing)))) >= LEAST_AREA ||
    outlines.length + drawing.rules.length >= FEWEST_OUTLINES
  );
}

/** The pictures on a typed page that may hold text of their own. Turning it by `degrees` sets the page upright. */
export function insets(drawing: Drawing, degrees: number): Box[] {
  const upright = turnedFrame(drawing, degrees);
  const large = joinStrips(pictureBoxes(drawing)).filter((box) => {
    const { y, height } = mapBox(box, upright.point);
    const least = y + height / 2 < HEAD * upright.height ? LEAST_LEADING_AREA : LEAST_AREA;
    return areaOf(box) >= least && y + height > HEAD * upright.height && y < FOOT * upright.height;
  });
  if (large.length === 0) return [];
  const near = gridOf(large, (box) => box, drawing);
  const letters = new Map<Box, number>();
  for (const { origin } of drawing.glyphs)
    for (const box of near(origin)) if (inBox(box, origin)) letters.set(box, (letters.get(box) ?? 0) + 1);
  return large.filter((box) => (letters.get(box) ?? 0) <= MOST_LETTERS);
}

/** Printer drivers cut a picture into strips, and draw them one after another. */
function joinStrips(boxes: Box[]): Box[] {
  const joined: Box[] = [];
  for (const box of boxes) {
    const last = joined.at(-1);
    const isInLine = last && Math.abs(last.x - box.x) < 1 && Math.abs(last.width - box.width) < 1;
    const touches = isInLine && box.y < last.y + last.height + 1 && last.y < box.y + box.height + 1;
    joined.push(touches ? joinBoxes(joined.pop() ?? box, box) : box);
  }
  return joined;
}
