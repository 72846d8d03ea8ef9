import type { Box } from '../../../model/content.js';
import { findBlobs } from '../ink.js';
import { grow, type Raster, resize, within } from '../raster.js';
import type { Network } from './runtime.js';

/** Lines are found well on a smaller picture than they are read from. */
const DETECTION_SCALE = 0.45;
const STRIDE = 32;
const TEXT_FROM = 0.3;
const MEAN_FROM = 0.55;
/** The network marks only the core of each line. */
const GROWTH = 1.5;

export async function detectLines(detector: Network, raster: Raster): Promise<Box[]> {
  const fit = (length: number): number => STRIDE * Math.ceil((length * DETECTION_SCALE) / STRIDE);
  const [width, height] = [fit(raster.width), fit(raster.height)];
  const { data } = await detector.run(await resize(raster, { width, height }));
  const marks = new Uint8Array(data.length);
  for (let at = 0; at < data.length; at++) if ((data[at] ?? 0) > TEXT_FROM) marks[at] = 1;

  const meanIn = (box: Box): number => {
    let [total, count] = [0, 0];
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let at = y * width + box.x; at < y * width + box.x + box.width; at++) {
        total += (marks[at] ?? 0) * (data[at] ?? 0);
        count += marks[at] ?? 0;
      }
    }
    return total / count;
  };
  const [across, down] = [raster.width / width, raster.height / height];
  return findBlobs({ marks, width, height })
    .filter((blob) => Math.min(blob.width, blob.height) >= 3 && meanIn(blob) >= MEAN_FROM)
    .map((blob) => {
      const core = {
        x: blob.x * across,
        y: blob.y * down,
        width: blob.width * across,
        height: blob.height * down,
      };
      const margin = (GROWTH * blob.area * across * down) / (2 * (core.width + core.height));
      return within(raster, grow(core, margin));
    });
}
