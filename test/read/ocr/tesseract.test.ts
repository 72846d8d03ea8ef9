import { describe, expect, it } from 'vitest';
import { findBands } from '../../../src/read/ocr/tesseract/bands.js';
import { reconcile } from '../../../src/read/ocr/tesseract/figures.js';
import { Workers } from '../../../src/read/ocr/tesseract/worker.js';
import { linesOf, pictureOf, read } from '../pdf/make.js';

describe('a worker', () => {
  it('refuses a corrupt picture, reads the next one, and finishes its jobs before it closes', async () => {
    const workers = new Workers();
    const paper = { width: 60, height: 60, pixels: new Uint8Array(3600).fill(255) };
    const jobs = [
      workers.read({ ...paper, width: -1 }, 'eng', false),
      workers.read(paper, 'eng', false),
      workers.close(),
    ];
    const [corrupt, blank] = await Promise.allSettled(jobs);
    expect(corrupt).toMatchObject({ reason: { message: expect.stringContaining('OCR failed') } });
    expect(blank).toEqual({ status: 'fulfilled', value: [] });
  });
});

describe('several readings of a figure', () => {
  const word = (text: string, confidence: number, left = 0) => {
    const box = { x: left, y: 0, width: 50, height: 24 };
    return { text, confidence, left, right: left + 50, baseline: 24, size: 33, box };
  };

  const settle = (...words: ReturnType<typeof word>[]) =>
    reconcile(
      words.map((one) => [one]),
      [],
    );

  it('give the surest of those that agree on its digits, and doubt it if none do', () => {
    expect(settle(word('24.00', 0.9), word('28,00', 0.6), word('28.00', 0.8))).toEqual([word('28.00', 0.8)]);
    expect(settle(word('28.00', 0.8), word('24.00', 0.7))).toEqual([word('28.00', 0.5)]);
  });

  it('give the one with a character for each shape', () => {
    const shapes = [0, 12, 24, 36].map((x) => ({ x, y: 0, width: 9, height: 24 }));
    expect(reconcile([[word('600', 0.75)], [word('6.00', 0.7)]], shapes)).toEqual([word('6.00', 0.7)]);
  });

  it('leave the words beside it as they were first read', () => {
    const first = [word('mill', 0.7), word('28.00', 0.8, 60)];
    expect(reconcile([first, [word('mall', 0.9), word('28.00', 0.7, 60)]], [])).toEqual(first);
  });
});

describe('lines', () => {
  const letters = (x: number, y: number, count: number) =>
    Array.from({ length: count }, (_, index) => ({ x: x + 18 * index, y, width: 15, height: 24 }));

  it('takes in a lone figure and a full stop, and leaves out a speck', () => {
    const stop = { x: 190, y: 120, width: 4, height: 4 };
    const speck = { x: 50, y: 400, width: 9, height: 9 };
    const bands = findBands([...letters(100, 100, 5), stop, ...letters(600, 100, 1), speck], 24);
    expect(bands.map(({ shapes }) => shapes.length)).toEqual([7]);
  });

  it('reads blocks that stand side by side with their lines out of step', async () => {
    const [left, right] = [
      ['Harbour Mill', 'Weir Lane', 'Upper Town'],
      ['Order 4471', 'Total 80.50'],
    ];
    const picture = await pictureOf((pdf) => {
      for (const [row, text] of left.entries()) pdf.text(text, 30, 20 + 14 * row);
      for (const [row, text] of right.entries()) pdf.text(text, 200, 27 + 14 * row);
    }, 80);
    const phrases = linesOf((await read(picture)).text).flatMap((line) => line.split(/ {2,}/));
    expect(phrases.sort()).toEqual([...left, ...right].sort());
  });

  it('keeps the marks of addresses and amounts', async () => {
    const line = 'ann_lee@mill.example paid -1,204.50 on 03/04/2025';
    expect((await read(await pictureOf((pdf) => pdf.text(line, 30, 20), 50))).text.trim()).toBe(line);
  });
});
