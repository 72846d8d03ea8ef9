import { PDFDocument, PDFString } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { describe, expect, it, vi } from 'vitest';
import { trustedPages } from '../../../src/read/layout/doubts.js';
import { Scanner } from '../../../src/read/ocr/scanner.js';
import { LETTER, makePdf, pictureOf, read, write } from './make.js';

const SECRET = 'Ada Example';
const AT = [30, 150];
const BOX = [28, 147, 90, 16];
/** The same box, from the bottom of the page. */
const RECT = [28, 37, 118, 53];

const say = (pdf, text = SECRET, [x, y] = AT) => pdf.text(text, x, y, { lineBreak: false });
const page = (draw, options?) =>
  makePdf((pdf) => {
    write(pdf, LETTER);
    draw(pdf);
  }, options);
const textOf = async (draw) => (await read(await page(draw))).text;
const picture = (fill, noise?) =>
  sharp({ create: { width: 180, height: 40, channels: noise ? 3 : 4, background: fill, noise } })
    .png()
    .toBuffer();
const place = (pdf, bytes) => pdf.image(bytes, BOX[0], BOX[1], { width: BOX[2], height: BOX[3] });

async function edited(bytes, edit) {
  const file = await PDFDocument.load(bytes);
  edit(file.getPage(0).node, file.context, file.catalog);
  return (await read(await file.save())).text;
}
const annotate = (bytes, annotation) =>
  edited(bytes, (node, context) =>
    node.addAnnot(context.register(context.obj({ Type: 'Annot', Rect: RECT, F: 4, ...annotation }))),
  );
const QUAD = [28, 53, 118, 53, 28, 37, 118, 37];

describe('text that a viewer does not show', () => {
  it.each(
    Object.entries({
      'a black box': (pdf) =>
        say(pdf)
          .rect(...BOX)
          .fill('black'),
      'a rounded red box': (pdf) =>
        say(pdf)
          .roundedRect(...BOX, 4)
          .fill('red'),
      'a broad pen': (pdf) => say(pdf).moveTo(28, 155).lineTo(118, 155).lineWidth(14).stroke(),
      'a black ground': (pdf) => say(pdf.rect(...BOX).fill('black')),
      'a gradient': (pdf) =>
        say(pdf)
          .rect(...BOX)
          .fill(pdf.linearGradient(0, 0, 99, 0).stop(0, 'red').stop(1, 'blue')),
      'white ink': (pdf) => say(pdf.fillColor('#fefefe')),
      'clear ink': (pdf) => say(pdf.fillOpacity(0)),
      'no ink': (pdf) => say(pdf.addContent('3 Tr')),
      'a clip': (pdf) => say(pdf.rect(200, 0, 50, 50).clip()),
      'the edge of the page': (pdf) => say(pdf, SECRET, [30, -40]),
      'its size': (pdf) => say(pdf.fontSize(0.3)),
      'a line through it': (pdf) => pdf.text(SECRET, ...AT, { strike: true, width: 200 }),
    }),
  )('is left out for %s', async (_, draw) => {
    const text = await textOf(draw);
    expect(text).toContain('Total due 1,284.50');
    expect(text).not.toMatch(/Ada|\n.*Example/);
  });

  it('is left out under a picture, plain or not', async () => {
    for (const bytes of [
      await picture('white'),
      await picture('grey', { type: 'gaussian', mean: 128, sigma: 60 }),
    ])
      expect(await textOf((pdf) => place(say(pdf), bytes))).not.toContain('Ada');
  });

  it('is left out if it is white on a white picture, but not on a dark one', async () => {
    const on = (bytes) => textOf((pdf) => say(place(pdf, bytes).fillColor('white')));
    expect(await on(await picture('white'))).not.toContain('Ada');
    expect(await on(await picture('navy'))).toContain(SECRET);
  });

  it('gives way to what was typed over it, letter by letter', async () => {
    const text = await textOf((pdf) => {
      say(pdf, 'Order 5512');
      const x = 30 + pdf.widthOfString('Order 55');
      say(pdf.rect(x, 147, 30, 16).fill('white').fillColor('black'), '80', [x, 150]);
    });
    expect(text).toMatch(/Order 5580$/);
  });

  it.each([
    { Subtype: 'Redact' },
    { Subtype: 'Square', IC: [0, 0, 0], C: [0, 0, 0] },
    { Subtype: 'Highlight', C: [0, 0, 0], QuadPoints: QUAD },
  ])('is left out under a $Subtype annotation', async (annotation) => {
    expect(await annotate(await page(say), annotation)).not.toContain('Ada');
  });

  it('is left out on a layer that is switched off', async () => {
    const bytes = await page((pdf) => say(pdf.addContent('/OC /Draft BDC')).addContent('EMC'));
    const withLayer = (state) =>
      edited(bytes, (node, context, catalog) => {
        const layer = context.register(context.obj({ Type: 'OCG', Name: PDFString.of('Draft') }));
        node.Resources().set(context.obj('Properties'), context.obj({ Draft: layer }));
        catalog.set(context.obj('OCProperties'), context.obj({ OCGs: [layer], D: { [state]: [layer] } }));
      });
    expect(await withLayer('OFF')).not.toContain('Ada');
    expect(await withLayer('ON')).toContain('Ada');
  });
});

