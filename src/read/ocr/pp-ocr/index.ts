import type { Box } from '../../../model/content.js';
import { InputError } from '../../../model/errors.js';
import type { PlacedWord } from '../../layout/placed.js';
import type { Engine } from '../engine.js';
import { crop, type Raster, resize } from '../raster.js';
import { decodeWords } from './decode.js';
import { detectLines } from './detect.js';
import { findModels } from './models.js';
import { loadRuntime, openNetwork } from './runtime.js';

const LINE_HEIGHT = 48;
const MAX_LINE_WIDTH = 4000;

export async function loadPpOcr(model?: string): Promise<Engine> {
  const runtime = loadRuntime();
  const { alphabet, ...files } = await findModels(model);
  const detector = await openNetwork(runtime, files.detector);
  const recogniser = await openNetwork(runtime, files.recogniser);

  // Another model's alphabet would turn every page into confident nonsense.
  const blank = { pixels: new Uint8Array(LINE_HEIGHT ** 2), width: LINE_HEIGHT, height: LINE_HEIGHT };
  const classes = (await recogniser.run(blank).catch(() => undefined))?.dims[2];
  if (classes !== alphabet.length + 2) {
    throw new InputError(
      `${files.recogniser} does not fit the alphabet of ${alphabet.length} characters that came with it. Use a recogniser of PP-OCRv3 or later with its own alphabet.`,
    );
  }

  const readLine = async (raster: Raster, line: Box): Promise<PlacedWord[]> => {
    const width = Math.min(Math.max((LINE_HEIGHT * line.width) / line.height, 16), MAX_LINE_WIDTH);
    const output = await recogniser.run(await resize(crop(raster, line), { width, height: LINE_HEIGHT }));
    // A detected line has a margin around its letters.
    const size = 0.8 * line.height;
    const top = line.y + 0.1 * line.height;
    return decodeWords(output, alphabet).map(({ text, from, to, confidence }) => {
      const [left, right] = [line.x + from * line.width, line.x + to * line.width];
      const box = { x: left, y: top, width: right - left, height: size };
      return { text, left, right, baseline: top + 0.85 * size, size, box, confidence };
    });
  };
  return {
    letterHeight: 28,
    tolerance: [0.75, 1.15],
    hasLanguages: false,
    trustedFrom: 0.6,
    uprightFrom: 0.75,
    async recognise(raster) {
      const words: PlacedWord[] = [];
      for (const line of await detectLines(detector, raster)) words.push(...(await readLine(raster, line)));
      return words;
    },
    async close() {
      await Promise.all([detector.close(), recogniser.close()]);
    },
  };
}
