import type { Box } from '../../model/content.js';
import type { Point, Size } from '../layout/geometry.js';
import { contains, type Matrix, type Shape } from './shapes.js';

/** Nothing is painted outside any shape of the chain. */
export interface Clip {
  shape: Shape;
  outer?: Clip;
}

export interface Font {
  name: string;
  monospaced: boolean;
}

/** How a stretch of text is painted. */
export interface Lettering {
  font: Font;
  size: number;
  /** The unit vector along the baseline. */
  ahead: Point;
  /** The colours of its fill and outline, as `#rrggbb` or undefined for a pattern. Invisible text has none. */
  colours: (string | undefined)[];
  clip?: Clip;
  /** How many paints lie below it. */
  depth: number;
  /** It belongs to a note or a stamp. */
  annotated: boolean;
}

export interface Glyph {
  text: string;
  origin: Point;
  width: number;
  afterSpace: boolean;
  lettering: Lettering;
}

export interface Paint {
  shape: Shape;
  clip?: Clip;
  /** As `#rrggbb`. Pictures, gradients and patterns have none. */
  colour?: string;
  /** Nothing below shows through it, unless it is a picture with clear pixels. */
  opaque: boolean;
  picture?: Picture;
  /** How many paints lie below it. */
  depth: number;
  /** It belongs to a mark that someone made on the page. */
  annotated: boolean;
}

export interface Picture {
  /** Takes the unit square to the page. */
  matrix: Matrix;
  /** The name under which pdf.js keeps its pixels, or the pixels themselves. A stencil has neither. */
  source?: unknown;
}

/** What a page paints, in order, in points from the top left of the page as shown. */
export interface Drawing extends Size {
  glyphs: Glyph[];
  paints: Paint[];
  /** Thin, straight lines. */
  rules: Box[];
}

export function isInside(clip: Clip | undefined, point: Point): boolean {
  for (let link = clip; link; link = link.outer) if (!contains(link.shape, point)) return false;
  return true;
}

export function reaches(paint: Paint, point: Point): boolean {
  return contains(paint.shape, point) && isInside(paint.clip, point);
}

/**
 * A point over the middle of a glyph, `height` font sizes above its baseline. Code that runs for each glyph takes
 * points apart by index, since destructuring an array is many times slower until V8 has optimised the function.
 */
export function pointOn({ origin, width, lettering }: Glyph, height: number): Point {
  const { ahead } = lettering;
  const up = height * lettering.size;
  return [
    origin[0] + (ahead[0] * width) / 2 + ahead[1] * up,
    origin[1] + (ahead[1] * width) / 2 - ahead[0] * up,
  ];
}

/** The part of a paint's box that its clips and the page leave. */
export function shownBox({ shape, clip }: Paint, page: Size): Box {
  let [left, top, right, bottom] = [0, 0, page.width, page.height];
  for (let link: Clip | undefined = { shape, outer: clip }; link; link = link.outer) {
    const { x, y, width, height } = link.shape.box;
    [left, top] = [Math.max(left, x), Math.max(top, y)];
    [right, bottom] = [Math.min(right, x + width), Math.min(bottom, y + height)];
  }
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}
