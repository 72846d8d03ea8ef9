import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createCiphers } from '../../src/anonymise/surrogates/keyed.js';
import { cellText } from '../../src/model/content.js';
import { anonymise, KEY, plain, read } from './estate.js';

const settings = { seed: 20_210_042, numRuns: 25 };
const syllable = fc.constantFrom('vor', 'quen', 'zyl', 'mek', 'thru', 'bex', 'olv', 'dra');
const surname = fc.array(syllable, { minLength: 2, maxLength: 4 }).map((parts) => `K${parts.join('')}`);
const surnames = fc.uniqueArray(surname, { minLength: 3, maxLength: 30 });
const letters = (names: string[]) => names.map((name) => `Mr ${name}`);

it('gives each name one surrogate of its own, which is no real name, in every place', () => {
  fc.assert(
    fc.property(surnames, (names) => {
      const { delivered, rescanner } = anonymise(
        names.map((name) => plain(`Mr ${name}\n${name.toUpperCase()}`, `${name}.txt`)),
      );
      const surrogates = delivered.map(({ path }) => path.replace('.txt', ''));
      expect(delivered.map(({ content }) => content.text)).toEqual(
        surrogates.map((name) => `Mr ${name}\n${name.toUpperCase()}`),
      );
      expect(new Set([...names, ...surrogates]).size).toBe(2 * names.length);
      expect(rescanner.scanText(surrogates.join('\t'))).toEqual([]);
    }),
    settings,
  );
});

it('does not depend on the order of documents', () => {
  fc.assert(
    fc.property(surnames, (names) => {
      expect(anonymise(letters(names).reverse()).texts.reverse()).toEqual(anonymise(letters(names)).texts);
    }),
    settings,
  );
});

it('keeps surrogates as the folder grows', () => {
  fc.assert(
    fc.property(surnames, surnames, (names, more) => {
      const { texts, store } = anonymise(letters(names));
      expect(anonymise(letters([...more, ...names]), { store }).texts.slice(more.length)).toEqual(texts);
    }),
    settings,
  );
});

it('gives other surrogates under another key', () => {
  fc.assert(
    fc.property(surnames, fc.uint8Array({ minLength: 32, maxLength: 32 }), (names, key) => {
      const [ours, theirs] = [KEY, key].map((each) => anonymise(letters(names), { key: each }).texts);
      expect(ours!.filter((text, at) => text === theirs![at]).length).toBeLessThan(names.length / 2);
    }),
    settings,
  );
});

it('maps numbers one to one, and keeps only years', () => {
  const numbers = Array.from({ length: 9999 }, (_, at) => String(at + 1));
  const mapped = numbers.map(createCiphers(KEY).digits);
  expect(mapped.toSorted()).toEqual(numbers.toSorted());
  expect(numbers.filter((number, at) => number === mapped[at])).toEqual(numbers.slice(1989, 2039));
});

it('leaves every amount and date, even those that equal a reference', async () => {
  const row = fc.tuple(
    surname,
    fc.integer({ min: 100, max: 999_999_999 }),
    fc.constantFrom('', '.00', '.35'),
    fc.integer({ min: 13, max: 28 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 3, maxLength: 12 }), async (rows) => {
      const lines = rows.map(([name, amount, cents, day]) => [
        `${day}/03/2021`,
        `${name} Ltd`,
        `INV-${amount}`,
        `${amount}${cents}`,
      ]);
      const source = await read(
        'spend.csv',
        ['Date,Supplier,Invoice No,Amount', ...lines.map((line) => line.join(','))].join('\n'),
      );
      const { content } = anonymise([source]).delivered[0]!;
      const cells = content
        .tables![0]!.rows.slice(1)
        .map((each) => each.cells.map((cell) => cellText(content, cell)));
      expect(cells.map(([date, , , amount]) => [date, amount])).toEqual(
        lines.map(([date, , , amount]) => [date, amount]),
      );
      expect(cells.filter(([, name], at) => name === lines[at]![1])).toEqual([]);
    }),
    settings,
  );
});
