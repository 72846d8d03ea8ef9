import type { Engine, OcrOptions } from './engine.js';
import { loadPpOcr } from './pp-ocr/index.js';
import { loadTesseract } from './tesseract/index.js';

const ENGINES: Record<OcrOptions['engine'], (model?: string) => Promise<Engine>> = {
  tesseract: loadTesseract,
  'pp-ocr': loadPpOcr,
};

const loaded = new Map<string, Promise<Engine>>();

/** Each engine is loaded once in a thread, and kept until `closeOcr`. */
export function engineFor({ engine, model }: OcrOptions = { engine: 'tesseract' }): Promise<Engine> {
  const key = `${engine} ${model ?? ''}`;
  const loading = loaded.get(key) ?? ENGINES[engine](model);
  loaded.set(key, loading);
  loading.catch(() => loaded.delete(key));
  return loading;
}

/**
 * Throws an `InputError` that says what to do if the engine cannot run. Call it before a batch, which would
 * otherwise report each scan as unreadable. It also fetches a hub's models, so that threads do not race to.
 */
export async function checkOcr(options?: OcrOptions): Promise<void> {
  await (await ENGINES[options?.engine ?? 'tesseract'](options?.model)).close();
}

export async function closeOcr(): Promise<void> {
  const engines = [...loaded.values()];
  loaded.clear();
  await Promise.allSettled(engines.map(async (engine) => (await engine).close()));
}