describe('text that a viewer shows', () => {
  it.each(
    Object.entries({
      shading: (pdf) =>
        say(
          pdf
            .rect(...BOX)
            .fill('#dddddd')
            .fillColor('black'),
        ),
      'white on a dark band': (pdf) =>
        say(
          pdf
            .rect(...BOX)
            .fill('navy')
            .fillColor('white'),
        ),
      'white on a gradient': (pdf) =>
        say(
          pdf
            .rect(...BOX)
            .fill(pdf.linearGradient(0, 0, 99, 0).stop(0, 'red').stop(1, 'blue'))
            .fillColor('white'),
        ),
      'a wash': (pdf) =>
        say(pdf)
          .rect(...BOX)
          .fillOpacity(0.4)
          .fill('yellow'),
      'a frame': (pdf) =>
        say(pdf)
          .rect(20, 140, 120, 30)
          .rect(...BOX)
          .fill('black', 'even-odd'),
      'an underline': (pdf) => pdf.text(SECRET, ...AT, { underline: true, width: 200 }),
      "a form's rule": (pdf) => say(pdf).moveTo(10, 155).lineTo(390, 155).stroke(),
      'the edge of a cell': (pdf) => say(pdf.rect(28, 147, 45, 16).clip()),
    }),
  )('is kept with %s', async (_, draw) => {
    expect(await textOf(draw)).toContain(SECRET);
  });

  it('is kept under a highlight or a clear picture', async () => {
    expect(
      await annotate(await page(say), { Subtype: 'Highlight', C: [1, 1, 0], QuadPoints: QUAD }),
    ).toContain(SECRET);
    const veil = await picture({ r: 255, g: 0, b: 0, alpha: 0.2 });
    expect(await textOf((pdf) => place(say(pdf), veil))).toContain(SECRET);
  });

  it('takes in a note on the page, but not a hidden one', async () => {
    const note = {
      Subtype: 'FreeText',
      Contents: PDFString.of('Paid by cheque'),
      DA: PDFString.of('/Helv 9 Tf'),
    };
    expect(await annotate(await page(() => {}), note)).toContain('Paid by cheque');
    expect(await annotate(await page(() => {}), { ...note, F: 2 })).not.toContain('cheque');
  });

  it('joins raised cents to their price, and no footnote to its number', async () => {
    const raised = (text, mark, y) => (pdf) => {
      const x = 30 + say(pdf.fontSize(18), text, [30, y]).widthOfString(text);
      say(pdf.fontSize(9), mark, [x, y]);
    };
    expect(await textOf(raised('Lamp $49', '99', 120))).toContain('Lamp $49.99');
    expect(await textOf(raised('Lamp $49.00', '12', 120))).toContain('Lamp $49.00 12');
  });
});

describe('scans and pictures', () => {
  const whole = { width: 400, height: 200 };

  it("keeps a scan's text layer above or below it, but for what was blotted out", async () => {
    const scan = await pictureOf((pdf) => {
      write(pdf, LETTER);
      pdf.rect(...BOX).fill('black');
    });
    const below = await read(await page((pdf) => say(pdf).image(scan, 0, 0, whole)));
    const above = await read(
      await makePdf((pdf) => {
        write(pdf.image(scan, 0, 0, whole).addContent('3 Tr'), LETTER);
        say(pdf)
          .rect(...BOX)
          .fill('black');
      }),
    );
    for (const { text, pages } of [below, above]) {
      expect(pages[0].words.filter((word) => word.confidence === undefined)).toHaveLength(16);
      expect(text).not.toContain('Ada');
    }
  });

  it('does not read a scan under an annotation', async () => {
    const scan = await pictureOf((pdf) => write(say(pdf), LETTER));
    const bytes = await makePdf((pdf) => pdf.image(scan, 0, 0, whole));
    for (const annotation of [{ Subtype: 'Redact' }, { Subtype: 'Square', IC: [0, 0, 0] }]) {
      const text = await annotate(bytes, annotation);
      expect(text).toContain('20417');
      expect(text).not.toContain('Ada');
    }
  });

  it('reads a picture on a typed page, and spends no OCR on a logo', async () => {
    const [receipt, logo] = [await pictureOf(LETTER), await pictureOf(['Example Total 99.00'], 60)];
    const typed = (draw) =>
      makePdf(
        (pdf) =>
          draw(pdf.text('The committee met and agreed the accounts. '.repeat(30), 30, 120, { width: 500 })),
        { size: 'A4' },
      );
    const scanning = vi.spyOn(Scanner.prototype, 'read');
    await read(
      await typed((pdf) => pdf.image(logo, 30, 20, { width: 500 }).image(logo, 30, 500, { width: 120 })),
    );
    expect(scanning).not.toHaveBeenCalled();
    scanning.mockRestore();
    const { text, status } = await read(await typed((pdf) => pdf.image(receipt, 30, 400, { width: 300 })));
    expect([status, text]).toEqual(['read', expect.stringContaining('Total due 1,284.50')]);
  });

  it('keeps only the sure words of a poor scan', () => {
    const scanned = {
      layers: [
        [
          { text: 'Total', confidence: 0.9 },
          { text: 'Adq', confidence: 0.4 },
        ],
      ],
    };
    const words = (doubt) => trustedPages([{ page: scanned, doubt }])[0].layers[0].map(({ text }) => text);
    expect([words('poor'), words(undefined)]).toEqual([['Total'], ['Total', 'Adq']]);
  });
});
