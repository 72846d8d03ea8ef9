type Pdfjs = typeof import('pdfjs-dist');

/** It has no types. Once it is loaded, pdf.js finds it by itself. */
const PARSER = 'pdfjs-dist/legacy/build/pdf.worker.mjs';

let loading: Promise<Pdfjs> | undefined;

/** Loaded on first use: it costs a third of a second, and many estates hold no PDF. */
export function loadPdfjs(): Promise<Pdfjs> {
  loading ??= loadKeepingBuiltIns();
  return loading;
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
