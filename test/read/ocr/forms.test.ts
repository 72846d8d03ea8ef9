import { beforeAll, describe, expect, it } from 'vitest';
import { textAt } from '../../../src/model/content.js';
import { findCombs } from '../../../src/read/ocr/forms/combs.js';
import { linesOf, pictureOf, read } from '../pdf/make.js';

const PROSE = 'Please credit our account before the month ends';

async function pageOf(height: number, draw: (pdf: PDFKit.PDFDocument) => void) {
  const picture = await pictureOf((pdf) => {
    pdf.fontSize(10).lineWidth(0.6).text(PROSE, 20, 8);
    draw(pdf);
  }, height);
  const document = await read(picture);
  const doubted = document.pages![0]!.words.filter(({ confidence }) => confidence! < 0.6);
  return {
    lines: linesOf(document.text.replace(/ {2,}/g, '|').replace(/^\|/gm, '')).slice(1),
    doubted: doubted.map((word) => textAt(document, word)),
  };
}

describe('a form', () => {
  it.each([
    ['joined', 0],
    ['separate', 3],
  ])('gives what stands in %s boxes as words', async (_, apart) => {
    const fields = [
      ['Bank', 'GB29NWBK60161331926819', 13],
      ['Phone', '02079 460011', 13],
      ['Name', 'ORIEL VAN TONGEREN', 16],
      ['Known as', 'ANN  ', 15],
    ] as const;
    const { lines } = await pageOf(120, (pdf) => {
      for (const [row, [label, value, pitch]] of fields.entries()) {
        const y = 30 + 22 * row;
        pdf.text(label, 20, y);
        for (const [at, letter] of [...value].entries()) {
          const x = 80 + at * (pitch + apart / 3);
          pdf.rect(x, y - 4, pitch - (2 * apart) / 3, 15).stroke();
          pdf.text(letter, x + (pitch - (2 * apart) / 3 - pdf.widthOfString(letter)) / 2, y, {
            lineBreak: false,
          });
        }
      }
    });
    expect(lines).toEqual(fields.map(([label, value]) => `${label}|${value.trim()}`));
  });

  it("takes neither a table's columns nor double-width print for boxes", () => {
    const row = (pitch: number, width: number) =>
      Array.from({ length: 6 }, (_, at) => ({ x: at * pitch, y: 0, width, height: 24 }));
    expect([row(44, 16), row(80, 16), row(31, 24)].map((shapes) => findCombs(shapes, 24).length)).toEqual([
      1, 0, 0,
    ]);
  });

  it('gives a figure in a rounded box or a ring once', async () => {
    const { lines } = await pageOf(110, (pdf) => {
      for (const [row, text] of ['300.00', '1,284.50', '73.64'].entries())
        pdf.text('Paid', 20, 32 + 26 * row).text(text, 200, 32 + 26 * row);
      pdf.roundedRect(192, 27, 46, 17, 7).stroke().roundedRect(192, 53, 100, 17, 4).stroke();
      pdf.ellipse(213, 88, 24, 10).stroke();
    });
    expect(lines).toEqual(['Paid|300.00', 'Paid|1,284.50', 'Paid|73.64']);
  });

  it('gives the cells of a table with dashed rules', async () => {
    const { lines } = await pageOf(80, (pdf) => {
      for (const row of [0, 1, 2]) pdf.text('Hinge', 23, 30 + 15 * row).text('4.10', 128, 30 + 15 * row);
      pdf.dash(2, { space: 1.5 });
      for (const x of [20, 100, 150]) pdf.moveTo(x, 26).lineTo(x, 71).stroke();
      for (const y of [26, 41, 56, 71]) pdf.moveTo(20, y).lineTo(150, y).stroke();
    });
    expect(lines).toEqual(Array(3).fill('Hinge|4.10'));
  });

  it('gives a large bold heading whole', async () => {
    const { lines } = await pageOf(90, (pdf) => {
      pdf.text(PROSE, 20, 22).font('Helvetica-Bold').fontSize(36).text('TENDER', 20, 42);
    });
    expect(lines.at(-1)).toBe('TENDER');
  });
});

describe('a leader', () => {
  const dots = '.'.repeat(50);
  let page: Awaited<ReturnType<typeof pageOf>>;
  beforeAll(async () => {
    const rows = [
      `Carriage ${dots} 5.00`,
      `Tax${dots}73.64`,
      `Parts ${'. '.repeat(25)}48.20`,
      `Stamp ${dots} .75`,
      `Refund ${dots}-7.50`,
      `Fee ${dots}50`,
      `Credit ${'-'.repeat(30)}9.10`,
    ];
    page = await pageOf(135, (pdf) => {
      for (const [row, text] of rows.entries()) pdf.text(text, 20, 26 + 15 * row);
    });
  });

  it('is left out, and the amount keeps its digits, point and sign', () => {
    expect(page.lines.slice(0, 5)).toEqual([
      'Carriage|5.00',
      'Tax|73.64',
      'Parts|48.20',
      'Stamp|.75',
      'Refund|-7.50',
    ]);
  });

  it('puts a figure in doubt if its last mark could be a point or a minus', () => {
    expect(page.doubted).toEqual(['50', '9.10']);
  });
});

describe('confidence', () => {
  it('is low on a dotted tint', async () => {
    const { lines, doubted } = await pageOf(50, (pdf) => {
      for (let y = 26; y < 42; y += 1.2) for (let x = 90; x < 150; x += 1.2) pdf.rect(x, y, 0.45, 0.45);
      pdf.fill().text('1,284.50', 100, 30);
    });
    expect(lines).toHaveLength(1);
    expect(doubted.join(' ')).toBe(lines[0]);
  });
});
