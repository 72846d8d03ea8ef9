import { expect, it } from 'vitest';
import { placeName } from '../../../src/model/areas.js';
import { differences } from '../../../src/review/reenact/tasks/states/differences.js';

/** A cell is a number, text, or a formula with its `=`. */
function sheet(rows) {
  const cellOf = (given, column) => {
    if (given === null) return [];
    if (typeof given === 'number') return { column, text: String(given), type: 'number' };
    return given.startsWith('=') ? { column, text: '', formula: given.slice(1) } : { column, text: given };
  };
  return {
    names: ['List'],
    rows: rows.flatMap((cells, index) =>
      cells.length > 0 ? { table: 0, index, data: true, cells: cells.flatMap(cellOf) } : [],
    ),
  };
}

function changes(before, after) {
  const { cells, rows, formulas, ungraded } = differences(sheet(before), sheet(after));
  return [
    ...cells.map((cell) => `${placeName(cell)} ${cell.value}`),
    ...rows.map((row) => `+ ${row.cells.map(({ text }) => text).join(' ')}`),
    ...formulas.map((cell) => `${placeName(cell)} =${cell.formula}`),
    ...ungraded,
  ];
}

const HEAD = ['Item', 'Count', 'Double'];
const list = (...rows) => [
  HEAD,
  ...rows.map((row, at) => [...row, `=B${at + 2}*2`]),
  ['Total', `=SUM(B2:B${rows.length + 1})`],
];
const [NUTS, PINS, RODS] = [
  ['Nuts', 1],
  ['Pins', 2],
  ['Rods', 3],
];

it.each([
  ['nothing', list(NUTS, PINS), list(NUTS, PINS), []],
  ['no change in another case or Unicode form', list(['Café', 1]), list(['CAFE\u0301', 1]), []],
  ['a row added first', list(PINS, RODS), list(NUTS, PINS, RODS), ['+ Nuts 1']],
  ['a row added last', list(NUTS, PINS), list(NUTS, PINS, RODS), ['+ Rods 3']],
  ['a change below a new row', list(NUTS, RODS), list(NUTS, PINS, ['Rods', 9]), ['B3 9', '+ Pins 2']],
  ['a renamed row', list(NUTS, PINS), list(NUTS, ['Tacks', 2]), ['A3 Tacks']],
  ['a removed row', list(NUTS, PINS, RODS), list(NUTS, RODS), ['the removal of row 3 of List']],
  ['a removed last row', list(NUTS, PINS, RODS), list(NUTS, PINS), ['the removal of row 4 of List']],
  [
    'a sorted list',
    list(PINS, NUTS, RODS),
    list(NUTS, ['Pins', 5], RODS),
    ['B2 5', 'the new order of the rows of List'],
  ],
  ['an emptied cell', list(NUTS, PINS), list(NUTS, ['Pins', null]), ['the emptying of List!B3']],
  ['one of two equal rows', list(NUTS, NUTS, PINS), list(NUTS, ['Nuts', 7], PINS), ['B3 7']],
  ['a repeated row', list(NUTS, PINS), list(NUTS, PINS, PINS), ['+ Pins 2']],
  ['a formula typed over', [HEAD, [...NUTS, '=B2*2']], [HEAD, [...NUTS, 5]], ['C2 5']],
  ['a changed formula', [HEAD, [...NUTS, '=B2*2']], [HEAD, [...NUTS, '=B2*3']], ['C2 =B2*3']],
  [
    'a mended range',
    [HEAD, NUTS, PINS, ['Total', '=SUM(B2:B2)']],
    [HEAD, NUTS, PINS, ['Total', '=SUM(B2:B3)']],
    ['B4 =SUM(B2:B3)'],
  ],
  [
    'a new total below a new row',
    [HEAD, NUTS, RODS],
    [HEAD, NUTS, PINS, RODS, [], ['Total', '=SUM(B2:B4)']],
    ['A5 Total', '+ Pins 2', 'B5 =SUM(B2:B3)'],
  ],
  [
    'a new row with formulas',
    [HEAD, NUTS],
    [HEAD, [...NUTS, '=B2*2'], [...PINS, '=B3*2']],
    ['+ Pins 2', 'C2 =B2*2'],
  ],
  [
    'a new column in the middle',
    [HEAD, [...NUTS, 2], [...PINS, 4]],
    [
      ['Item', 'Bin', 'Count', 'Double'],
      ['Nuts', 'top', 1, 2],
      ['Pins', 'low', 2, 4],
    ],
    ['the changes to List, whose columns have moved'],
  ],
])('finds %s', (_, before, after, expected) => {
  expect(changes(before, after)).toEqual(expected);
});
