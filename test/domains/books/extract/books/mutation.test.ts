import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractBooks } from '../../../../../src/domains/books/extract/books/index.js';
import { isIsoDate } from '../../../../../src/model/dates.js';
import * as examples from './examples.js';
import { read } from './support.js';

const INSERTS = [
  '',
  '\n',
  '"',
  ',',
  ';',
  '-',
  '<',
  '>',
  '</',
  ':61:',
  '  ',
  '\t',
  '9'.repeat(30),
  '0',
  '(',
  '€',
  '99/99/9999',
  '\u{1f4b7}',
];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(25), fc.constantFrom(...INSERTS)), {
  minLength: 1,
  maxLength: 5,
});

test.each(Object.entries(examples))('damaged %s ends in well-formed records', async (_, clean) => {
  const property = fc.asyncProperty(edits, async (changes) => {
    const damaged = changes.reduce(
      (text, [at, cut, insert]) =>
        text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut),
      clean,
    );
    const { records = [], text } = await read(damaged);
    for (const field of records.flatMap((record) => [record, ...Object.values(record)])) {
      if (field?.at?.end !== undefined)
        expect(field.at.start >= 0 && field.at.start <= field.at.end && field.at.end <= text.length).toBe(
          true,
        );
      if (field?.kind === 'money') expect(Number.isSafeInteger(field.value.minor)).toBe(true);
      if (field?.kind === 'date') expect(isIsoDate(field.value)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 120 });
});

test.each(['1', '1 ', '1,', ' ', '<STMTTRN>', ':61:', '\n  ', '2025-01-01 ', 'Date  Amount  '])(
  'a long run of %j ends',
  (piece) => {
    for (const [format, head] of [
      ['text', '2025-01-01 balance\n  '],
      ['ofx', '<STMTRS>'],
      ['mt940', ':20:\n:61:250101C1,N123\n:86:'],
    ]) {
      const text = `${head}${piece.repeat(10_000)}x`;
      expect(() => extractBooks({ path: '', hash: '', status: 'read', format: format!, text })).not.toThrow();
    }
  },
);
