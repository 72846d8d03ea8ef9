import type { Box } from '../../model/content.js';
import type { Size } from '../layout/geometry.js';
import type { Raster } from './raster.js';

/** 1 where there is ink and 0 elsewhere, by rows. */
export interface Mask extends Size {
  marks: Uint8Array;
}

/** Marks that touch. */
export interface Blob extends Box {
  area: number;
}

const INK = 150;

/** Where each stretch of a row's ink starts and ends, by turns. For a page whose contrast has been evened out. */
export function inkInRow({ pixels, width }: Raster, y: number, below: number): number[] {
  const row = new DataView(pixels.buffer, pixels.byteOffset + y * width, width);
  const edges: number[] = [];
  for (let x = 0; x < width; x++) {
    // Most of such a page is pure white, which is passed four pixels at a time.
    while (x + 4 < width && row.getInt32(x, true) === -1) x += 4;
    if (row.getUint8(x) >= below) continue;
    edges.push(x);
    while (x < width && row.getUint8(x) < below) x++;
    edges.push(x);
  }
  return edges;
}

/** The blobs of ink on a page whose contrast has been evened out. */
export function findShapes(raster: Raster, below = INK): Blob[] {
  return joinRows(raster.height, (y) => inkInRow(raster, y, below));
}

export function findBlobs({ marks, width, height }: Mask): Blob[] {
  return findShapes({ pixels: marks.map((mark) => (mark ? 0 : 255)), width, height });
}

interface Growing {
  left: number;
  top: number;
  right: number;
  bottom: number;
  area: number;
  /** Set once this blob has been merged into another. */
  into: Growing | undefined;
}

/** Joins each row's stretches of ink to those above that they touch. */
function joinRows(height: number, edgesOf: (y: number) => number[]): Blob[] {
  const all: Growing[] = [];
  let above: { from: number; to: number; blob: Growing }[] = [];
  for (let y = 0; y < height; y++) {
    const edges = edgesOf(y);
    const current: typeof above = [];
    let first = 0;
    for (let edge = 0; edge < edges.length; edge += 2) {
      const from = edges[edge] as number;
      const to = edges[edge + 1] as number;
      const stretch = { left: from, top: y, right: to, bottom: y + 1, area: to - from, into: undefined };
      let blob: Growing = stretch;
      while ((above[first]?.to ?? Infinity) < from) first++;
      for (let index = first, other = above[index]; other && other.from <= to; other = above[++index]) {
        blob = absorb(rootOf(other.blob), blob);
      }
      if (blob === stretch) all.push(blob);
      current.push({ from, to, blob });
    }
    above = current;
  }
  return all
    .filter((blob) => !blob.into)
    .map(({ left, top, right, bottom, area }) => ({
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
      area,
    }));
}

function rootOf(blob: Growing): Growing {
  let root = blob;
  while (root.into) root = root.into;
  if (root !== blob) blob.into = root;
  return root;
}

function absorb(blob: Growing, other: Growing): Growing {
  if (blob === other) return blob;
  blob.left = Math.min(blob.left, other.left);
  blob.top = Math.min(blob.top, other.top);
  blob.right = Math.max(blob.right, other.right);
  blob.bottom = Math.max(blob.bottom, other.bottom);
  blob.area += other.area;
  other.into = blob;
  return blob;
}
