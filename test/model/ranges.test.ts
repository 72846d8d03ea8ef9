import fc from 'fast-check';
import { expect, it } from 'vitest';
import { overlaps } from '../../src/model/content.js';
import { RangeIndex } from '../../src/model/ranges.js';

const range = fc.tuple(fc.nat(40), fc.nat(12)).map(([start, length]) => ({ start, end: start + length }));

it('finds what a scan of all the ranges finds', () => {
  fc.assert(
    fc.property(fc.array(range), range, (ranges, asked) => {
      const index = new RangeIndex(ranges);
      const scanned = ranges.filter((other) => overlaps(other, asked)).sort((a, b) => a.start - b.start);
      expect(index.overlapping(asked)).toEqual(scanned);
      expect(index.overlaps(asked)).toBe(scanned.length > 0);
      expect(index.covers(asked)).toBe(
        scanned.some(({ start, end }) => start <= asked.start && asked.end <= end),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
