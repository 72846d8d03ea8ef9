import { expect, it } from 'vitest';
import { withOpeningHalved } from '../../src/tasks/windows.js';

const window = (...days) => ({ first: days[0], last: days.at(-1), members: days });
const halved = (...windows) => withOpeningHalved(windows, '01', (day) => day);

it('cuts only the window that opens a book, and never inside a day', () => {
  expect(halved(window('01', '02', '05', '05', '05', '09'), window('20', '21'))).toEqual([
    window('01', '02'),
    window('05', '05', '05', '09'),
    window('20', '21'),
  ]);
  expect(halved(window('01', '01', '01'))).toEqual([window('01', '01', '01')]);
});
