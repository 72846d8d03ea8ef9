import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openWorld } from '../../src/pack/world/open.js';
import { startEpisode } from '../../src/runtime/episode.js';
import { Quoter } from '../../src/tasks/items/places.js';
import { prove } from '../../src/tasks/proof/index.js';
import { Player } from '../../src/tasks/proof/player.js';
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

test('attempts that share their calls score as they do in episodes of their own', () => {
  const { task, key } = sound;
  const player = new Player(world, task, key);
  const undo = { tool: 'undo', arguments: { write: 'w1' } };
  const finish = { tool: 'finish', arguments: {} };
  const { solution } = key;
  const attempts = [
    solution,
    [...solution, undo],
    [undo, ...solution],
    [finish, ...solution],
    [...solution, ...solution],
  ];
  for (const calls of [...attempts, ...attempts]) {
    const episode = startEpisode(world, task, key);
    const refused = calls.filter((call) => 'error' in episode.call(call.tool, call.arguments)).length;
    expect(player.play(calls)).toEqual({ ...episode.score(), refused });
  }
});

test.each([
  ['Ann Lee', 'To ANN - LEE, Annlee', 'ANN - LEE'],
  ['Zoë Lee', '😀zoë 😀 lee😀', 'zoë 😀 lee'],
  ['F-101', 'éF101 or F/101', 'F/101'],
  ['Ann Lee', 'Ann Leeds, Joann Lee, Ann ... Lee', undefined],
])('"%s" is quoted from "%s" only where it stands by itself', (sought, text, quoted) => {
  const found = new Quoter([{ id: 'page', text }]).words(sought);
  expect(found).toEqual(quoted && { op: 'quote', segment: 'page', text: quoted, as: 'text' });
});
