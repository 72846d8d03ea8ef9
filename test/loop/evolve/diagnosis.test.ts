import { expect, test } from 'vitest';
import { diagnose } from '../../../src/loop/evolve/diagnosis.js';
import { knobLevels, traitsOf } from '../../../src/loop/evolve/traits.js';
import { Dice } from '../../../src/tasks/generate/dice.js';

function taskOf(id, family, length, itemAt, knobs?) {
  const items = Array.from({ length }, (_, at) => ({ id: `${id}_${at}`, ...itemAt(at) }));
  const checks = items.map(({ id: item, exception, rule }) => ({
    ...{ id: item, item, type: 'item', exception },
    rules: [{ type: rule }],
  }));
  const solution = items.map(({ id: item, tool }) => ({ tool, arguments: { item, reason: 'odd' } }));
  return {
    task: { id, family, origin: 'observed', difficulty: 'easy', items, knobs },
    key: { checks, solution, proof: { heuristics: {} } },
  };
}

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const flag = { exception: true, rule: 'fields', tool: 'flag' };

/** Exceptions, rules and tools each cut across families, so every true cause has correlates. */
const ARENA = [
  ...many(8, (n) =>
    taskOf(`c${n}`, 'cash', 12, (at) => (at < 3 ? flag : { rule: 'sums', tool: 'allocate' })),
  ),
  ...many(8, (n) =>
    taskOf(`b${n}`, 'book', 8, (at) => ({ exception: at < 2 || undefined, rule: 'sums', tool: 'post' })),
  ),
  ...many(8, (n) => taskOf(`f${n}`, 'file', 14, (at) => (at < 2 ? flag : { rule: 'fields', tool: 'move' }))),
  ...many(60, (n) =>
    taskOf(`q${n}`, 'ask', 1, () => ({ rule: 'fields', tool: 'report' }), { steps: 3 + (n % 10) }),
  ),
];
const LEVELS = knobLevels(ARENA);

/** One rollout in seven slips on one item, as well as failing at `chanceOf`. */
function diagnosed(chanceOf, seed = '', { arena = ARENA, gate = (_task) => false } = {}) {
  const dice = new Dice(seed);
  const results = arena.flatMap((keyed) =>
    many(4, (rollout) => {
      const slip = dice.chance(0.15) ? dice.below(keyed.task.items.length) : -1;
      const checks = [...traitsOf(keyed, LEVELS)].map(([id, traits], at) =>
        at === slip || dice.chance(chanceOf(traits, id))
          ? { id, status: 'wrong', reason: 'the amount differs' }
          : { id, status: 'right' },
      );
      if (gate(keyed.task)) checks.push({ id: 'scope', status: 'wrong', reason: 'it strayed' });
      return { task_id: keyed.task.id, rollout, masked: false, checks };
    }),
  );
  return diagnose(arena, results, LEVELS);
}

const weakAt =
  (...wanted) =>
  (traits) =>
    wanted.every((trait) => traits.includes(trait)) ? 0.6 : 0;
const namesIn = ({ weaknesses }) => weaknesses.map(({ name }) => name);

test.each([
  ['family:cash'],
  ['exceptions'],
  ['rule:sums'],
  ['tool:allocate'],
  ['tool:flag'],
  ['family:book', 'exceptions'],
  ['knob:steps>=8'],
])('the true cause wins over its correlates: %s', (...cause) => {
  expect(namesIn(diagnosed(weakAt(...cause)))).toEqual([cause.join(' and ')]);
});

test('two weaknesses are both named, each with its failed check', () => {
  const found = diagnosed((traits) => weakAt('family:book')(traits) + weakAt('tool:move')(traits));
  expect(namesIn(found).sort()).toEqual(['family:book', 'tool:move']);
  expect(Object.keys(found.weaknesses[0].failed_checks)).toEqual(['the amount differs']);
});

test('causes that pick out the same items are reported as alike', () => {
  expect(diagnosed(weakAt('tool:post')).weaknesses).toMatchObject([
    { name: 'family:book', alike: expect.arrayContaining(['tool:post']) },
  ]);
});

test.each([0, 0.1, 0.5, 1])('an agent that fails every kind of item at %d has no weakness', (rate) => {
  expect(many(8, (seed) => namesIn(diagnosed(() => rate, `${seed}`))).flat()).toEqual([]);
});

test('one hard task is no weak family', () => {
  const arena = [...ARENA, taskOf('lone', 'lone', 10, () => ({ rule: 'rows', tool: 'match' }))];
  const found = diagnosed((_, id) => Number(id.startsWith('lone') || id.startsWith('c0')), '', { arena });
  expect(namesIn(found)).toEqual([]);
  expect(found.suspected.map(({ name }) => name)).toEqual(['family:lone']);
});

test('a broken gate counts against the family, though its items are right', () => {
  const [found] = diagnosed(() => 0, '', { gate: (task) => task.family === 'file' }).weaknesses;
  expect(found.name).toBe('family:file');
  expect(Object.keys(found.failed_checks)[0]).toBe('it strayed');
});
