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

/** For a page whose contrast has been evened out. */
export function findInk({ pixels, width, height }: Raster): Mask {
  const marks = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) if ((pixels[at] ?? 0) < INK) marks[at] = 1;
  return { marks, width, height };
}

interface Growing {
  left: number;
  top: number;
  right: number;
  bottom: number;
  area: number;
  /** The blob that it has become part of. */
  into?: Growing;
}

/** Joins each row's stretches of marks to those above that they touch. */
export function findBlobs({ marks, width, height }: Mask): Blob[] {
  const all: Growing[] = [];
  let above: { from: number; to: number; blob: Growing }[] = [];
  for (let y = 0; y < height; y++) {
    const row = marks.subarray(y * width, (y + 1) * width);
    const current: typeof above = [];
    let first = 0;
    for (let from = row.indexOf(1); from >= 0; ) {
      let to = from + 1;
      while (row[to] === 1) to++;
      const stretch = { left: from, top: y, right: to, bottom: y + 1, area: to - from };
      let blob: Growing = stretch;
      while ((above[first]?.to ?? Infinity) < from) first++;
      for (let index = first, other = above[index]; other && other.from <= to; other = above[++index]) {
        blob = absorb(rootOf(other.blob), blob);
      }
      if (blob === stretch) all.push(blob);
      current.push({ from, to, blob });
      from = row.indexOf(1, to);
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
