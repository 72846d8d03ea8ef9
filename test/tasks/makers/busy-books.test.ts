import { expect, test } from 'vitest';
import { sampleOf } from '../../../src/tasks/makers/continue/feeds.js';
import { labelColumns } from '../../../src/tasks/makers/continue/labels.js';

test.each([20, 700])('the label column is found in a book of %i rows a day', (perDay) => {
  const rows = Array.from({ length: 5 * perDay }, (_, at) => ({
    day: `2025-03-0${1 + Math.floor(at / perDay)}`,
    cells: { Entry: `J${at}`, Account: ['Rent', 'Fuel', 'Post'][at % 3] },
  }));
  expect(labelColumns(['Entry', 'Account'], sampleOf(rows), new Map())).toEqual(['Account']);
});
