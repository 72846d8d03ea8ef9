import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { unique } from '../../model/collections.js';
import { DeskworkError } from '../../model/errors.js';
import { describeDoubts, type PageReading, trustedPages } from '../layout/doubts.js';
import { layOut } from '../layout/index.js';
import { Scanner } from '../ocr/scanner.js';
import { type Reader, type Reading, Unreadable } from '../reader.js';
import { withInertLinks } from './links.js';
import { damaged, openPdf } from './open.js';
import { type PageContext, readPage } from './page.js';
import { holdsJpeg, pictureSizes, withEmptyPictures } from './pictures.js';
import { readProperties } from './properties.js';

const HEADER_REACH = 4096;
const SMALLEST_SCAN_PIXELS = 100_000;

export const pdfReader: Reader = {
  format: 'pdf',
  accepts: (bytes) => headerOffset(bytes) >= 0,

  async read(file, { limits, ocr }) {
    const bytes = file.subarray(headerOffset(file));
    const pictures = pictureSizes(bytes);
    const oversized = pictures.find((pixels) => pixels > limits.pixels);
    if (oversized) {
      throw new Unreadable(
        `The PDF holds a picture of ${oversized} pixels, over the limit of ${limits.pixels}. Scan it at a lower resolution, or raise the pixels limit.`,
      );
    }
    const light = withEmptyPictures(bytes) ?? bytes;
    const pdf = await openPdf(withInertLinks(light) ?? light, limits.pixels, 'text');
    let opening: Promise<PDFDocumentProxy> | undefined;
    const full = (): Promise<PDFDocumentProxy> => (opening ??= openPdf(bytes, limits.pixels));
    try {
      if (pdf.numPages > limits.pages) {
        throw new Unreadable(
          `The PDF has ${pdf.numPages} pages, over the limit of ${limits.pages}. Split it, or raise the pages limit.`,
        );
      }
      const mayHoldScans = pictures.some((pixels) => Number.isNaN(pixels) || pixels >= SMALLEST_SCAN_PIXELS);
      const jpegForEachPage = pictures.length === pdf.numPages && holdsJpeg(bytes);
      return await readPdf(pdf, full, {
        scanner: new Scanner(ocr),
        maxPixels: limits.pixels,
        mayHoldScans,
        jpegForEachPage,
      });
    } finally {
      await pdf.destroy();
      await opening?.then((opened) => opened.destroy());
    }
  },
};

/** Downloads and mail gateways leave stray bytes before the header. A file that merely holds a PDF is not one. */
function headerOffset(bytes: Uint8Array): number {
  const start = Buffer.from(bytes.subarray(0, HEADER_REACH)).toString('latin1');
  if (start.startsWith('%PDF-')) return 0;
  const offset = start.search(/%PDF-\d\.\d[\s\S]{0,1024}?\d\s+\d+\s+obj/);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the signatures of ZIP and OLE files
  const isHolder = /^(?:PK\x03\x04|\xd0\xcf\x11\xe0|\x78\x9f\x3e\x22|\{\\rtf)|^(?:From|MIME-Version):? /im;
  return offset >= 0 && !isHolder.test(start.slice(0, offset)) ? offset : -1;
}

/** `pdf` gives the text, and `full` is opened only for pictures and embedded files. */
async function readPdf(
  pdf: PDFDocumentProxy,
  full: () => Promise<PDFDocumentProxy>,
  context: PageContext,
): Promise<Reading> {
  const { authors, attachments, gaps } = await readProperties(pdf, full);
  const layers = await pdf.getOptionalContentConfig();
  const readings: PageReading[] = [];
  let fault: unknown = 'it has no pages';
  for (let number = 1; number <= pdf.numPages; number++) {
    try {
      const light = await pdf.getPage(number);
      let whole: PDFPageProxy | undefined;
      const fullPage = async (): Promise<PDFPageProxy> => (whole ??= await (await full()).getPage(number));
      const reading = await readPage({ light, full: fullPage, layers }, context);
      light.cleanup();
      whole?.cleanup();
      readings.push(reading);
      authors.push(...reading.authors);
    } catch (error) {
      // An OCR engine that cannot load is not this file's fault.
      if (error instanceof DeskworkError) throw error;
      fault = error;
      readings.push({ page: { width: 0, height: 0, source: 'text', layers: [] }, doubt: 'damaged' });
    }
  }
  if (readings.every((reading) => reading.doubt === 'damaged')) throw damaged(fault);

  const content = layOut(trustedPages(readings));
  const reasons = [...describeDoubts(readings), ...unique(gaps)];
  if (!content.text.trim() && reasons.length === 0) reasons.push('No text was found: every page is blank.');
  const metadataNames = unique(authors.map((name) => name.trim()).filter(Boolean));
  return {
    format: 'pdf',
    ...content,
    ...(reasons.length > 0 && { partial: reasons.join(' ') }),
    ...(metadataNames.length > 0 && { metadataNames }),
    ...(attachments.length > 0 && { children: attachments }),
  };
}
