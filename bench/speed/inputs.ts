import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import sharp from 'sharp';
import { sha256 } from '../../src/model/ids.js';
import { DEFAULT_LIMITS } from '../../src/read/index.js';
import { openPdf } from '../../src/read/pdf/open.js';
import { renderPage } from '../../src/read/pdf/render.js';
import { transcriptOf, transcriptPath } from '../ocr/recall.js';

export interface TypedPdf {
  path: string;
  /** The text layer of each page. */
  pages: string[];
}

export interface Scan {
  path: string;
  truth: string;
  pages: number;
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/** At most so many, evenly spaced, so that every subfolder has its share. */
function spread<T>(items: T[], most: number): T[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as T);
}

/** The PDFs with text on every page. Copies count once, since only Deskwork would skip them. */
export async function typedPdfs(files: string[], most: number): Promise<TypedPdf[]> {
  const seen = new Set<string>();
  const typed: TypedPdf[] = [];
  for (const path of spread(
    files.filter((file) => /\.pdf$/i.test(file)),
    most,
  )) {
    const bytes = readFileSync(path);
    if (seen.has(sha256(bytes))) continue;
    seen.add(sha256(bytes));
    const pages = await textLayers(bytes).catch(() => ['']);
    if (pages.every((page) => page.trim())) typed.push({ path, pages });
  }
  return typed;
}

async function textLayers(bytes: Uint8Array): Promise<string[]> {
  const pdf = await openPdf(bytes, DEFAULT_LIMITS.pixels);
  try {
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''));
    }
    return pages;
  } finally {
    await pdf.destroy();
  }
}

/** The pictures that have a transcript. */
export function transcribedScans(files: string[], most: number): Scan[] {
  const pictures = files.filter((file) => /\.jpe?g$/i.test(file) && existsSync(transcriptPath(file)));
  return spread(pictures, most).map((path) => ({ path, truth: transcriptOf(path), pages: 1 }));
}

const MOST_SCANNED_PAGES = 4;
const POINTS_PER_PIXEL = 72 / 300;

/** A PDF's first pages as an office scanner would store them: grey JPEG at 300 dpi. */
async function printed(
  source: string,
  pages: number,
): Promise<{ jpeg: Buffer; width: number; height: number }[]> {
  const pdf = await openPdf(readFileSync(source), DEFAULT_LIMITS.pixels);
  const pictures = [];
  for (let number = 1; number <= pages; number++) {
    const { pixels, width, height } = await renderPage(await pdf.getPage(number), DEFAULT_LIMITS.pixels);
    const picture = sharp(pixels, { raw: { width, height, channels: 1 } }).toColourspace('b-w');
    pictures.push({ jpeg: await picture.jpeg({ quality: 60 }).toBuffer(), width, height });
  }
  await pdf.destroy();
  return pictures;
}

/** First pages, each a picture file. The text layer is their truth. */
export async function printedScans(pdfs: TypedPdf[], most: number, folder: string): Promise<Scan[]> {
  const scans: Scan[] = [];
  for (const { path: source, pages } of spread(pdfs, most)) {
    const path = join(folder, `page-${scans.length + 1}.jpg`);
    for (const { jpeg } of await printed(source, 1)) writeFileSync(path, jpeg);
    scans.push({ path, truth: pages[0] ?? '', pages: 1 });
  }
  return scans;
}

/** The same documents, each a PDF that holds only pictures of its first pages. */
export async function scannedPdfs(pdfs: TypedPdf[], most: number, folder: string): Promise<Scan[]> {
  const scans: Scan[] = [];
  for (const { path: source, pages: all } of spread(pdfs, most)) {
    const [path, pages] = [join(folder, `scan-${scans.length + 1}.pdf`), all.slice(0, MOST_SCANNED_PAGES)];
    const scan = new PDFDocument({ autoFirstPage: false });
    for (const { jpeg, width, height } of await printed(source, pages.length)) {
      const size = [width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL];
      scan.addPage({ size }).image(jpeg, 0, 0, { width: size[0] });
    }
    scan.end();
    writeFileSync(path, await buffer(scan));
    scans.push({ path, truth: pages.join('\n'), pages: pages.length });
  }
  return scans;
}
