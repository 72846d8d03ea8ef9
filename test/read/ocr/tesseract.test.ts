import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { decode } from '../../../src/read/ocr/tesseract/decode.js';
import { loadModel } from '../../../src/read/ocr/tesseract/index.js';
import { batchesOf } from '../../../src/read/ocr/tesseract/lanes.js';
import { parseModel } from '../../../src/read/ocr/tesseract/model.js';
import { LINE_HEIGHT, Network } from '../../../src/read/ocr/tesseract/network.js';
import { findRows } from '../../../src/read/ocr/tesseract/rows.js';
import { linesOf, pictureOf, read } from '../pdf/make.js';

const model = loadModel('fra');

describe('a model', () => {
  it('has a text for each output, and knows whole words only', () => {
    expect(model.alphabet).toHaveLength(model.output.rows.length);
    expect(model.alphabet).toEqual(expect.arrayContaining([' ', '€', 'é', '']));
    const words = ['facture', 'fenêtre', 'fenêtr', 'facturexq', 'facture→', ''];
    expect(words.filter((word) => model.lexicon.has(word))).toEqual(['facture', 'fenêtre']);
  });

  it('is refused when it is cut short', () => {
    const file = Buffer.alloc(200);
    file.writeBigInt64LE(198n, 4 + 8 * 17);
    expect(() => parseModel(file)).toThrow(/cut short/);
  });
});

describe('the network', () => {
  const network = new Network(model);
  const lines = [90, 31, 60, 12, 45, 2, 33].map((width) =>
    Float32Array.from({ length: width * LINE_HEIGHT }, (_, at) => ((at * width) % 23 < 5 ? -1 : 1)),
  );

  it('scores a line the same alone as among others', () => {
    expect(network.read(lines)).toEqual(lines.map((line) => network.read([line])[0]));
  });

  it('gives the same bits on every machine', () => {
    const [scores] = network.read(lines.slice(0, 1));
    expect(createHash('sha256').update(scores!).digest('hex').slice(0, 16)).toBe('78337a1ffd241c90');
  });

  it('runs every step of every line once, in batches of bounded length', () => {
    const lengths = Array.from({ length: 40 }, (_, line) => 25 * line);
    const batches = batchesOf(lengths);
    const steps = lengths.map(() => 0);
    for (const { line } of batches.flat(2)) steps[line]++;
    expect(steps).toEqual(lengths);
    expect(Math.max(...batches.map((batch) => batch.length))).toBeLessThan(3000);
    expect(
      batches.flat().every((turns) => new Set(turns.map(({ lane }) => lane)).size === turns.length),
    ).toBe(true);
  });
});

describe('decoding', () => {
  /** Each step gives its characters' chances. The blank is the empty text. */
  function wordsFrom(steps: Record<string, number>[]) {
    const scores = steps.flatMap((step) =>
      model.alphabet.map((text, output) =>
        Math.log((model.alphabet.lastIndexOf(text) === output && step[text]) || 1e-9),
      ),
    );
    return decode(Float32Array.from(scores), model);
  }
  const blank = { '': 1 };
  const sure = (text: string) =>
    [...text].flatMap((letter) => [{ [letter]: 1 }, { [letter]: 1 }, blank, blank]);

  it('keeps doubled letters and splits at spaces', () => {
    expect(wordsFrom(sure('1100 belle')).map(({ text }) => text)).toEqual(['1100', 'belle']);
  });

  it('settles a close call by the word list, and says that it was close', () => {
    const [word] = wordsFrom([...sure('fa'), { e: 0.6, c: 0.4 }, blank, ...sure('ture')]);
    expect(word?.text).toBe('facture');
    expect(word?.confidence).toBeLessThan(0.7);
  });

  it('reads one shape as one character', () => {
    const torn = [{ S: 0.6, '': 0.4 }, { 5: 0.9, '': 0.1 }, blank];
    expect(wordsFrom([...sure('QX'), ...torn])[0]?.text).toBe('QX5');
  });
});

describe('lines', () => {
  const letters = (x: number, y: number, count: number) =>
    Array.from({ length: count }, (_, index) => ({ x: x + 18 * index, y, width: 15, height: 24 }));
  const countsIn = (shapes: ReturnType<typeof letters>) =>
    findRows(shapes, 24).map((row) => [row.letters.length, row.marks.length]);

  it('takes in a lone figure and a full stop, and leaves out a wall and a speck', () => {
    const [stop, wall] = [
      { x: 190, y: 120, width: 4, height: 4 },
      { x: 590, y: 80, width: 4, height: 70 },
    ];
    const speck = { x: 50, y: 400, width: 9, height: 9 };
    expect(countsIn([...letters(100, 100, 5), stop, wall, ...letters(600, 100, 1), speck])).toEqual([[6, 1]]);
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
