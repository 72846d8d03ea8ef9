import { median } from '../layout/geometry.js';
import { type Raster, resize } from './raster.js';

/** How much darker than its paper a tile's darkest part must be to count as print. */
const FAINTEST_PRINT = 0.12;
/** Shades this near to the paper's are grain. */
const GRAIN = 0.18;
/** Shades this far towards the darkest print become black, which keeps thin strokes and full stops. */
const FULL = 0.55;

/**
 * Makes the paper white and the print black all over the page. One threshold for a whole page, as Tesseract
 * takes, loses faded or coloured print beside black print, and everything in a shadow.
 */
export async function evenOut(raster: Raster, tile: number): Promise<Raster> {
  const { light, dark } = tileShades(raster, Math.max(8, Math.round(tile)));
  const depths = [...light.pixels].map((paper, at) => 1 - (dark.pixels[at] ?? 0) / Math.max(paper, 1));
  const usual = median(depths.filter((depth) => depth > FAINTEST_PRINT));
  // On blank paper there is nothing to stretch but dirt.
  const least = Math.max(0.6 * usual, 0.2);
  const nearDepths = { ...light, pixels: Uint8Array.from(depths, (depth) => 255 * Math.max(depth, least)) };
  const papers = (await resize(light, raster)).pixels;
  const reaches = (await resize(greatestNearby(nearDepths), raster)).pixels;
  return { ...raster, pixels: stretch(raster.pixels, papers, reaches) };
}

function stretch(shades: Uint8Array, papers: Uint8Array, reaches: Uint8Array): Uint8Array {
  const pixels = new Uint8ClampedArray(shades.length).fill(255);
  for (let at = 0; at < shades.length; at++) {
    const shade = shades[at] as number;
    const paper = (papers[at] as number) + 1;
    const reach = reaches[at] as number;
    // Most of a page is paper, which this tells without dividing.
    if ((paper - shade) * 255 < GRAIN * paper * reach) continue;
    const ink = ((1 - shade / paper) * 255) / reach;
    pixels[at] = 255 * (1 - (ink - GRAIN) / (FULL - GRAIN));
  }
  return new Uint8Array(pixels.buffer);
}

/** A pixel for each tile: the shade of its paper, and that of its darkest print. */
function tileShades(raster: Raster, tile: number): { light: Raster; dark: Raster } {
  const [width, height] = [Math.ceil(raster.width / tile), Math.ceil(raster.height / tile)];
  const light = { width, height, pixels: new Uint8Array(width * height) };
  const dark = { width, height, pixels: new Uint8Array(width * height) };
  const counts = new Uint32Array(256);
  // Tiles share out the page evenly, so that they line up with it when stretched back.
  const edge = (index: number, tiles: number, length: number): number => Math.floor((index * length) / tiles);
  for (let index = 0; index < width * height; index++) {
    const [column, row] = [index % width, Math.floor(index / width)];
    const [left, right] = [edge(column, width, raster.width), edge(column + 1, width, raster.width)];
    const [top, bottom] = [edge(row, height, raster.height), edge(row + 1, height, raster.height)];
    counts.fill(0);
    for (let y = top; y < bottom; y++) {
      countShades(raster.pixels, y * raster.width + left, y * raster.width + right, counts);
    }
    const area = (right - left) * (bottom - top);
    light.pixels[index] = shadeAtRank(counts, 0.8 * area);
    dark.pixels[index] = shadeAtRank(counts, 0.01 * area);
  }
  return { light, dark };
}

/** Counts a run of one shade at once, since most of a row is paper. */
function countShades(pixels: Uint8Array, from: number, to: number, counts: Uint32Array): void {
  for (let at = from; at < to; ) {
    const start = at;
    const shade = pixels[at] as number;
    while (at < to && pixels[at] === shade) at++;
    counts[shade] = (counts[shade] as number) + at - start;
  }
}

function shadeAtRank(counts: Uint32Array, rank: number): number {
  let seen = 0;
  for (let shade = 0; shade < 255; shade++) {
    seen += counts[shade] ?? 0;
    if (seen > rank) return shade;
  }
  return 255;
}

/** A tile that holds only the edge of a letter takes the strength of the print beside it. */
function greatestNearby(map: Raster): Raster {
  const pixels = map.pixels.map((own, at) => {
    const column = at % map.width;
    const left = column > 0 ? map.pixels[at - 1] : 0;
    const right = column < map.width - 1 ? map.pixels[at + 1] : 0;
    return Math.max(own, left ?? 0, right ?? 0);
  });
  return { ...map, pixels };
}
