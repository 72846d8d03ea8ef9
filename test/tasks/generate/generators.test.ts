import { expect, test } from 'vitest';
import { coverage, GUIDES } from '../../../bench/generators/coverage.js';
import { mineTasks } from '../../../src/domains/families.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { prove } from '../../../src/tasks/proof/index.js';
import { books, CUT, halfOf, table } from './estate.js';

const half = halfOf();
const { world, evidence } = half;

const mined = (options = {}, { id = 'tool-graph', on = half, ...mining } = {}) =>
  mineTasks(on.world, on.evidence, {
    split: 'train',
    cut: CUT,
    families: [],
    generate: { [id]: { tasks: 5, ...options } },
    ...mining,
  });
const tasksOf = (...args) => mined(...args).proven.map(({ task }) => task);
const usual = mined({ tasks: 15 });

test('both are off unless they are named', () => {
  const { families } = mineTasks(world, evidence, { split: 'train' });
  expect(families.map(({ family }) => family).filter((id) => /graph|curiosity/.test(id))).toEqual([]);
});

test('walks become proven, derived tasks that no heuristic solves', () => {
  expect(usual.proven).toHaveLength(15);
  const [summary] = usual.families;
  expect(summary.origins.derived).toBe(15);
  expect(summary.agreement).toEqual({ answered: 15, agreed: 15 });
  expect(summary.heuristics.map(({ itemsRight }) => itemsRight)).toEqual([0, 0, 0]);
  expect(Object.keys(summary.dropped).join()).not.toContain('failed the proof');
  for (const { task, key } of usual.proven) {
    expect(task.knobs.steps).toBe(key.proof.walk.length);
    expect(task.knobs.steps).toBeGreaterThanOrEqual(3);
  }
});

test('what the agent is handed holds no value that a step finds, and no tool of the path', () => {
  for (const { task, key } of usual.proven) {
    const episode = startEpisode(world, task, key);
    const handed = JSON.stringify([episode.brief, episode.tools, episode.call('list_items'), task.knobs]);
    for (const { gives } of key.proof.walk) expect(handed).not.toContain(gives);
    expect(task.brief).not.toContain('app_');
  }
});

test('the proof fails when a recorded read, or the answer, is not what the tools give', () => {
  const [{ task, key }] = usual.proven;
  const withWalk = (walk) => prove(world, task, { ...key, proof: { ...key.proof, walk } }).failure;
  const [first, ...rest] = key.proof.walk;
  expect(withWalk([first, ...rest])).toBeUndefined();
  expect(withWalk([{ ...first, gives: 'other' }, ...rest])).toContain('recorded reads');
  expect(withWalk([first])).toContain('recorded reads');
});

test('a seed fixes the tasks', () => {
  const first = tasksOf({ seed: 'a' });
  expect(tasksOf({ seed: 'a' })).toEqual(first);
  expect(tasksOf({ seed: 'b' })[0].id).not.toBe(first[0].id);
});

test('length and branching set the difficulty', () => {
  const short = tasksOf({ steps: [3, 4], branching: 0 });
  const long = tasksOf({ steps: [7, 8], branching: 0.5, tasks: 3, budget: 5000 });
  expect(short.map(({ difficulty, knobs }) => [difficulty, knobs.joins, knobs.steps <= 4])).toEqual(
    Array(5).fill(['easy', 0, true]),
  );
  expect(long.map(({ knobs }) => knobs.steps >= 7)).toEqual([true, true, true]);
  const joined = long.filter(({ knobs }) => knobs.joins > 0);
  expect([...new Set(joined.map(({ difficulty }) => difficulty))]).toEqual(['medium']);
});

test('weights bar and favour tables and kinds', () => {
  const paths = (weights) =>
    tasksOf({ weights })
      .map(({ knobs }) => knobs.path)
      .join();
  expect(paths({ tables: { sales: 0 }, kinds: { leader: 0 } })).toMatch(/^(?!.*(sales|leader)).+$/);
  const share = (path) => path.split('expenses.').length / path.split('.').length;
  expect(share(paths({ tables: { expenses: 30 } }))).toBeGreaterThan(
    2 * share(paths({ tables: { expenses: 0.1 } })),
  );
});

test('each level of hints adds to the same question', () => {
  const [none, start, order] = [0, 1, 2].map(
    (hints) => mined({ hints, tasks: 1 }, { id: 'curiosity' }).proven[0],
  );
  const named = ({ task }) => task.brief.match(/app_\w+|calculate/g) ?? [];
  const tools = none.key.proof.walk.map(({ tool }) => tool);
  expect([none, start, order].map(named)).toEqual([[], tools.slice(0, 1), tools]);
  expect(order.task.items).toEqual(none.task.items);
});

test.each([
  ['train', undefined, '2025-01-01', CUT],
  ['train', '2025-06-01', '2025-01-01', '2025-06-01'],
  ['heldout', undefined, CUT, '2026-01-01'],
])(
  'in the %s half, with distress on %s, every step rests on its own side',
  (split, distress, from, before) => {
    const subjects = tasksOf({ budget: 4000 }, { split, distress }).flatMap((task) => task.subjects);
    expect(subjects.length).toBeGreaterThan(5);
    for (const id of subjects) {
      const { knownAt } = world.segment(id);
      expect([evidence.sideOf({ case: id }), from <= knownAt && knownAt < before]).toEqual([split, true]);
    }
  },
);

test('a total that a document already prints makes no task', () => {
  const options = { weights: { kinds: { combine: 0 } }, tasks: 15 };
  const totals = ({ proven }) =>
    proven
      .filter(({ task }) => task.knobs.lastKind === 'total')
      .map(({ key }) => key.solution[0].arguments.answer);
  const [printed] = totals(mined(options));
  const on = halfOf([
    ...books(),
    table('note', 'Note.csv', [['Note', 'text', 'other']], [[`We make it ${printed}`]]),
  ]);
  const after = mined(options, { on });
  expect(printed).toBeDefined();
  expect(totals(after)).not.toContain(printed);
  expect(after.families[0].dropped['its figure stands ready in a document']).toBeGreaterThan(0);
});

test('estates with no table, or with poor ones, give no task and no error', () => {
  const columns = [
    ['Date', 'date', 'date'],
    ['', 'text', 'party'],
    ['語', 'number', 'amount'],
  ];
  const rows = (make) => Array.from({ length: 9 }, (_, n) => make(n));
  const estates = [
    [],
    [
      table(
        'same',
        'Same.csv',
        columns,
        rows(() => ['2025-01-01', 'One', '1.00']),
      ),
    ],
    [
      table(
        'odd',
        '.csv',
        columns,
        rows((n) => [`2025-01-0${n + 1}`, `"${n}`, n ? '9'.repeat(30) : 'none']),
      ),
    ],
    [
      table(
        'short',
        'Short.csv',
        columns,
        rows((n) => [`2025-01-0${n + 1}`, `Name ${n % 4}`, `${n}17.31`]),
      ),
    ],
  ];
  for (const tables of estates)
    for (const id of ['tool-graph', 'curiosity'])
      expect(tasksOf({ steps: [99, -1] }, { id, on: halfOf(tables) })).toEqual([]);
});

test('at equal budget, curiosity covers more routes than uniform walks', () => {
  const covered = (guide) =>
    ['1', '2'].reduce((routes, seed) => routes + coverage(half, guide, { seed, budget: 3000 }).triples, 0);
  expect(covered(GUIDES.curiosity)).toBeGreaterThan(covered(GUIDES.uniform));
});
