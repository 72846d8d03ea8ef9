import { describe, expect, it } from 'vitest';
import { findWhen } from '../../src/text/when.js';

const WEDNESDAY = '2025-12-17';
const read = (text) => findWhen(text, WEDNESDAY).map(({ value, unsure }) => (unsure ? `${value}?` : value));

describe('days and times in a message', () => {
  it.each([
    ['on Jan 5th, then on 3 December', ['2026-01-05', '2025-12-03']],
    ['by Friday, December 19, 2025', ['2025-12-19']],
    ['by Thursday, December 19', ['2025-12-19?']],
    ['tomorrow or on Friday', ['2025-12-18', '2025-12-19?']],
    ['January 6-8', ['2026-01-06?', '2026-01-08?']],
    ['on 12/22 or 23/12', ['2025-12-22', '2025-12-23']],
    ['on June 20', ['2025-06-20?']],
    ['we may 2 of them, or 3/4', []],
    ['from 9:30 AM to 3pm, or 14:00-15:00', ['09:30', '15:00', '14:00', '15:00']],
    ['at 3:30, at 12 p.m. and at 12:15am', ['15:30', '12:00', '00:15']],
    ['at 7:30 (GMT-06:00), logged at 10:11:12', ['07:30?']],
  ])('reads %j', (text, values) => expect(read(text)).toEqual(values));

  it('takes a weekday as part of its date', () => {
    const text = 'See you Mon 22 December.';
    expect(findWhen(text, WEDNESDAY).map(({ start, end }) => text.slice(start, end))).toEqual([
      'Mon 22 December',
    ]);
  });
});
