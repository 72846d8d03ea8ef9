import type { Box } from '../../model/content.js';
import type { Point } from '../layout/geometry.js';

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function matrixOf(values: ArrayLike<number> | null | undefined): Matrix {
  if (!values) return IDENTITY;
  return [values[0] ?? 1, values[1] ?? 0, values[2] ?? 0, values[3] ?? 1, values[4] ?? 0, values[5] ?? 0];
}

/** `inner` is applied first. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = outer;
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + e,
    b * inner[4] + d * inner[5] + f,
  ];
}

export function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

export function apply(matrix: Matrix, x: number, y: number): Point {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}

/** An area of the page as shown: what some outlines enclose, or what a pen leaves along them. */
export interface Shape {
  box: Box;
  outlines: Point[][];
  evenOdd?: boolean;
  penWidth?: number;
}

export function shapeOf(outlines: Point[][], style: Pick<Shape, 'evenOdd' | 'penWidth'> = {}): Shape {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const outline of outlines) {
    for (const { 0: x, 1: y } of outline) {
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
  }
  const pen = style.penWidth ?? 0;
  const box = { x: left - pen / 2, y: top - pen / 2, width: right - left + pen, height: bottom - top + pen };
  return { box, outlines, ...style };
}

export function rectangle(matrix: Matrix, corners: ArrayLike<number> = [0, 0, 1, 1]): Shape {
  const [left = 0, bottom = 0, right = 0, top = 0] = Array.from(corners);
  return shapeOf([
    [
      apply(matrix, left, bottom),
      apply(matrix, right, bottom),
      apply(matrix, right, top),
      apply(matrix, left, top),
    ],
  ]);
}

/** The codes in a path as pdf.js gives it, each followed by its points. */
const [MOVE, LINE, CUBIC, QUADRATIC] = [0, 1, 2, 3];

/** A path as polygons. A curve becomes two sides, which is near enough to tell what it covers. */
export function outlinesOf(path: ArrayLike<number>, matrix: Matrix): Point[][] {
  const outlines: Point[][] = [];
  let at = 0;
  const next = (): Point => apply(matrix, path[at++] ?? 0, path[at++] ?? 0);
  while (at < path.length) {
    const code = path[at++];
    if (code === MOVE || outlines.length === 0) outlines.push([]);
    const outline = outlines.at(-1) ?? [];
    if (code === MOVE || code === LINE) outline.push(next());
    else if (code === CUBIC || code === QUADRATIC) {
      const first = next();
      const [start, second, end] = [outline.at(-1) ?? first, code === CUBIC ? next() : first, next()];
      const middle = (axis: 0 | 1): number =>
        (start[axis] + 3 * (first[axis] + second[axis]) + end[axis]) / 8;
      outline.push([middle(0), middle(1)], end);
    } else if (outline[0]) outline.push(outline[0]);
  }
  return outlines;
}

export function inBox({ x, y, width, height }: Box, point: Point): boolean {
  return point[0] >= x && point[0] <= x + width && point[1] >= y && point[1] <= y + height;
}

export function contains({ box, outlines, evenOdd, penWidth }: Shape, point: Point): boolean {
  if (!inBox(box, point)) return false;
  if (penWidth !== undefined) return outlines.some((outline) => passesWithin(outline, point, penWidth / 2));
  const { 0: x, 1: y } = point;
  let winding = 0;
  for (const outline of outlines) {
    let from = outline.at(-1) ?? point;
    for (const to of outline) {
      const crosses = from[1] <= y !== to[1] <= y;
      if (crosses && from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]) > x)
        winding += to[1] > from[1] ? 1 : -1;
      from = to;
    }
  }
  return evenOdd ? winding % 2 !== 0 : winding !== 0;
}

function passesWithin(outline: Point[], [x, y]: Point, reach: number): boolean {
  return outline.some((to, at) => {
    const from = outline[at - 1];
    if (!from) return false;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy);
    if (along >= 0 && along <= 1)
      return Math.hypot(from[0] + along * dx - x, from[1] + along * dy - y) <= reach;
    // The pen rounds a corner, but stops square at the ends of its line.
    return at > 1 && Math.hypot(from[0] - x, from[1] - y) <= reach;
  });
}

const CELLS = 24;

/** Finds the things whose boxes may hold a point, in the order in which they were given. */
export function gridOf<Item>(
  items: Item[],
  boxOf: (item: Item) => Box,
  page: Pick<Box, 'width' | 'height'>,
): (point: Point) => Item[] {
  const cell = (value: number, length: number): number =>
    Math.min(CELLS - 1, Math.max(0, Math.floor((value / length) * CELLS)));
  const cells = new Array<Item[] | undefined>(CELLS * CELLS);
  const none: Item[] = [];
  for (const item of items) {
    const { x, y, width, height } = boxOf(item);
    for (let row = cell(y, page.height); row <= cell(y + height, page.height); row++)
      for (let column = cell(x, page.width); column <= cell(x + width, page.width); column++)
        if (!cells[row * CELLS + column]?.push(item)) cells[row * CELLS + column] = [item];
  }
  return (point) => cells[cell(point[1], page.height) * CELLS + cell(point[0], page.width)] ?? none;
}
