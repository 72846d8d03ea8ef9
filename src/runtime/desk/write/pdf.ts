import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { pageImage } from '../../pages/image.js';
import { fontFile, type PrintedPage, typeset } from '../../pages/typeset.js';

/** With `asPictures`, each page is an image, as a scanner makes it, and the file has no text. */
export function pdfOf(pages: readonly PrintedPage[], asPictures = false): Promise<Buffer> {
  // The library needs a date, and makes the file's id from it. It writes only the keys that it can list.
  const CreationDate = new Date(0);
  const pdf = new PDFDocument({ autoFirstPage: false, font: fontFile(), info: { CreationDate } });
  pdf.info = Object.defineProperty({}, 'CreationDate', { value: CreationDate });
  for (const page of pages) {
    pdf.addPage({ size: [page.width, page.height], margin: 0 });
    if (asPictures) {
      pdf.image(pageImage(page), 0, 0, { width: page.width, height: page.height });
      continue;
    }
    for (const { text, x, y, size, stretch, opacity } of typeset(page, (text) =>
      pdf.fontSize(1).widthOfString(text),
    )) {
      pdf.save().transform(stretch, 0, 0, 1, x, y);
      if (opacity < 1) pdf.fillOpacity(opacity);
      pdf.fontSize(size).text(text, 0, 0, { lineBreak: false, baseline: 'alphabetic' }).restore();
    }
  }
  pdf.end();
  return buffer(pdf);
}
