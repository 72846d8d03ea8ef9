import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { messageOf } from '../../model/errors.js';
import { Unreadable } from '../reader.js';
import { loadPdfjs, sharingParser } from './library.js';
import { TextAssets } from './text-assets.js';

/** The caller destroys the document. */
export async function openPdf(
  bytes: Uint8Array,
  maxPixels: number,
  purpose: 'text' | 'drawing' = 'drawing',
): Promise<PDFDocumentProxy> {
  const { getDocument, VerbosityLevel } = await loadPdfjs();
  const task = getDocument({
    // pdf.js takes over the array that it is given.
    data: new Uint8Array(bytes),
    worker: purpose === 'text' ? await sharingParser() : undefined,
    // Plain paths: with a file URL the decoders do not load, and JPEG 2000 scans come out blank.
    wasmUrl: assetFolder('wasm'),
    cMapUrl: assetFolder('cmaps'),
    standardFontDataUrl: assetFolder('standard_fonts'),
    BinaryDataFactory: purpose === 'text' ? TextAssets : undefined,
    useSystemFonts: false,
    disableFontFace: purpose === 'drawing',
    isEvalSupported: false,
    maxImageSize: maxPixels,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await task.promise;
    // Unless pdf.js believes that a browser took its fonts, it works out the shape of every glyph.
    if (purpose === 'text') pdf._transport.fontLoader.bind = async () => {};
    return pdf;
  } catch (error) {
    await task.destroy();
    if (error instanceof Error && error.name === 'PasswordException') {
      throw new Unreadable('The PDF is locked with a password. Save a copy without one and use that.');
    }
    throw damaged(error);
  }
}

export function damaged(error: unknown): Unreadable {
  const cause = messageOf(error).replace(/\.$/, '');
  return new Unreadable(`The PDF is damaged or cut short (${cause}). Get a fresh copy, or save it again.`);
}

let library: string | undefined;

function assetFolder(name: string): string {
  library ??= dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  return `${join(library, name)}/`;
}
