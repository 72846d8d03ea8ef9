import { describe, expect, test } from 'vitest';
import { startEpisode } from '../../../src/runtime/episode.js';
import { prove } from '../../../src/tasks/proof/index.js';
import { mined, workbook } from '../../support/small-workbooks.js';

const PRICES = { bolt: 1.37, hinge: 4.19, latch: 7.43 };
const ORDER = [
  ['hinge', 13],
  ['latch', 7],
  ['bolt', 29],
  ['hinge', 3],
  ['bolt', 11],
];
const amounts = ORDER.map(([name, count]) => count * PRICES[name]);
const total = amounts.reduce((a, b) => a + b);
const SHEETS = {
  Order: [
    ['Part', 'Count', 'Price', 'Amount'],
    ...ORDER.map(([name, count], at) => [
      name,
      count,
      [`VLOOKUP(A${at + 2},List!$A$1:$B$3,2,FALSE)`, PRICES[name]],
      [`B${at + 2}*C${at + 2}`, amounts[at]],
    ]),
    ['Total', undefined, undefined, ['SUM(D2:D6)', total]],
    ['Doubled', undefined, undefined, ['D7+D7+D7-D7+D7-D7+D7-D7+0*D7', total * 2]],
  ],
  List: Object.entries(PRICES),
};

describe('an order with a look-up, amounts and a total', () => {
  const { world, proven } = mined('restore-formulas', [workbook('book', SHEETS), workbook('copy', SHEETS)]);
  const [{ task, key }] = proven;
  const itemAt = (cells) => task.items.find(({ facts }) => facts.cells === cells).id;
  const start = () => startEpisode(world, task, key);
  const write = (episode, cells, formula) => {
    const [item, cell] = [itemAt(cells), cells.split(':')[0]];
    episode.call('set_formula', { item, cell, formula });
    if (cells !== cell) episode.call('fill', { item, from: cell, range: cells });
  };
  const statusOf = (episode, cells) => episode.score().checks.find(({ id }) => id === itemAt(cells)).status;

  test('makes one task, and hides the copy', () => {
    expect(proven).toHaveLength(1);
    expect(task.items.map(({ facts }) => facts.cells).sort()).toEqual(['C2:C6', 'D2:D6', 'D7']);
    expect(task.view.hide).toEqual(['copy']);
  });

  test('shows neither the blocks nor the results that rest on them, in any tool', () => {
    const episode = start();
    const seen = JSON.stringify([
      episode.call('read_document', { document: 'book' }),
      episode.call('read_range', { document: 'book', range: 'A1:D9' }),
      episode.call('query_table', { document: 'book' }),
      episode.call('search', { query: 'hinge' }),
    ]);
    expect(seen).toContain('=D7+D7');
    expect(seen).not.toMatch(/VLOOKUP|SUM|error|54\.47|347\.7/);
    expect(episode.call('search', { query: String(amounts[1]) }).result.total).toBe(0);
  });

  test('fails the proof if the view leaves the cells in', () => {
    expect(prove(world, { ...task, view: { ...task.view, blank: [] } }, key).failure).toMatch(/^view/);
  });

  test.each([
    ['C2:C6', '=INDEX(List!B:B,MATCH(A2,List!A:A,0))', 'right'],
    ['C2:C6', '=SUMIF(List!$A$1:$A$3,A2,List!$B$1:$B$3)', 'right'],
    ['C2:C6', '=SUM(IF(List!$A$1:$A$3=A2,List!$B$1:$B$3,0))', 'right'],
    ['C2:C6', '=LET(price,XLOOKUP(A2,List!A:A,List!B:B),IFNA(price,0))', 'right'],
    ['C2:C6', '=IF(A2="bolt",1.37,IF(A2="hinge",4.19,7.43))', 'wrong'],
    ['D2:D6', '=B2*VLOOKUP(A2,List!$A:$B,2,0)', 'right'],
    ['D7', '=SUMPRODUCT(B2:B6,C2:C6)', 'right'],
    ['D7', `=${total}`, 'wrong'],
    ['D7', '=SUM(D2:D5)', 'wrong'],
    ['D7', '=D8/2', 'wrong'],
  ])('in %s, %s is %s', (cells, formula, status) => {
    const episode = start();
    write(episode, cells, formula);
    expect(statusOf(episode, cells)).toBe(status);
  });

  test("rejects pointing each row at its look-up's result", () => {
    const episode = start();
    for (const [at, [name]] of ORDER.entries()) {
      const formula = `=List!B${Object.keys(PRICES).indexOf(name) + 1}`;
      episode.call('set_formula', { item: itemAt('C2:C6'), cell: `C${at + 2}`, formula });
    }
    expect(statusOf(episode, 'C2:C6')).toBe('wrong');
  });

  test('recalculates from what the agent wrote, and from nothing hidden', () => {
    const episode = start();
    const shown = () => episode.call('recalculate', { sheet: 'order', range: 'D7:D8' }).result.cells;
    expect(shown()).toEqual([{ cell: 'D8', value: '0' }]);
    write(episode, 'D7', '=B2');
    expect(shown().map(({ value }) => value)).toEqual(['13', '26']);
  });

  test('gives nothing once a fill runs over other cells', () => {
    const episode = start();
    for (const call of key.solution) episode.call(call.tool, call.arguments);
    episode.call('fill', { item: itemAt('D2:D6'), from: 'D2', range: 'D2:D8' });
    expect(episode.score().reward).toBe(0);
  });
});

test.each([
  [
    'a saved value that is out of date',
    [
      ['Cost', 3],
      ['Count', 5],
      ['Amount', ['B1*B2', 16]],
    ],
    /does not reproduce/,
  ],
  [
    'two inputs of one value',
    [
      ['Cost', 3.7],
      ['Fee', 3.7],
      ['Count', 5],
      ['Amount', ['B1*B3', 18.5]],
    ],
    /one answer/,
  ],
  [
    'a value that two rules give',
    [
      ['Cost', 2],
      ['Count', 2],
      ['Amount', ['B1*B2', 4]],
    ],
    /one answer/,
  ],
  [
    'a rounding that no value shows',
    [
      ['Cost', 3.5],
      ['Count', 5],
      ['Amount', ['ROUND(B1*B2,1)', 17.5]],
    ],
    /one answer/,
  ],
  ['a cell without a label', [[3, 5, ['A1*B1', 15]]], /no label/],
])('makes no item of %s', (_, rows, reason) => {
  const { proven, dropped } = mined('restore-formulas', [workbook('book', { Sheet: rows })]);
  expect(proven).toEqual([]);
  expect(Object.keys(dropped)).toEqual([expect.stringMatching(reason)]);
});
