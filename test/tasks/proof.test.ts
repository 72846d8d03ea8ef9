import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openWorld } from '../../src/pack/world/open.js';
import { prove } from '../../src/tasks/proof/index.js';
import { smallHalf } from '../support/small-world.js';

const sound = smallHalf();
const world = openWorld(join(sound.directory, 'world.sqlite'));
afterAll(() => {
  world.close();
  rmSync(sound.directory, { recursive: true });
});

function proveAfter(change) {
  const { task, key } = structuredClone(sound);
  change({ task, key });
  return prove(world, task, key);
}

test('a sound task passes every group of tests', () => {
  const { failure, trials } = proveAfter(() => {});
  expect(failure).toBeUndefined();
  expect(new Set(trials.map(({ group }) => group))).toEqual(
    new Set(['checks', 'solution', 'view', 'guesser', 'lazy', 'mutant', 'collateral', 'equivalent']),
  );
});

test.each([
  [
    'a wrong key',
    ({ key }) => {
      key.checks[0].rules[0].expected[0].amount += 1;
    },
    /^solution/,
  ],
  ['an item without a check', ({ key }) => key.checks.shift(), /^checks/],
  ['no gate', ({ key }) => key.checks.pop(), /^checks/],
  [
    'a gate that lets writes through',
    ({ key }) => key.checks.at(-1).harmless.push('allocations'),
    /^collateral/,
  ],
  [
    'a check that takes any invoice',
    ({ key }) => key.checks[0].rules[0].expected[0].key.anyOf.push('inv2', 'inv6'),
    /^mutant/,
  ],
  [
    'a check that ignores the amount',
    ({ key }) => {
      key.checks[0].rules[0] = {
        book: 'allocations',
        type: 'fields',
        expected: { invoice: { match: 'exact', anyOf: ['inv1'] } },
      };
    },
    /^mutant: one cent off/,
  ],
  [
    'a check that refuses a split amount',
    ({ key }) => {
      const expected = {
        invoice: { match: 'exact', anyOf: ['inv1'] },
        amount: { match: 'exact', anyOf: [1000] },
      };
      key.checks[0].rules[0] = { book: 'allocations', type: 'fields', expected };
    },
    /^equivalent/,
  ],
  ['a visible remittance', ({ task }) => task.view.hide.pop(), /is hidden/],
  ['evidence that does not say so', ({ key }) => key.proof.evidence[0].quotes.push('F-999'), /is readable/],
  [
    'one item with few candidates',
    ({ task, key }) => {
      task.items.length = 1;
      key.solution.length = 1;
      key.checks.splice(1, 4);
    },
    /^guesser/,
  ],
])('it rejects %s', (_, change, failure) => {
  expect(proveAfter(change).failure).toMatch(failure);
});

test.each([
  [4, 'easy'],
  [3, 'medium'],
  [0, 'medium'],
])('a heuristic that gets %i of 5 items makes a task %s', (count, difficulty) => {
  expect(
    proveAfter(({ key }) => {
      key.proof.heuristics.cheap = key.solution.slice(0, count);
    }).difficulty,
  ).toBe(difficulty);
});
