import { median } from '../../model/statistics.js';
import type { Raster } from './raster.js';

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
export function evenOut(raster: Raster, tile: number): Raster {
  const { light, dark } = tileShades(raster, Math.max(8, Math.round(tile)));
  const depths = [...light.pixels].map((paper, at) => 1 - (dark.pixels[at] ?? 0) / Math.max(paper, 1));
  const usual = median(depths.filter((depth) => depth > FAINTEST_PRINT));
  // On blank paper there is nothing to stretch but dirt.
  const least = Math.max(0.6 * usual, 0.2);
  const nearDepths = { ...light, pixels: Uint8Array.from(depths, (depth) => 255 * Math.max(depth, least)) };
  return { ...raster, pixels: stretch(raster, light, greatestNearby(nearDepths)) };
}

/** `papers` and `reaches` have a value for the middle of each tile, and are blended between them. */
function stretch({ pixels: shades, width, height }: Raster, papers: Raster, reaches: Raster): Uint8Array {
  const pixels = new Uint8ClampedArray(shades.length).fill(255);
  const [paperRow, reachRow] = [new Float64Array(papers.width), new Float64Array(papers.width)];
  const tile = width / papers.width;
  for (let y = 0; y < height; y++) {
    blendRow(papers, (y + 0.5) / height, paperRow);
    blendRow(reaches, (y + 0.5) / height, reachRow);
    for (let column = -1; column < papers.width; column++) {
      const left = Math.max(column, 0);
      const right = Math.min(column + 1, papers.width - 1);
      const paperLeft = (paperRow[left] as number) + 1;
      const paperRight = (paperRow[right] as number) + 1;
      const reachLeft = (reachRow[left] as number) / 255;
      const reachRight = (reachRow[right] as number) / 255;
      // Most of a page is paper, which this tells with one comparison.
      const grainFrom = Math.ceil(
        Math.max(paperLeft, paperRight) * (1 - GRAIN * Math.min(reachLeft, reachRight)),
      );
      const start = y * width + Math.round((column + 0.5) * tile);
      const end = y * width + Math.min(width, Math.round((column + 1.5) * tile));
      for (let at = Math.max(start, y * width); at < end; at++) {
        const shade = shades[at] as number;
        if (shade >= grainFrom) continue;
        const along = (at - start) / tile;
        const paper = paperLeft + (paperRight - paperLeft) * along;
        const ink = (1 - shade / paper) / (reachLeft + (reachRight - reachLeft) * along);
        pixels[at] = 255 * (1 - (ink - GRAIN) / (FULL - GRAIN));
      }
    }
  }
  return new Uint8Array(pixels.buffer);
}

/** The map's values at a share of the way down the page. */
function blendRow({ pixels, width, height }: Raster, share: number, into: Float64Array): void {
  const place = Math.min(Math.max(share * height - 0.5, 0), height - 1);
  const upper = Math.floor(place);
  const lower = Math.min(upper + 1, height - 1);
  for (let column = 0; column < width; column++) {
    const above = pixels[upper * width + column] as number;
    into[column] = above + ((pixels[lower * width + column] as number) - above) * (place - upper);
  }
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
    // Sampling every other row gives the same estimate in half the time.
    for (let y = top; y < bottom; y += 2) {
      countShades(raster.pixels, y * raster.width + left, y * raster.width + right, counts);
    }
    const area = (right - left) * Math.ceil((bottom - top) / 2);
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
