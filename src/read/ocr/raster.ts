import type { Sharp, SharpOptions } from 'sharp';
import type { Box } from '../../model/content.js';
import { median } from '../../model/statistics.js';
import type { Size } from '../layout/geometry.js';

/** Grey pixels by rows, from 0 for black to 255 for white. */
export interface Raster extends Size {
  pixels: Uint8Array;
}

/** Loads sharp on first use. Files are read side by side, so each gets one thread and no cache. */
export async function openImage(bytes: Uint8Array, options: SharpOptions): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  sharp.concurrency(1);
  sharp.cache(false);
  return sharp(bytes, options);
}

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image
    .greyscale()
    .toColourspace('b-w')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}

function fromRaster({ pixels, width, height }: Raster): Promise<Sharp> {
  return openImage(pixels, { raw: { width, height, channels: 1 }, limitInputPixels: false });
}

export async function resize(raster: Raster, size: Size): Promise<Raster> {
  const [width, height] = [Math.max(1, Math.round(size.width)), Math.max(1, Math.round(size.height))];
  if (width === raster.width && height === raster.height) return raster;
  return toRaster((await fromRaster(raster)).resize(width, height, { fit: 'fill' }));
}

export function scale(raster: Raster, factor: number): Promise<Raster> {
  return resize(raster, { width: raster.width * factor, height: raster.height * factor });
}

/** Clockwise, on a white ground that grows to hold it. */
export async function turn(raster: Raster, degrees: number): Promise<Raster> {
  if (degrees % 360 === 0) return raster;
  return toRaster((await fromRaster(raster)).rotate(degrees, { background: 'white' }));
}

export async function blur(raster: Raster, sigma: number): Promise<Raster> {
  return toRaster((await fromRaster(raster)).blur({ sigma, precision: 'float', minAmplitude: 0.05 }));
}

export function crop(raster: Raster, box: Box): Raster {
  const { x, y, width, height } = within(raster, box);
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * raster.width + x;
    pixels.set(raster.pixels.subarray(start, start + width), row * width);
  }
  return { pixels, width, height };
}

/** Paints over a word in the shade of its ground, with a margin since its box is an estimate. */
export function erase(raster: Raster, box: Box): void {
  const margin = 0.2 * Math.min(box.width, box.height) + 2;
  const { x, y, width, height } = within(raster, grow(box, margin));
  const edges = [y, y + height - 1].flatMap((row) => [
    ...crop(raster, { x, y: row, width, height: 1 }).pixels,
  ]);
  const ground = median(edges);
  for (let row = y; row < y + height; row++) {
    raster.pixels.fill(ground, row * raster.width + x, row * raster.width + x + width);
  }
}

export function negativeOf(raster: Raster): Raster {
  return { ...raster, pixels: raster.pixels.map((shade) => 255 - shade) };
}

export function isWhite({ pixels }: Raster): boolean {
  return Buffer.alloc(pixels.length, 255).equals(pixels);
}

export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The whole pixels of the box that lie on the raster. */
export function within(size: Size, box: Box): Box {
  const clamp = (value: number, most: number): number => Math.min(Math.max(Math.round(value), 0), most);
  const [x, y] = [clamp(box.x, size.width), clamp(box.y, size.height)];
  const [right, bottom] = [clamp(box.x + box.width, size.width), clamp(box.y + box.height, size.height)];
  return { x, y, width: right - x, height: bottom - y };
}
