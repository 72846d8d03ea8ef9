import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/domains/tools.js';
import { openWorld } from '../../src/pack/world/open.js';
import { startEpisode } from '../../src/runtime/episode.js';
import { smallHalf } from '../support/small-world.js';

const { directory, task, key } = smallHalf();
const world = openWorld(join(directory, 'world.sqlite'));
const start = (view = {}) => startEpisode(world, { ...task, view: { ...task.view, ...view } }, key);
const call = (tool, args, view) => start(view).call(tool, args);
afterAll(() => {
  world.close();
  rmSync(directory, { recursive: true });
});

describe('the view', () => {
  test('lists neither later, undated nor hidden documents, and does not count them', () => {
    expect(call('list_documents', {}).result.entries).toEqual([
      { folder: 'Books', documents: 1 },
      { folder: 'Notes', documents: 1 },
      { folder: 'Sales', documents: 6 },
    ]);
  });

  test.each(['later', 'undated', 'secret'])('answers for %s as for an id that never existed', (id) => {
    for (const [tool, args] of [
      ['read_document', (document) => ({ document })],
      ['search', (document) => ({ query: 'a', document })],
      ['allocate', (invoice) => ({ line: 'pay1', invoice, amount: 1 })],
    ]) {
      expect(call(tool, args(id)).error).toBe(call(tool, args('nothing')).error.replace('nothing', id));
    }
  });

  test('ends a book on its day, and leaves out cells that were filled in later', () => {
    const { text } = call('read_document', { document: 'log' }).result;
    expect(text.split('\n')).toEqual([
      '[row_0] 2025-01-05\tAcorn Fictions\t1,200.10\tsettled',
      '[row_1] 2025-02-07\tBramble Fictions\t0.20',
      '[row_2] 2025-02-20\tAcorn Fictions\t300.20',
    ]);
    expect(call('read_range', { document: 'log', range: 'D1:D9' }).result.cells).toEqual([
      { cell: 'D1', text: 'settled' },
    ]);
  });

  test('search finds nothing that is hidden', () => {
    const totals = (view) =>
      ['cheque', 'future', 'remittance', 'F-101'].map(
        (query) => call('search', { query }, view).result.total,
      );
    expect(totals()).toEqual([0, 0, 0, 1]);
    expect(totals({ before: undefined, hide: [] })).toEqual([1, 2, 1, 2]);
  });

  test('shows a document in the inbox without its folder or name', () => {
    const view = { inbox: ['later'] };
    expect(call('search', { query: 'writes' }, view).result.hits[0].path).toBe('(inbox)/later');
    expect(call('list_documents', { folder: 'Later' }, view).error).toMatch(/no folder/);
  });
});

describe('the reads', () => {
  test.each(['1200.10', '1.200,10', 'ACOR fictions 1,200.10'])('search finds a row by %s', (query) => {
    expect(call('search', { query }).result.hits.map(({ row }) => row)).toEqual(['row_0']);
  });

  test.each(['" OR 1=1 --', 'NEAR(a b) x*', 'words: a'])('search takes %s as text', (query) => {
    expect(call('search', { query }).result.total).toBe(0);
  });

  test('query_table filters by type and sums exactly', () => {
    const where = [{ column: 'amount', op: '>', value: 99 }];
    expect(
      call('query_table', { document: 'log', where, group_by: ['Party'], sum: ['Amount'] }).result.groups,
    ).toEqual([{ group: { Party: 'Acorn Fictions' }, rows: 2, sums: { Amount: '1500.3' } }]);
    expect(
      call('query_table', { document: 'log', where: [{ column: 'Paid', op: 'empty' }] }).result.total,
    ).toBe(2);
    expect(call('query_table', { document: 'log', sum: ['Nope'] }).error).toMatch(/"Date", "Party"/);
    expect(
      call('query_table', { document: 'log', where: [{ column: 'Date', op: '<', value: '01/02/2025' }] })
        .error,
    ).toMatch(/YYYY/);
  });

  test('a long document comes whole, in pages that a harness does not cut', () => {
    const { pages } = call('read_document', { document: 'long' }).result;
    const replies = Array.from({ length: pages }, (_, at) =>
      call('read_document', { document: 'long', page: at + 1 }),
    );
    expect(Math.max(...replies.map((reply) => Buffer.byteLength(JSON.stringify(reply))))).toBeLessThan(
      16_384,
    );
    expect(replies.map(({ result }) => result.text.replaceAll('\n', '')).join('')).toHaveLength(30_000);
  });

  test.each([
    ['0.1 + 0.2', '0.3'],
    ['-(2 + 3) * 40 / -2', '100'],
    ['2 / 3', '0.6666666667'],
    ['5 - 5', '0'],
  ])('calculate gives %s = %s', (expression, value) => {
    expect(call('calculate', { expression }).result).toEqual({ value });
  });

  test.each(['1 / 0', '1,000 + 2', '(1', 'process.exit()'])('calculate refuses %s', (expression) => {
    expect(call('calculate', { expression })).toHaveProperty('error');
  });
});

describe('the writes', () => {
  test.each(['1.234', '1,234.00', '£10', '1e3', 0, null])('refuse the amount %j', (amount) => {
    expect(call('allocate', { line: 'pay1', invoice: 'inv1', amount })).toHaveProperty('error');
  });

  test('answer a wrong allocation exactly as a right one', () => {
    expect(call('allocate', { line: 'pay1', invoice: 'inv6', amount: '999' })).toEqual(
      call('allocate', key.solution[0].arguments),
    );
  });

  test('refuse an unbalanced journal and an ambiguous date', () => {
    const lines = [
      { account: 5000, debit: '10', credit: null },
      { account: '2100', credit: '9.99' },
    ];
    expect(call('post_journal', { item: 'pay1', lines }).error).toMatch(/0\.01, not zero/);
    expect(call('append_row', { item: 'pay1', values: { Date: '01/02/2025' } }).error).toMatch(/YYYY-MM-DD/);
  });

  test('stop after finish and after scoring, which can be repeated', () => {
    const [finished, scored] = [start(), start()];
    finished.call('finish');
    const score = scored.score();
    for (const episode of [finished, scored])
      expect(episode.call('allocate', key.solution[0].arguments)).toHaveProperty('error');
    expect(scored.score()).toEqual(score);
  });
});

test('tool schemas are plain objects with a description on every parameter', () => {
  for (const { parameters } of [...TOOLS.values()].map((tool) => tool.describe(task))) {
    expect(parameters.type).toBe('object');
    expect(JSON.stringify(parameters)).not.toMatch(/\$ref|oneOf|anyOf|"const"/);
    for (const property of Object.values(parameters.properties))
      expect(property).toMatchObject({ description: expect.any(String), type: expect.any(String) });
  }
  expect(start().tools.find(({ name }) => name === 'allocate').parameters.required).toEqual([
    'line',
    'invoice',
    'amount',
  ]);
});
