import { expect, test } from 'vitest';
import { horizonOf } from '../../../src/loop/evolve/arena.js';
import { Candidates } from '../../../src/loop/evolve/candidates.js';
import { queuesFrom } from '../../../src/loop/evolve/queues.js';
import { TaskMiner } from '../../../src/loop/evolve/task-miner.js';
import { Dice } from '../../../src/tasks/generate/dice.js';
import { halfOf } from '../../tasks/generate/estate.js';

const items = Array.from({ length: 30 }, (_, n) => ({
  ...{ id: `item_${n}`, facts: {}, subjects: [], heuristics: {}, evidence: [], concealed: [] },
  exception: n % 6 === 0 || undefined,
  rules: [{ type: 'fields' }],
  solution: [{ tool: 'move', arguments: { item: `item_${n}` } }],
}));
const worklist = { origin: 'observed', items, view: { hide: [], show: [] }, tools: [], brief: () => '' };
const dealt = (from, cause, isFree = (_item) => true, isFresh = (_queue) => true) => [
  ...queuesFrom(from, { family: 'any', cause, levels: new Map(), dice: new Dice(''), isFree, isFresh }),
];

test('queues aimed at exceptions are denser in them, up to a third, and use each free item once', () => {
  const queues = dealt(worklist, ['exceptions'], ({ id }) => id !== 'item_0');
  const shares = queues.map((queue) => queue.filter((item) => item.exception).length / queue.length);
  expect(shares).toHaveLength(2);
  expect(shares.every((share) => share >= 1 / 4 && share <= 1 / 3)).toBe(true);
  expect(new Set(queues.flat()).size).toBe(queues.flat().length);
  expect(queues.flat()).not.toContain(items[0]);
});

test('a worklist that was one task gives a shorter one', () => {
  const small = { ...worklist, items: items.filter((item) => !item.exception).slice(0, 6) };
  const queues = dealt(small, undefined, undefined, (queue) => queue.length < 6);
  expect(queues.map((queue) => queue.length)).toEqual([5]);
});

test('a weakness at long queues gets long ones', () => {
  expect(dealt(worklist, ['queue:long'])[0].length).toBeGreaterThanOrEqual(13);
});

test('items that rest on each other are dealt whole or not at all', () => {
  const whole = { ...worklist, queueSize: items.length };
  expect(dealt(whole, ['exceptions']).map((queue) => queue.length)).toEqual([30]);
  expect(dealt(whole, ['exceptions'], ({ id }) => id !== 'item_1')).toEqual([]);
});

test("a generator is steered to the weak knob, and keeps off the arena's rows", () => {
  const { world, evidence, data } = halfOf();
  const cases = data.cases.filter((_, n) => n % 15 === 0).map(({ id }) => id);
  const round = {
    arena: [{ task: { family: 'tool-graph', items: [], cases } }],
    lineage: { tasks: [], items: {}, closed: [] },
    levels: new Map([['steps', [5]]]),
    seed: '',
  };
  const fates = [];
  const candidates = new Candidates(new TaskMiner(world, evidence, '2025-12-31'), round, (fate) =>
    fates.push(fate),
  );
  const [first, second] = candidates.apart('tool-graph', {
    name: 'long walks',
    traits: ['knob:steps>=5'],
    failure_rate: { value: 1 },
  });
  for (const { task } of [first, second]) {
    expect(task.knobs.steps).toBeGreaterThanOrEqual(5);
    expect(task.knobs.hints).toBe(2);
    expect(task.subjects.filter((row) => cases.includes(row))).toEqual([]);
  }
  expect(fates).toEqual([]);
});

test('a family in which a reviewer rejected a task gets no item that the pack did not have', () => {
  const known = items.slice(0, 14).map(({ id }) => id);
  const miner = {
    worklists: () => [worklist],
    prove: (_family, _worklist, queue) => ({ task: { items: queue } }),
  };
  const dealtIds = (closed) => {
    const round = {
      arena: [],
      lineage: { tasks: [], items: { any: known }, closed },
      levels: new Map(),
      seed: '',
    };
    const made = [...new Candidates(miner, round, () => {}).apart('any')];
    return made.flatMap(({ task }) => task.items.map(({ id }) => known.includes(id)));
  };
  expect(new Set(dealtIds(['any']))).toEqual(new Set([true]));
  expect(dealtIds([])).toContain(false);
});

test('the horizon is not moved by work that the build took without regard to distress', () => {
  const days = new Map([
    ['sound', '2024-03-10'],
    ['late', '2024-11-01'],
  ]);
  const asking = (family, id) => ({ task: { family, cases: [id] } });
  const sound = asking('apply-cash', 'sound');
  expect(horizonOf([sound, asking('reenacted', 'late'), asking('own', 'late')], days)).toBe('2024-03-10');
  expect(horizonOf([asking('own', 'sound'), asking('reenacted', 'late')], days)).toBe('2024-03-10');
});

test('families whose tasks no later round could replace are known', () => {
  const worklists = { parted: [worklist], whole: [{ ...worklist, whole: true }], reenacted: [] };
  const lineage = { tasks: [], items: {}, closed: ['curiosity'] };
  const candidates = new Candidates({ worklists: (id) => worklists[id] }, { arena: [], lineage }, () => {});
  const families = [...Object.keys(worklists), 'curiosity', 'tool-graph'];
  expect(families.filter((id) => candidates.canRenew(id))).toEqual(['parted', 'tool-graph']);
});
