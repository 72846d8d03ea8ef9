import type { Box } from '../../model/content.js';
import type { Point } from '../layout/geometry.js';
import { grow } from '../ocr/raster.js';
import { type Drawing, type Glyph, pointOn } from './drawing.js';
import { gapBetween } from './runs.js';
import { gridOf } from './shapes.js';

// In font sizes.
const [LOWEST, HIGHEST] = [0.18, 0.5];
const OVERHANG = 0.7;
const WIDEST_SPACE = 1.5;
/** In points. */
const THICKNESS = 6;

/**
 * The text that a line strikes through. Such a line starts and ends with the text, unlike a form's
 * rule that badly placed typing happens to sit on.
 */
export function struckGlyphs(glyphs: Glyph[], drawing: Drawing): Set<Glyph> {
  if (drawing.rules.length === 0) return new Set();
  const rulesNear = gridOf(drawing.rules, (box) => grow(box, THICKNESS), drawing);
  const crossed = new Map<Box, Glyph[]>();
  for (const glyph of glyphs) {
    const middle = pointOn(glyph, (LOWEST + HIGHEST) / 2);
    for (const rule of rulesNear(middle)) {
      if (
        isNear(rule, middle, glyph.lettering.size) &&
        crosses(rule, glyph) &&
        !crossed.get(rule)?.push(glyph)
      )
        crossed.set(rule, [glyph]);
    }
  }
  return new Set([...crossed].flatMap(([rule, text]) => (fits(rule, text) ? text : [])));
}

function isNear({ x, y, width, height }: Box, point: Point, size: number): boolean {
  return (
    Math.abs(y + height / 2 - point[1]) < (height + size) / 2 &&
    Math.abs(x + width / 2 - point[0]) < (width + size) / 2
  );
}

/** Where a rule starts and ends along a glyph's baseline, from the glyph's origin, and how far above it lies. */
function placeOf(rule: Box, { origin, lettering }: Glyph): { from: number; to: number; height: number } {
  const [dx, dy] = lettering.ahead;
  const [x, y] = [rule.x + rule.width / 2 - origin[0], rule.y + rule.height / 2 - origin[1]];
  const [middle, length] = [x * dx + y * dy, Math.abs(rule.width * dx) + Math.abs(rule.height * dy)];
  return { from: middle - length / 2, to: middle + length / 2, height: x * dy - y * dx };
}

function crosses(rule: Box, glyph: Glyph): boolean {
  const { size, colours } = glyph.lettering;
  const { from, to, height } = placeOf(rule, glyph);
  const isAlong = to - from > Math.max(0.4 * size, 0.9 * Math.max(rule.width, rule.height));
  const isThrough = height >= LOWEST * size && height <= HIGHEST * size;
  return isThrough && isAlong && colours.length > 0 && from <= glyph.width / 2 && to >= glyph.width / 2;
}

function fits(rule: Box, text: Glyph[]): boolean {
  const [first, last] = [text[0], text.at(-1)];
  if (!first || !last || !text.some((glyph) => /[\p{L}\d]/u.test(glyph.text))) return false;
  const reach = OVERHANG * first.lettering.size;
  const isUnbroken = text.every(
    (glyph, at) => at === 0 || (gapBetween(text[at - 1] ?? glyph, glyph) ?? Infinity) < WIDEST_SPACE,
  );
  return isUnbroken && placeOf(rule, first).from > -reach && placeOf(rule, last).to < last.width + reach;
}
