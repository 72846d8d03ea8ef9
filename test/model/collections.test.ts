import { expect, it } from 'vitest';
import { perObject, remembering, tally } from '../../src/model/collections.js';

it('ranks a tally by count, and equal counts by first appearance', () => {
  const counts = tally(['b', 'a', 'c', 'c']);
  counts.add('d', 3);
  expect(counts.ranked().join(' ')).toBe('d,3 c,2 b,1 a,1');
  expect(counts.of('e')).toBe(0);
});

it('works an answer out once, also an undefined one, until too many are remembered', () => {
  const asked = [];
  const note = (key) => void asked.push(key);
  const [ofText, ofObject, object] = [remembering(note, 2), perObject(note), {}];
  for (const text of ['a', 'b', 'a', 'c', 'c', 'a']) ofText(text);
  for (const same of [object, object]) ofObject(same);
  expect(asked).toEqual(['a', 'b', 'c', 'a', object]);
});
