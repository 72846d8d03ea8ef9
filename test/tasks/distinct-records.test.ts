import { expect, it } from 'vitest';
import { distinctRecords } from '../../src/tasks/distinct-records.js';

/** Each book as its lines' `day:amount`, in March. All are versions of one another. */
function kept(books) {
  const ids = Object.keys(books);
  const records = ids.flatMap((document) =>
    books[document].split(' ').map((line) => {
      const [day, minor] = line.split(':');
      const amount = { value: { minor: Number(minor) } };
      return { document, line, record: { type: 'bank_line', date: { value: `2025-03-${day}` }, amount } };
    }),
  );
  return distinctRecords(records, () => ids).map(({ document, line }) => `${document} ${line}`);
}

it('takes the lines that a later version adds, and not its corrections', () => {
  expect(kept({ old: '01:5 02:6 03:7', twin: '01:5 02:6 03:7', new: '01:5 02:60 03:7 09:8' })).toEqual([
    'old 01:5',
    'old 02:6',
    'old 03:7',
    'new 09:8',
  ]);
});

it('takes each account that a compilation holds, once', () => {
  expect(kept({ bank: '01:5 09:6', till: '02:7 08:8', all: '01:5 09:6 02:7 08:8' })).toEqual([
    'bank 01:5',
    'bank 09:6',
    'till 02:7',
    'till 08:8',
  ]);
});

it('takes the days that only the whole export has', () => {
  expect(kept({ first: '01:5 02:6', third: '20:1 21:2', all: '01:5 02:6 10:9 20:1 21:2' })).toContain(
    'all 10:9',
  );
});
