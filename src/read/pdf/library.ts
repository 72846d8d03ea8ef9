import type { PDFWorker } from 'pdfjs-dist';
import { SharingPort } from './port.js';

type Pdfjs = typeof import('pdfjs-dist');

/** It has no types. Once it is loaded, pdf.js finds it by itself. */
const PARSER = 'pdfjs-dist/legacy/build/pdf.worker.mjs';

let loading: Promise<Pdfjs> | undefined;

/** Loaded on first use: it costs a third of a second, and many estates hold no PDF. */
export function loadPdfjs(): Promise<Pdfjs> {
  loading ??= loadKeepingBuiltIns();
  return loading;
}

/** A parser for one document that is never drawn. It holds nothing that has to be closed. */
export async function sharingParser(): Promise<PDFWorker> {
  const { PDFWorker, VerbosityLevel } = await loadPdfjs();
  const port = new SharingPort();
  (await import(PARSER)).WorkerMessageHandler.initializeFromPort(port);
  return PDFWorker.create({ port: port as unknown as Worker, verbosity: VerbosityLevel.ERRORS });
}

/**
 * The build for Node 20 swaps these built-ins for polyfills that are many times slower, for every caller in
 * the thread, over corner cases that pdf.js never meets. What it merely adds is needed, and stays.
 */
async function loadKeepingBuiltIns(): Promise<Pdfjs> {
  const { push } = Array.prototype;
  const { parse, stringify } = JSON;
  try {
    const pdfjs = await import('pdfjs-dist/legacy/build/pdf.mjs');
    await import(PARSER);
    return pdfjs;
  } finally {
    Object.assign(Array.prototype, { push });
    Object.assign(JSON, { parse, stringify });
  }
}
