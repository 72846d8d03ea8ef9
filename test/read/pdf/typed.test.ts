import { degrees, PDFDocument as EditablePdf } from '@cantoo/pdf-lib';
import { describe, expect, it } from 'vitest';
import { textAt } from '../../../src/model/content.js';
import { readDocuments } from '../../../src/read/index.js';
import { pdfReader } from '../../../src/read/pdf/index.js';
import { LETTER, linesOf, makePdf, read, write } from './make.js';

const letter = (options = {}) => makePdf((pdf) => write(pdf, LETTER), options);

describe('typed PDFs', () => {
  it('gives each word its range and box, and parts pages with a blank line', async () => {
    const document = await read(
      await makePdf((pdf) => pdf.text('First page', 30, 40).addPage().text('Second', 9, 9)),
    );
    expect(document).toMatchObject({ status: 'read', format: 'pdf', text: 'First page\n\nSecond' });
    const [first, second] = document.pages!;
    expect(first).toMatchObject({ width: 400, height: 200, source: 'text' });
    expect(first!.words.map((word) => textAt(document, word))).toEqual(['First', 'page']);
    expect(first!.words[0]!.box).toMatchObject({ x: 30, height: 12 });
    expect(Math.abs(first!.words[0]!.box.y - 40)).toBeLessThan(2);
    expect(textAt(document, second!)).toBe('Second');
  });

  it('keeps the rows and columns of a table that is drawn column by column', async () => {
    const rows = [
      ['Item', 'Qty', 'Amount'],
      ['Oak shelf', '2', '80.00'],
      ['Delivery', '', '9.50'],
    ];
    const { text } = await read(
      await makePdf((pdf) => {
        for (const column of [2, 0, 1])
          for (const [row, cells] of rows.entries())
            pdf.text(cells[column]!, 30 + 130 * column, 30 + 16 * row);
      }),
    );
    const lines = text.split('\n');
    expect(lines.map((line) => line.split(/ {2,}/))).toEqual(rows.map((row) => row.filter(Boolean)));
    expect(lines[2]!.indexOf('9.50')).toBe(lines[0]!.indexOf('Amount'));
  });

  it('reads columns of prose one after the other', async () => {
    const prose = (name: string) =>
      `The ${name} shall keep the goods safe and dry until they are collected. `.repeat(4).trim();
    const { text } = await read(
      await makePdf((pdf) => {
        pdf.fontSize(10).text('Terms of storage agreed between the two parties named below', 60, 10);
        pdf.text(prose('seller'), 20, 40, { width: 170 }).text(prose('buyer'), 210, 40, { width: 170 });
      }),
    );
    expect(linesOf(text).slice(1).join(' ')).toBe(`${prose('seller')} ${prose('buyer')}`);
  });

  it('joins a word that changes font, but not a footnote mark to an amount', async () => {
    const { text } = await read(
      await makePdf((pdf) => {
        pdf.text('In', 30, 30, { continued: true }).font('Helvetica-Bold').text('voice 250');
        const end = 30 + pdf.widthOfString('voice 250') + pdf.font('Helvetica').widthOfString('In');
        pdf.fontSize(7).text('1', end, 29);
      }),
    );
    expect(text).toBe('Invoice 250 1');
  });

  it('closes up a letter-spaced heading', async () => {
    expect(
      (await read(await makePdf((pdf) => pdf.text('INVOICE', 30, 30, { characterSpacing: 3 })))).text,
    ).toBe('INVOICE');
  });

  it.each([
    ['as a whole', ['Bill 1100.00']],
    ['letter by letter', [...'Bill 1100.00']],
  ])('reads text overprinted %s once', async (_, parts) => {
    const { text } = await read(
      await makePdf((pdf) => {
        let x = 30;
        for (const part of parts) {
          for (const offset of [0, 0.3]) pdf.text(part, x + offset, 30, { lineBreak: false });
          x += pdf.widthOfString(part);
        }
      }),
    );
    expect(text).toBe('Bill 1100.00');
  });

  it.each([90, 180, 270])('sets a page rotated by %i degrees upright', async (angle) => {
    const pdf = await EditablePdf.load(await letter());
    pdf.getPage(0).setRotation(degrees(angle));
    expect((await read(await pdf.save())).pages).toEqual((await read(await letter())).pages);
  });

  it('puts a note that runs up the margin after the body', async () => {
    const { text } = await read(
      await makePdf((pdf) => {
        write(pdf, LETTER);
        pdf.rotate(-90, { origin: [5, 150] }).text('Registered office', 5, 150);
      }),
    );
    expect(linesOf(text)).toEqual([...LETTER, 'Registered office']);
  });

  it('reads form values beside their labels', async () => {
    const pdf = await EditablePdf.load(await makePdf((page) => write(page, ['Order number', 'Urgent'])));
    const field = pdf.getForm().createTextField('order');
    field.setText('PO-7731');
    field.addToPage(pdf.getPage(0), { x: 150, y: 158, width: 100, height: 14 });
    const box = pdf.getForm().createCheckBox('urgent');
    box.addToPage(pdf.getPage(0), { x: 150, y: 141, width: 12, height: 12 });
    box.check();
    expect((await read(await pdf.save())).text).toMatch(/^Order number +PO-7731\nUrgent +\[x\]$/);
  });

  it('drops comments that open on a click, and keeps authors out of the text', async () => {
    const bytes = await makePdf(
      (pdf) => {
        write(pdf, LETTER);
        pdf.note(200, 150, 150, 30, 'Chase this one', { T: new String('Remy Sample') } as object);
      },
      { info: { Author: 'Ada Example' } },
    );
    const document = await read(bytes);
    expect(linesOf(document.text)).toEqual(LETTER);
    expect(document.metadataNames).toEqual(['Ada Example', 'Remy Sample']);
  });

  it('gives embedded files as children', async () => {
    const xml = '<?xml version="1.0"?><Invoice><ID>20417</ID></Invoice>';
    const [, child] = await readDocuments(
      await makePdf((pdf) => pdf.text('Invoice').file(Buffer.from(xml), { name: 'factur-x.xml' })),
    );
    expect(child).toMatchObject({ path: 'factur-x.xml', parent: '', text: xml });
  });

  it('reads past an owner password and stray leading bytes', async () => {
    expect(linesOf((await read(await letter({ ownerPassword: 'owner', pdfVersion: '1.7' }))).text)).toEqual(
      LETTER,
    );
    const stray = Buffer.concat([Buffer.from('\ufeffHTTP/1.1 200 OK\r\n\r\n'.padEnd(1500)), await letter()]);
    expect(linesOf((await read(stray)).text)).toEqual(LETTER);
  });

  it('does not take a message or a note that holds a PDF header for a PDF', async () => {
    expect(pdfReader.accepts(Buffer.concat([Buffer.from('From: a@example.com\n\n'), await letter()]))).toBe(
      false,
    );
    expect(pdfReader.accepts(Buffer.from('Such files start with %PDF-1.7 and a comment.'))).toBe(false);
  });

  it('names the cause when it cannot read', async () => {
    const refused = (cause: RegExp) => ({ status: 'unreadable', reason: expect.stringMatching(cause) });
    expect(await read(await letter({ userPassword: 'secret' }))).toMatchObject(
      refused(/locked with a password/),
    );
    expect(await read((await letter()).subarray(0, 300))).toMatchObject(refused(/damaged or cut short/));
    const long = await makePdf((pdf) => pdf.addPage().addPage());
    expect(await read(long, { limits: { pages: 2 } })).toMatchObject(refused(/3 pages, over the limit of 2/));
    expect(await read(long)).toMatchObject({
      status: 'partial',
      reason: expect.stringMatching(/every page is blank/),
    });
  });
});
