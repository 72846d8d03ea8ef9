import { PDFDocument as EditablePdf, PDFDict, PDFName } from '@cantoo/pdf-lib';
import { base, Faker } from '@faker-js/faker';
import sharp from 'sharp';
import { afterAll, describe, expect, it } from 'vitest';
import { closeOcr } from '../../../src/read/ocr/index.js';
import { LETTER, linesOf, makePdf, pictureOf, read, write } from './make.js';

afterAll(closeOcr);

/** An engine that cannot load, so that any use of OCR fails the reading. */
const NO_OCR = { ocr: { engine: 'pp-ocr', model: '/no/such/model' } } as const;
const print = await pictureOf(LETTER);
const { width, height } = await sharp(print).metadata();

/** A dark, mottled ground, as behind many slides. */
async function texture() {
  const { number } = new Faker({ locale: base, seed: 1 });
  const grains = Buffer.from(Array.from({ length: 160 * 80 }, () => number.int({ min: 36, max: 64 })));
  return sharp(grains, { raw: { width: 160, height: 80, channels: 1 } })
    .resize(width, height, { fit: 'fill' })
    .png()
    .toBuffer();
}
const ground = await texture();
const whitePrintOnGround = await sharp(ground)
  .composite([{ input: await sharp(print).negate().toBuffer(), blend: 'lighten' }])
  .png()
  .toBuffer();

const slide = (picture: Buffer, typed: string[]) =>
  makePdf((pdf) => {
    pdf.image(picture, 0, 0, { width: 400 }).fillColor('white');
    for (const [index, line] of typed.entries()) pdf.text(line, 30, 130 + 18 * index, { lineBreak: false });
  });

describe('pictures behind typed text', () => {
  it.each([
    ['a title', ['Our plans for the year']],
    ['a paragraph', Array(3).fill('The workshop moves to larger premises in the spring')],
  ])('takes %s from a textured slide without OCR', async (_, typed) => {
    const document = await read(await slide(ground, typed), NO_OCR);
    expect(document.status).toBe('read');
    expect(linesOf(document.text)).toEqual(typed);
  });

  it.each([
    ['beside typed text', ['Sheet two']],
    ['alone', []],
  ])('reads light print on a textured picture %s, and none of the texture', async (_, typed) => {
    const document = await read(await slide(whitePrintOnGround, typed));
    expect(document.status).toBe('read');
    expect(linesOf(document.text)).toEqual([...LETTER, ...typed]);
  });

  it('says without OCR that a photograph of a texture has no text', async () => {
    expect(await read(ground, NO_OCR)).toMatchObject({ text: '', reason: expect.stringMatching(/No text/) });
  });

  it.each([-18, 12, 90, 180])('reads a scan that is turned by %i° under typed text', async (degrees) => {
    const turned = await sharp(print).rotate(degrees, { background: 'white' }).png().toBuffer();
    const note = Array(3).fill('The paper below was received by post and filed today');
    const bytes = await makePdf((pdf) => write(pdf.image(turned, 0, 100, { fit: [400, 400] }), note), {
      size: [400, 500],
    });
    expect(linesOf((await read(bytes)).text)).toEqual(expect.arrayContaining(LETTER));
  });

  const FIGURES = ['Item Jan Feb', 'Rent 950 975', 'Fuel 120 85', 'Tax 310 295'];
  const BOUGHT = ['Timber 2 48.00', 'Hinges 12 7.50', 'Delivery 4 9.00', 'Brushes 3 6.20'];

  it.each([
    ['of short cells', FIGURES, 'white', 'black'],
    ['on grey paper', BOUGHT, '#b4b4b4', '#222222'],
    ['in faded print', BOUGHT, '#969696', '#808080'],
  ])('reads every cell in the picture of a table %s', async (_, rows, paper, ink) => {
    const table = await pictureOf((pdf) => {
      pdf.rect(0, 0, 400, 200).fill(paper).fillColor(ink);
      for (const [row, cells] of rows.entries())
        for (const [column, cell] of cells.split(' ').entries())
          pdf.text(cell, 30 + 110 * column, 30 + 20 * row);
    });
    const note = Array(3).fill('The paper below was received by post and filed today');
    const bytes = await makePdf((pdf) => write(pdf.image(table, 0, 100, { width: 400 }), note), {
      size: [400, 300],
    });
    expect(linesOf((await read(bytes)).text.replace(/ +/g, ' '))).toEqual([...note, ...rows]);
  });

  /** A page on which the glyph with this code has no character. */
  async function unmapping(code: string, lines: string[]) {
    const pdf = await EditablePdf.load(await makePdf((page) => write(page, lines)));
    const map = `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 2 beginbfrange <20> <7e> <0020> <${code}> <${code}> <007f> endbfrange endcmap`;
    for (const [, object] of pdf.context.enumerateIndirectObjects()) {
      if (object instanceof PDFDict && object.has(PDFName.of('BaseFont')))
        object.set(PDFName.of('ToUnicode'), pdf.context.register(pdf.context.stream(map)));
    }
    return pdf.save();
  }

  it('says that a stamped sheet was hard to read, however few its words', async () => {
    const sheet = await pictureOf((pdf) => {
      pdf.text('PAID', 30, 30, { lineBreak: false });
      pdf.font('Symbol').text('zxzxzxzxzxzxzxzxzxzx', 80, 30, { lineBreak: false });
    });
    const document = await read(
      await makePdf((pdf) => pdf.image(sheet, 0, 0, { width: 400 }).text('EXH-000123', 30, 170)),
    );
    expect(document).toMatchObject({ status: 'partial', reason: expect.stringMatching(/too poor/) });
    expect(document.text).toContain('PAID');
  });

  it('keeps the text layer of a form whose rows of dots have no character', async () => {
    const rows = ['Wages paid', 'Rent paid', 'Fees paid'];
    const dotted = rows.map((label, at) => `${label} ${'~'.repeat(3 + 3 * at)} 1,284.50`);
    const { text } = await read(await unmapping('7e', dotted), NO_OCR);
    expect(linesOf(text.replace(/ +/g, ' '))).toEqual(rows.map((label) => `${label} 1,284.50`));
  });

  it('does not take noughts that have no character for a row of dots', async () => {
    const rows = ['Wages paid 48 000', 'Rent paid 12 000', 'Fees paid 35 000'];
    const { text } = await read(await unmapping('30', rows));
    expect(linesOf(text.replaceAll(' ', ''))).toEqual(rows.map((row) => row.replaceAll(' ', '')));
  });
});
