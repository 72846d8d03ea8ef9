import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import type { IsoDate } from '../../../src/model/dates.js';
import { ANCHOR, type Drawing } from './drawing.js';

export interface PdfOptions {
  date: IsoDate;
  author?: string;
  password?: string;
}

// Standard fonts are not embedded, which keeps a page near 2 KB.
const FONTS = {
  sans: ['Helvetica', 'Helvetica-Bold'],
  serif: ['Times-Roman', 'Times-Bold'],
  mono: ['Courier', 'Courier-Bold'],
} as const;

function open(
  size: [number, number],
  { date, author, password }: PdfOptions,
  font: string,
): PDFKit.PDFDocument {
  return new PDFDocument({
    size,
    margin: 0,
    font,
    info: { CreationDate: new Date(`${date}T09:00:00Z`), ...(author && { Author: author }) },
    ...(password && { userPassword: password, ownerPassword: password }),
  });
}

function close(pdf: PDFKit.PDFDocument): Promise<Buffer> {
  pdf.end();
  return buffer(pdf);
}

export function renderPdf(drawing: Drawing, options: PdfOptions): Promise<Buffer> {
  const [regular, bold] = FONTS[drawing.face];
  const pdf = open([drawing.width, drawing.height], options, regular);
  for (const mark of drawing.marks) {
    if (mark.shape === 'text') {
      pdf.font(mark.bold ? bold : regular, mark.size).fillColor(mark.colour);
      const x = mark.x - pdf.widthOfString(mark.text) * ANCHOR[mark.align];
      pdf.text(mark.text, x, mark.y, { lineBreak: false, baseline: 'alphabetic' });
    } else if (mark.fill) pdf.rect(mark.x, mark.y, mark.width, mark.height).fill(mark.fill);
    else pdf.rect(mark.x, mark.y, mark.width, mark.height).lineWidth(0.6).stroke('#555555');
  }
  return close(pdf);
}

/** A PDF that holds one picture and no text, as an office scanner makes. */
export function renderImagePdf(jpeg: Buffer, page: Drawing, options: PdfOptions): Promise<Buffer> {
  const pdf = open([page.width, page.height], options, FONTS.sans[0]);
  pdf.image(jpeg, 0, 0, { width: page.width, height: page.height });
  return close(pdf);
}
