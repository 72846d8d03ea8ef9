import fc from 'fast-check';
import { expect, it } from 'vitest';
import { labelOf, likeliest, namesOf } from '../../../src/anonymise/model/labels.js';
import { findNames } from '../../../src/anonymise/model/tagger.js';
import { MOST_PIECES_A_WORD, windowsOf, wordsOf } from '../../../src/anonymise/model/windows.js';

const byLetter = (word) => [...word].map((letter) => letter.codePointAt(0));
const written = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

it('gives UTF-16 offsets past emoji, combining marks and invisible characters', () => {
  const text = '😀 Zoe\u0308\u200b 𠮷田,\r\nO’Dare ------';
  const words = wordsOf(text, byLetter);
  expect(written(text, words)).toEqual(['😀', 'Zoe\u0308', '𠮷田', ',', 'O', '’', 'Dare', '------']);
  expect(words[1].pieces).toEqual(byLetter('Zo\u00eb'));
  expect(words.at(-1).pieces).toHaveLength(1);
});

it('keeps each word from exactly one window, with context, and overfills none', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: MOST_PIECES_A_WORD }), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 48, max: 254 }), (sizes, size) => {
      const words = sizes.map((length) => ({ start: 0, end: 0, pieces: Array(length).fill(0) }));
      let next = 0;
      for (const { from, keepFrom, keepTo, to } of windowsOf(words, size, MOST_PIECES_A_WORD)) {
        expect(keepFrom).toBe(next);
        expect(words.slice(from, to).flatMap(({ pieces }) => pieces).length).toBeLessThanOrEqual(size);
        expect(keepFrom === 0 || from < keepFrom).toBe(true);
        expect(keepTo === words.length || keepTo < to).toBe(true);
        next = keepTo;
      }
      expect(next).toBe(words.length);
    }),
    { seed: 7 },
  );
});

it('finds a name whole wherever a window ends', async () => {
  const [A, B] = byLetter('AB');
  const classifier = {
    labels: ['O', 'B-PER', 'I-PER'].map(labelOf),
    mostPieces: 60,
    encode: byLetter,
    // It knows each half of the name only beside the other.
    classify: async (pieces) =>
      pieces.map((piece, at) => [
        5,
        piece === A && pieces[at + 3] === B ? 9 : 0,
        piece === B && pieces[at - 3] === A ? 9 : 0,
      ]),
    close: async () => {},
  };
  for (let before = 0; before < 130; before++) {
    const text = `${'😀 '.repeat(before)}Ada Bly ${'x'.repeat(5000)} and so on`;
    expect(await findNames(classifier, text)).toEqual([
      { start: 3 * before, end: 3 * before + 7, type: 'PERSON' },
    ]);
  }
  expect(await findNames(classifier, ' \n')).toEqual([]);
});

it.each([
  ['Ada Bly Cy Dunn', 'B-PER I-PER B-PER I-PER', ['Ada Bly', 'Cy Dunn']],
  ['Ada Bly Cy', 'B-PERSON E-PERSON S-PERSON', ['Ada Bly', 'Cy']],
  ['met Ada Bly', 'O PER PER', ['Ada Bly']],
  ['Ada Oakum Mill', 'B-PER I-ORG I-ORG', ['Ada', 'Oakum Mill']],
  ['"Oakum & Bly."', 'B-ORG I-ORG I-ORG I-ORG I-ORG I-ORG', ['Oakum & Bly']],
  ['Ada, Bly', 'B-PER O I-PER', ['Ada', 'Bly']],
  ['Ada\nBly\tDunn', 'B-PER I-PER I-PER', ['Ada', 'Bly', 'Dunn']],
  ['Danish pastry', 'B-MISC O', []],
])('merges %j labelled %s', (text, labels, names) => {
  expect(written(text, namesOf(text, wordsOf(text, byLetter), labels.split(' ').map(labelOf)))).toEqual(
    names,
  );
});

it('keeps a name whose kind is in doubt', () => {
  const labels = ['O', 'B-PER', 'B-ORG'].map(labelOf);
  expect(likeliest([0.4, 0.25, 0.35].map(Math.log), labels)).toEqual({ type: 'ORG', begins: true });
  expect(likeliest([0.6, 0.2, 0.2].map(Math.log), labels)).toBeUndefined();
});
