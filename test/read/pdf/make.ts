import PDFDocument from 'pdfkit';
import sharp from 'sharp';
import { readDocuments } from '../../../src/read/index.js';
import { openPdf } from '../../../src/read/pdf/open.js';
import { renderPage } from '../../../src/read/pdf/render.js';

export const LETTER = [
  'Example Joinery Limited',
  'Invoice number 20417',
  'Please pay the amount within thirty days',
  'Total due 1,284.50',
];

export async function makePdf(
  draw: (pdf: PDFKit.PDFDocument) => void,
  options: PDFKit.PDFDocumentOptions = {},
) {
  const pdf = new PDFDocument({ size: [400, 200], margin: 0, compress: false, ...options });
  draw(pdf);
  pdf.end();
  return Buffer.concat(await pdf.toArray());
}

export function write(pdf: PDFKit.PDFDocument, lines: string[]) {
  for (const [index, line] of lines.entries()) pdf.text(line, 30, 30 + 18 * index, { lineBreak: false });
}

/** A 300 dpi picture of a page. It is drawn with the fonts of pdf.js, so no system font is needed. */
export async function pictureOf(content: string[] | ((pdf: PDFKit.PDFDocument) => void), height = 200) {
  const draw = Array.isArray(content) ? (pdf: PDFKit.PDFDocument) => write(pdf, content) : content;
  const pdf = await openPdf(await makePdf(draw, { size: [400, height] }), 1e8);
  const { pixels, ...size } = await renderPage(await pdf.getPage(1), 1e8);
  await pdf.destroy();
  return sharp(pixels, { raw: { ...size, channels: 1 } })
    .png()
    .toBuffer();
}

export async function read(bytes: Uint8Array, options?: Parameters<typeof readDocuments>[1]) {
  return (await readDocuments(bytes, options))[0]!;
}

export const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
