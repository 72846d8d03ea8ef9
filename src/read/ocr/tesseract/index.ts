import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { InputError } from '../../../model/errors.js';
import { evenOut } from '../contrast.js';
import type { Engine } from '../engine.js';
import { LANGUAGES, type Language } from '../language.js';
import { blur } from '../raster.js';
import { eraseRules, lightenBands } from '../ruling.js';
import { type Model, parseModel } from './model.js';
import { PageReader } from './reader.js';

/** In letter heights: enough to join the dots of a till's print. */
const BLUR = 0.03;

/**
 * Runs Tesseract's trained networks without its program, whose WebAssembly build takes several times as long:
 * it reads one line at a time, blank gaps included, and is slow to compile in each thread.
 */
export async function loadTesseract(): Promise<Engine> {
  for (const language of LANGUAGES) withData(language, () => {});
  const readers = new Map<Language, PageReader>();
  return {
    letterHeight: 24,
    // Each line is scaled anyway as it is cut out.
    tolerance: [0.6, 1.35],
    hasLanguages: true,
    trustedFrom: 0.55,
    uprightFrom: 0.62,
    async prepare(raster, letterHeight) {
      await lightenBands(raster, letterHeight);
      const even = evenOut(await blur(raster, Math.max(0.3, BLUR * letterHeight)), 2 * letterHeight);
      eraseRules(even, letterHeight);
      return even;
    },
    async recognise(raster, language, letterHeight) {
      const reader = readers.get(language) ?? new PageReader(loadModel(language));
      readers.set(language, reader);
      return reader.read(raster, letterHeight);
    },
    async close() {
      readers.clear();
    },
  };
}

export function loadModel(language: Language): Model {
  return withData(language, (path) => parseModel(gunzipSync(readFileSync(path))));
}

function withData<T>(language: Language, use: (path: string) => T): T {
  const name = `@tesseract.js-data/${language}`;
  try {
    return use(createRequire(import.meta.url).resolve(`${name}/4.0.0_best_int/${language}.traineddata.gz`));
  } catch (cause) {
    const message = `The OCR data in the package ${name} is missing or damaged. Install Deskwork again.`;
    throw new InputError(message, { cause });
  }
}
