import type { Box } from '../../model/content.js';

export type Point = readonly [x: number, y: number];
export type Size = Pick<Box, 'width' | 'height'>;

/** A plane turned about its centre, with the size that holds all of it afterwards. */
export interface Frame extends Size {
  point(point: Point): Point;
}

/** Turns clockwise, with y pointing down. */
export function turnedFrame(size: Size, degrees: number): Frame {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const width = Math.abs(size.width * cos) + Math.abs(size.height * sin);
  const height = Math.abs(size.width * sin) + Math.abs(size.height * cos);
  const point = (from: Point): Point => {
    const dx = from[0] - size.width / 2;
    const dy = from[1] - size.height / 2;
    return [dx * cos - dy * sin + width / 2, dx * sin + dy * cos + height / 2];
  };
  return { width, height, point };
}

export function mapBox({ x, y, width, height }: Box, map: (point: Point) => Point): Box {
  const a = map([x, y]);
  const b = map([x + width, y]);
  const c = map([x, y + height]);
  const d = map([x + width, y + height]);
  const left = Math.min(a[0], b[0], c[0], d[0]);
  const top = Math.min(a[1], b[1], c[1], d[1]);
  const right = Math.max(a[0], b[0], c[0], d[0]);
  return { x: left, y: top, width: right - left, height: Math.max(a[1], b[1], c[1], d[1]) - top };
}

export function scaleBox({ x, y, width, height }: Box, factor: number): Box {
  return { x: x * factor, y: y * factor, width: width * factor, height: height * factor };
}

export const rightOf = (box: Box): number => box.x + box.width;
export const bottomOf = (box: Box): number => box.y + box.height;
export const middleOf = (box: Box): number => box.x + box.width / 2;

export function joinBoxes(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}
