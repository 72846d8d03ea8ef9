import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Worker as Thread } from 'node:worker_threads';
import type Tesseract from 'tesseract.js';
import { InputError } from '../../../model/errors.js';
import { LANGUAGES, type Language } from '../language.js';
import type { Raster } from '../raster.js';

/** The library's types leave out its thread. `mode` is the page segmentation mode that was last set. */
type Worker = Tesseract.Worker & { worker: Thread; mode?: Tesseract.PSM };

// Page segmentation modes. Tesseract's own layout analysis would drop the lone numbers in a table's cells.
const RAW_LINE = '13' as Tesseract.PSM;
const SINGLE_BLOCK = '6' as Tesseract.PSM;

/** A tesseract.js worker for each language, started when it is first needed. */
export class Workers {
  private readonly started = new Map<Language, Worker>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor() {
    // A missing file would hang a worker instead of failing it.
    for (const language of LANGUAGES) dataFolder(language);
  }

  read(raster: Raster, language: Language, isOneLine: boolean): Promise<Tesseract.Line[]> {
    return this.inTurn(async () => {
      const worker = this.started.get(language) ?? (await start(language));
      this.started.set(language, worker);
      worker.worker.ref();
      try {
        const mode = isOneLine ? RAW_LINE : SINGLE_BLOCK;
        if (mode !== worker.mode) await worker.setParameters({ tessedit_pageseg_mode: mode });
        worker.mode = mode;
        const { data } = await worker.recognize(toPgm(raster), {}, { text: false, blocks: true });
        return (data.blocks ?? []).flatMap((block) => block.paragraphs).flatMap(({ lines }) => lines);
      } catch (cause) {
        // After a fault the worker's memory cannot be trusted.
        this.started.delete(language);
        await worker.terminate();
        throw new Error(`OCR failed: ${cause}`, { cause });
      } finally {
        // An idle worker must not keep the process alive.
        worker.worker.unref();
      }
    });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      for (const worker of this.started.values()) await worker.terminate();
      this.started.clear();
    });
  }

  /** Jobs run one at a time, since tesseract.js never settles a job whose worker was ended. */
  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => {});
    return result;
  }
}

function dataFolder(language: Language): string {
  const file = `tessdata/${language}.traineddata.gz`;
  try {
    return dirname(createRequire(import.meta.url).resolve(`#${file}`));
  } catch (cause) {
    throw new InputError(`The OCR model ${file} is missing. Install Deskwork again.`, { cause });
  }
}

async function start(language: Language): Promise<Worker> {
  const { createWorker, OEM } = (await import('tesseract.js')).default;
  const worker = await new Promise<Tesseract.Worker>((resolve, reject) => {
    // Without a handler, a failed job is thrown where nothing can catch it, and damaged data hangs the start.
    const errorHandler = (cause: unknown): void =>
      reject(new InputError(`OCR could not start (${cause}). Install Deskwork again.`));
    const options = { langPath: dataFolder(language), cacheMethod: 'none', errorHandler };
    createWorker(language, OEM.LSTM_ONLY, options).then(resolve, errorHandler);
  });
  await worker.setParameters({
    user_defined_dpi: '300',
    // It would read each doubtful line again as a negative, and dark bands are already turned light.
    tessedit_do_invert: '0',
    debug_file: '/dev/null',
  });
  return worker as Worker;
}

/** This is the cheapest format that Tesseract takes: PNG would add up to a second a page. */
function toPgm({ pixels, width, height }: Raster): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}
