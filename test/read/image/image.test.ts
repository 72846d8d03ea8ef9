import sharp from 'sharp';
import { afterAll, describe, expect, it } from 'vitest';
import { closeOcr } from '../../../src/read/ocr/index.js';
import { LETTER, linesOf, pictureOf, read, write } from '../pdf/make.js';

afterAll(closeOcr);
const scan = await pictureOf(LETTER);
// Most of OCR's time goes on pixels, so the cases that are not about resolution use fewer.
const small = await sharp(scan).resize(900).toBuffer();
const linesIn = async (image: sharp.Sharp) => linesOf((await read(await image.toBuffer())).text);

describe('images', () => {
  it.each(['png', 'jpeg', 'webp', 'gif'] as const)('reads %s', async (format) => {
    const document = await read(await sharp(small).toFormat(format).toBuffer());
    expect(document).toMatchObject({ status: 'read', format, pages: [{ source: 'ocr', width: 900 }] });
    expect(linesOf(document.text)).toEqual(LETTER);
  });

  it('reads each page of a TIFF, up to the page limit', async () => {
    const pages = [scan, await pictureOf(['Second sheet of the delivery note'])];
    const tiff = await sharp(pages, { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer();
    const document = await read(tiff);
    expect(document.pages).toHaveLength(2);
    expect(linesOf(document.text)).toEqual([...LETTER, 'Second sheet of the delivery note']);
    expect((await read(tiff, { limits: { pages: 1 } })).reason).toMatch(/2 pages, over the limit of 1/);
  });

  it.each([90, 180, 270, 4, -9, 93])('sets a scan turned by %i degrees upright', async (angle) => {
    expect(await linesIn(sharp(small).rotate(angle, { background: 'white' }))).toEqual(LETTER);
  });

  it('keeps the order of a long page that is upside down', async () => {
    const lines = Array.from(
      { length: 12 },
      (_, index) => `Shelf number ${index + 20} was delivered to the yard`,
    );
    expect(await linesIn(sharp(await pictureOf(lines, 280)).rotate(180))).toEqual(lines);
  });

  it('follows EXIF orientation, mirrored too', async () => {
    const stored = await sharp(small).flop().toBuffer();
    expect(await linesIn(sharp(stored).withMetadata({ orientation: 2 }).jpeg())).toEqual(LETTER);
  });

  it('reads a scan of 75 dpi', async () => {
    expect(await linesIn(sharp(scan).resize(417))).toEqual(LETTER);
  });

  it('reads faded print beside black print', async () => {
    const picture = await pictureOf((pdf) => {
      write(pdf.fillColor('#bbb'), LETTER);
      pdf.fillColor('black').font('Helvetica-Bold').text('Received with thanks', 30, 120);
    });
    expect(await linesIn(sharp(picture))).toEqual([...LETTER, 'Received with thanks']);
  });

  it('reads a ruled table with a dark header', async () => {
    const rows = [
      ['Item', 'Amount'],
      ['Oak shelf', '80.00'],
      ['Delivery', '19.50'],
    ];
    const picture = await pictureOf((pdf) => {
      pdf.rect(26, 24, 300, 20).fill('#234');
      for (const [row, cells] of rows.entries()) {
        for (const [column, cell] of cells.entries()) {
          pdf.rect(26 + 150 * column, 24 + 20 * row, 150, 20).stroke('black');
          pdf.fillColor(row ? 'black' : 'white').text(cell, 30 + 150 * column, 30 + 20 * row);
        }
      }
    });
    expect((await linesIn(sharp(picture))).map((line) => line.split(/ {2,}/))).toEqual(rows);
  });

  it.each([
    ['French', ['Facture pour la fenêtre du château', 'Montant à régler dès réception']],
    ['German', ['Rechnung für die Tür und das Gerüst', 'Bitte überweisen Sie die Gebühr, viele Grüße']],
  ])('reads %s with its accents', async (_, lines) => {
    expect(await linesIn(sharp(await pictureOf(lines)))).toEqual(lines);
  });

  it('says so when there is no text', async () => {
    const picture = await pictureOf((pdf) => pdf.circle(200, 100, 60).fill('grey'));
    expect(await read(picture)).toMatchObject({
      status: 'partial',
      text: '',
      reason: expect.stringMatching(/No text/),
    });
  });

  it('says so when OCR is too poor to trust', async () => {
    const mirrored = await sharp(await pictureOf([...LETTER, ...LETTER]))
      .flop()
      .resize(330)
      .toBuffer();
    expect(await read(mirrored)).toMatchObject({
      status: 'partial',
      reason: expect.stringMatching(/page 1 is too poor/),
    });
  });

  it('names the cause when it cannot read', async () => {
    expect((await read(scan, { limits: { pixels: 1000 } })).reason).toMatch(
      /1667 × 834 pixels, over the limit/,
    );
    expect(await read(scan.subarray(0, scan.length / 2))).toMatchObject({
      status: 'unreadable',
      reason: expect.stringMatching(/cut short/),
    });
    const heic = Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'latin1');
    expect(await read(heic)).toMatchObject({
      status: 'unsupported',
      reason: expect.stringMatching(/HEIC.*JPEG/),
    });
  });
});
