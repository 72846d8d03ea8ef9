import { accessSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import type Tesseract from 'tesseract.js';
import { InputError } from '../../model/errors.js';
import { quantile } from '../layout/geometry.js';
import type { PlacedWord } from '../layout/placed.js';
import { evenOut } from './contrast.js';
import type { Engine } from './engine.js';
import { LANGUAGES, type Language } from './language.js';
import { blur, type Raster } from './raster.js';
import { eraseRules, lightenBands } from './ruling.js';

type Worker = Tesseract.Worker & { worker: Thread };

const CAPITAL_HEIGHT = 0.72;
/** In letter heights: enough to join the dots of a till's print. */
const BLUR = 0.03;

export async function loadTesseract(): Promise<Engine> {
  // A missing file would hang the worker instead of failing it.
  for (const language of LANGUAGES) dataFolder(language);
  const workers = new Map<Language, Promise<Worker>>();
  return {
    letterHeight: 24,
    hasLanguages: true,
    trustedFrom: 0.55,
    uprightFrom: 0.62,
    async prepare(raster, letterHeight) {
      await lightenBands(raster, letterHeight);
      const even = await evenOut(await blur(raster, Math.max(0.3, BLUR * letterHeight)), 2 * letterHeight);
      eraseRules(even, letterHeight);
      return even;
    },
    async recognise(raster, language) {
      const starting = workers.get(language) ?? startWorker(language);
      workers.set(language, starting);
      const worker = await starting;
      worker.worker.ref();
      try {
        const { data } = await worker.recognize(toPgm(raster), {}, { text: false, blocks: true });
        return (data.blocks ?? [])
          .flatMap((block) => block.paragraphs)
          .flatMap((paragraph) => paragraph.lines)
          .flatMap(wordsOf);
      } catch (error) {
        // After a fault its memory cannot be trusted.
        workers.delete(language);
        await worker.terminate();
        throw error;
      } finally {
        // An idle worker must not keep the caller's process alive.
        worker.worker.unref();
      }
    },
    async close() {
      for (const worker of workers.values()) await (await worker).terminate();
    },
  };
}

function dataFolder(language: Language): string {
  const name = `@tesseract.js-data/${language}`;
  try {
    const folder = join(dirname(createRequire(import.meta.url).resolve(name)), '4.0.0_best_int');
    accessSync(join(folder, `${language}.traineddata.gz`));
    return folder;
  } catch (cause) {
    throw new InputError(`The OCR data in the package ${name} is missing. Install Deskwork again.`, {
      cause,
    });
  }
}

async function startWorker(language: Language): Promise<Worker> {
  const { createWorker, OEM, PSM } = (await import('tesseract.js')).default;
  const worker = await createWorker(language, OEM.LSTM_ONLY, {
    langPath: dataFolder(language),
    cacheMethod: 'none',
    // Without a handler, a failed job is thrown where nothing can catch it.
    errorHandler() {},
  });
  await worker.setParameters({
    // Tesseract's own layout analysis drops the lone numbers in a table's cells.
    tessedit_pageseg_mode: PSM.SINGLE_BLOCK,
    user_defined_dpi: '300',
    // It would read each doubtful line again as a negative, and dark bands are already turned light.
    tessedit_do_invert: '0',
    debug_file: '/dev/null',
  });
  return worker as Worker;
}

/** The cheapest format that Tesseract takes: PNG would add up to a second a page. */
function toPgm({ pixels, width, height }: Raster): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}

function wordsOf(line: Tesseract.Line): PlacedWord[] {
  const words = line.words.filter((word) => /[^\s|_]/.test(word.text));
  const heights = words.map(({ bbox }) => bbox.y1 - bbox.y0);
  const size = Math.max(1, quantile(heights, 0.5)) / CAPITAL_HEIGHT;
  const baseline = (line.baseline.y0 + line.baseline.y1) / 2;
  return words.map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
    text: text.trim().replaceAll('ﬁ', 'fi').replaceAll('ﬂ', 'fl'),
    left: x0,
    right: x1,
    baseline,
    size,
    box: { x: x0, y: y0, width: x1 - x0, height: y1 - y0 },
    confidence: confidence / 100,
  }));
}
