import { PDFDocument as EditablePdf, PDFDict, PDFName } from '@cantoo/pdf-lib';
import { afterAll, describe, expect, it } from 'vitest';
import { textAt } from '../../../src/model/content.js';
import { closeOcr } from '../../../src/read/ocr/index.js';
import { LETTER, linesOf, makePdf, pictureOf, read, write } from './make.js';

afterAll(closeOcr);
const scan = await pictureOf(LETTER);
const placeScan = (pdf: PDFKit.PDFDocument) => pdf.image(scan, 0, 0, { width: 400 });

/** The page looks the same, but its font says that each code stands for the character `shift` further on. */
async function withWrongCharacterMap(shift: number, lines = LETTER, [first, last] = ['!', '~']) {
  const pdf = await EditablePdf.load(await makePdf((page) => write(page, lines)));
  const [from, to] = [first, last].map((character) => character.charCodeAt(0).toString(16));
  const target = (first.charCodeAt(0) + shift).toString(16).padStart(4, '0');
  const map = `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 2 beginbfrange <20> <7e> <0020> <${from}> <${to}> <${target}> endbfrange endcmap`;
  for (const [, object] of pdf.context.enumerateIndirectObjects()) {
    if (object instanceof PDFDict && object.has(PDFName.of('BaseFont'))) {
      object.set(PDFName.of('ToUnicode'), pdf.context.register(pdf.context.stream(map)));
    }
  }
  return pdf.save();
}

describe('PDFs that need OCR', () => {
  it('reads only the scanned pages of a mixed file by OCR, with boxes in points', async () => {
    const document = await read(
      await makePdf((pdf) => placeScan(pdf.text('Covering note', 30, 30).addPage())),
    );
    expect(document.pages!.map((page) => page.source)).toEqual(['text', 'ocr']);
    expect(linesOf(document.text)).toEqual(['Covering note', ...LETTER]);
    const { box, confidence } = document.pages![1]!.words[0]!;
    expect(Math.hypot(box.x - 30, box.y - 30)).toBeLessThan(3);
    expect(confidence).toBeGreaterThan(0.8);
  });

  it('reads a scan under a typed stamp, and the stamp once and exactly', async () => {
    const document = await read(await makePdf((pdf) => placeScan(pdf).text('EXH-000123', 30, 170)));
    expect(linesOf(document.text)).toEqual([...LETTER, 'EXH-000123']);
    const stamp = document.pages![0]!.words.find((word) => textAt(document, word) === 'EXH-000123');
    expect(stamp).not.toHaveProperty('confidence');
  });

  it('reads a scan that is pasted under a typed paragraph', async () => {
    const note = Array(3).fill('The paper below was received by post and filed today');
    const { text } = await read(
      await makePdf((pdf) => write(pdf.image(scan, 0, 100, { width: 400 }), note), { size: [400, 300] }),
    );
    expect(linesOf(text)).toEqual([...note, ...LETTER]);
  });

  it.each([
    ['private-use codes', 0xe000],
    ['shifted letters', 3],
  ])('falls back to OCR when the text layer is %s', async (_, shift) => {
    const document = await read(await withWrongCharacterMap(shift));
    expect(document).toMatchObject({ status: 'read', pages: [{ source: 'ocr' }] });
    expect(linesOf(document.text)).toEqual(LETTER);
  });

  it('reads by OCR only the phrases that lack a character, and keeps the others exactly', async () => {
    const lines = [
      ...LETTER,
      'Reference Il1O0-lI10',
      'Six boxes of mixed fixings',
      'The next shipment leaves on Monday',
    ];
    const document = await read(await withWrongCharacterMap(0xe000, lines, ['x', 'x']));
    expect(linesOf(document.text)).toEqual(lines);
    const scanned = document.pages![0]!.words.filter((word) => word.confidence !== undefined);
    expect(scanned.map((word) => textAt(document, word)).join(' ')).toBe(
      lines.filter((line) => line.includes('x')).join(' '),
    );
  });

  it('keeps a text layer of codes that only look garbled', async () => {
    const codes = ['BRKT HNGS PLTS', 'SCRW BLTS WSHR', 'DRWR KNBS HNDL'];
    const document = await read(await makePdf((pdf) => write(pdf, codes)));
    expect(document).toMatchObject({ status: 'read', text: codes.join('\n'), pages: [{ source: 'text' }] });
  });

  it('refuses a picture over the pixel limit instead of leaving it out', async () => {
    const document = await read(await makePdf(placeScan), { limits: { pixels: 1_000_000 } });
    expect(document).toMatchObject({ status: 'unreadable', reason: expect.stringMatching(/pixels limit/) });
  });
});
