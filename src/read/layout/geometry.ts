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
  const point = ([x, y]: Point): Point => {
    const [dx, dy] = [x - size.width / 2, y - size.height / 2];
    return [dx * cos - dy * sin + width / 2, dx * sin + dy * cos + height / 2];
  };
  return { width, height, point };
}

export function mapBox({ x, y, width, height }: Box, map: (point: Point) => Point): Box {
  const corners = [map([x, y]), map([x + width, y]), map([x, y + height]), map([x + width, y + height])];
  const xs = corners.map((corner) => corner[0]);
  const ys = corners.map((corner) => corner[1]);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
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
