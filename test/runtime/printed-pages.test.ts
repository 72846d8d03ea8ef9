import { expect, it } from 'vitest';
import { onPages } from '../../src/pack/world/page-parts.js';
import { smallWorld } from '../support/small-worlds.js';

const TEXT = 'Balance 80.00\nWithheld lines 12.50';
const range = (words) => ({ start: TEXT.indexOf(words), end: TEXT.indexOf(words) + words.length });
const word = (words, x) => ({ ...range(words), box: { x, y: 400, width: 40, height: 10 } });

/** A page whose table has one row, which was written anew and so has no printed words. */
function pageOf(edits) {
  const page = {
    ...range(TEXT),
    width: 595,
    height: 842,
    source: 'text',
    words: [word('Balance', 60), word('80.00', 104)],
  };
  const cells = ['Withheld lines', '12.50'];
  const content = { text: TEXT, pages: [page], tables: [{ rows: [{ index: 0, cells: cells.map(range) }] }] };
  const row = { table: 0, index: 0, data: true, cells: cells.map((text, column) => ({ column, text })) };
  const pieces = [
    { ...range('Balance 80.00'), text: 'Balance 80.00', line: false },
    { ...range('Withheld lines 12.50'), text: cells.join('\t'), line: true, row },
  ];
  const segments = onPages(content as never, pieces).map(({ start, end, ...piece }, at) => ({
    ...piece,
    id: `s${at}`,
    document: 'd',
  }));
  const tables = [{ name: 'Table 1', columns: [] }];
  const [printed] = smallWorld([{ id: 'd', path: 'a.pdf', format: 'pdf', tables, segments }])
    .view({ edits })
    .pagesOf('d');
  return printed.phrases.map(({ start, end, y }) => [printed.text.slice(start, end), Math.round(y)]);
}

it('prints a row that was written anew under the line before it', () => {
  expect(pageOf([])).toEqual([
    ['Balance 80.00', 408],
    ['Withheld lines', 420],
    ['12.50', 420],
  ]);
});

it("prints the prose beside a table with the view's edits", () => {
  expect(pageOf([{ op: 'change', document: 'd', id: 's0', text: 'Balance _____' }])[0][0]).toBe(
    'Balance _____',
  );
});
