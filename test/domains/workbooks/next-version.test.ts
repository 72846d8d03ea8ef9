import { describe, expect, test } from 'vitest';
import { startEpisode } from '../../../src/runtime/episode.js';
import { message, mined, workbook } from '../../support/small-workbooks.js';

const OPEN = { 'it gives a figure that the next version does not account for': 1 };
const OLD = {
  Bolt: [2, 40],
  'Bolt cutter': [30, 4],
  Hinge: [4.5, 12],
  Latch: [7, 9],
  Hook: [1.2, 70],
  Knob: [3, 25],
  Stay: [6, 8],
};
const list = (rows) => ({
  Stock: [['Part', 'Price', 'Minimum'], ...Object.entries(rows).map(([name, figures]) => [name, ...figures])],
});
const first = workbook('first', list(OLD), { knownAt: '2025-01-01' });
const second = (changes) => workbook('second', list({ ...OLD, ...changes }), { knownAt: '2025-02-01' });

describe('a price list with two messages and a table', () => {
  const { world, proven, dropped } = mined('next-version', [
    first,
    second({ 'Bolt cutter': [33, 4], Hinge: [4.5, 20], Latch: [7.5, 9], Knob: [3.1, 25], Chain: [9, 5] }),
    message(
      'rise',
      '2025-01-05',
      'From 3 March the price of the bolt cutter goes up 10%.\n\n> Hook price is now 9',
    ),
    message('withdrawn', '2025-01-06', 'Set the hinge minimum to 15.'),
    message('corrected', '2025-01-07', 'Sorry: hinge from 12 to 20, please.'),
    workbook(
      'table',
      {
        New: [
          ['Part', 'Minimum', 'Price'],
          ['Latch', 9, 7.5],
          ['Chain', 5, 9],
        ],
      },
      { knownAt: '2025-01-09' },
    ),
  ]);
  const [{ task, key }] = proven;
  const set = (item, cell, value) => ['set_cell', { item, sheet: 'Stock', cell, value }];
  const RIGHT = [
    set('rise', 'B3', '33.00'),
    set('corrected', 'c4', 20),
    set('table', 'B5', '7.5'),
    ['insert_row', { item: 'table', sheet: 'stock', values: { a: 'chain', B: 9, C: '5' } }],
  ];
  const rewardOf = (calls) => {
    const episode = startEpisode(world, task, key);
    for (const call of calls) expect(episode.call(...call)).toHaveProperty('result');
    return episode.score().reward;
  };

  test('asks for what people did, and hides the later version', () => {
    expect(task.items.map(({ id }) => id)).toEqual(['corrected', 'rise', 'table', 'withdrawn']);
    expect(dropped).toEqual(OPEN);
    expect(startEpisode(world, task, key).call('read_document', { document: 'second' })).toHaveProperty(
      'error',
    );
  });

  test('lets a change without a visible cause neither score nor hurt', () => {
    expect(rewardOf(RIGHT)).toBe(1);
    expect(rewardOf([...RIGHT, set('rise', 'B7', '99')])).toBe(1);
    expect(rewardOf([set('rise', 'B7', '3.1')])).toBe(0);
    expect(rewardOf([...RIGHT, set('rise', 'B6', '9')])).toBeLessThan(0.5);
  });

  test.each(['1,234', '£33', '10%', '=B2'])('refuses the value %s', (value) => {
    expect(startEpisode(world, task, key).call(...set('rise', 'B3', value))).toHaveProperty('error');
  });
});

test.each([
  ['names no column', 'Latch is now 8.'],
  ['names two rows', 'The price of latch and hook is now 8.'],
  ['also prices something unknown', 'The latch price is now 8. Those brass things go up 5%.'],
  ['has two figures', 'The latch price is 8 or 9.'],
])('does not grade a message that %s', (_, body) => {
  const { dropped } = mined('next-version', [
    first,
    second({ Latch: [8, 9] }),
    message('ask', '2025-01-05', body),
  ]);
  expect(dropped).toEqual(OPEN);
});

test('orders undated versions by the months in their names', () => {
  const { proven } = mined('next-version', [
    workbook('later', list({ ...OLD, Latch: [8, 9] }), { path: 'Stock April 2025.xlsx' }),
    workbook('earlier', list(OLD), { path: 'Stock March 2025.xlsx' }),
    message('ask', '2025-03-20', 'The latch price is now 8.'),
  ]);
  expect(proven.map(({ task }) => [task.items[0].facts.workbook, task.view.hide])).toEqual([
    ['earlier', ['later']],
  ]);
});
