import { expect, it } from 'vitest';
import { withInertLinks } from '../../../src/read/pdf/links.js';
import { openPdf } from '../../../src/read/pdf/open.js';
import { tracePage } from '../../../src/read/pdf/trace.js';
import { LETTER, linesOf, makePdf, read, write } from './make.js';

it('places the glyphs of the standard fonts as it would with their real substitutes', async () => {
  const fonts = ['Helvetica', 'Helvetica-BoldOblique', 'Times-Roman', 'Courier', 'Symbol', 'ZapfDingbats'];
  const bytes = await makePdf((pdf) => {
    for (const [at, font] of fonts.entries()) pdf.font(font).text('Façade € 1,284.50', 30, 20 + 20 * at);
  });
  const [quick, real] = await Promise.all(
    (['text', 'drawing'] as const).map(async (purpose) => {
      const pdf = await openPdf(bytes, 1e8, purpose);
      const { glyphs } = await tracePage(
        await pdf.getPage(1),
        await pdf.getOptionalContentConfig(),
        new Map(),
      );
      await pdf.destroy();
      return glyphs;
    }),
  );
  expect(quick.length).toBeGreaterThan(60);
  expect(quick).toEqual(real);
});

it('reads the words under a link, and leaves a page that quotes the syntax of one as it is', async () => {
  const bytes = await makePdf((pdf) => {
    write(pdf, LETTER);
    pdf.link(30, 30, 100, 14, 'https://example.com/');
    pdf.addContent('BT /F1 12 Tf 1 0 0 -1 30 130 Tm (Write /Subtype /Link there) Tj ET');
  });
  expect(
    Buffer.from(withInertLinks(bytes))
      .toString('latin1')
      .match(/\/Subtype \/Link/g),
  ).toHaveLength(1);
  expect(linesOf((await read(bytes)).text)).toEqual([...LETTER, 'Write /Subtype /Link there']);
});
