import { expect, test } from 'vitest';
import { FAMILIES } from '../../src/domains/families.js';
import { relabelled } from '../../src/loop/measure/rates.js';
import { difficultyOf, HARD_SETTINGS, shownHard } from '../../src/tasks/hard.js';

const SCALES = { faults: [2, 4, 8], hints: ['many', 'none'] };
const TABLE = { audit: [{ book: 'ledger', faults: 4 }] };
const job = (faults, more = {}) => ({
  maker: 'audit',
  difficulty: 'medium',
  settings: { book: 'ledger', faults },
  ...more,
});
const played = (faults, passes, { model = 'fictional', jobs = 6, ...more } = {}) =>
  Array.from({ length: jobs }, (_, n) =>
    job(faults, { measured: [{ model, rollouts: 1, passes: Number(n < passes) }], ...more }),
  );
const labels = (evidence, table = {}) =>
  [2, 4, 8].map((faults) =>
    difficultyOf(job(faults), SCALES, shownHard(job(faults), SCALES, evidence), table),
  );

test('the table makes its levels and more severe ones hard, but never what a baseline solves', () => {
  const label = (task) => difficultyOf(task, SCALES, undefined, TABLE);
  expect(labels([], TABLE)).toEqual(['medium', 'hard', 'hard']);
  expect(label(job(8, { settings: { book: 'workbook', faults: 8 } }))).toBe('medium');
  expect(label(job(8, { measured: [{ model: 'fictional', rollouts: 4, passes: 3 }] }))).toBe('medium');
  expect(difficultyOf(job(8, { difficulty: 'easy' }), SCALES, true, TABLE)).toBe('easy');
  expect(difficultyOf({ difficulty: 'hard' }, SCALES, true, TABLE)).toBe('medium');
});

test("a pack's measurements promote more severe settings, and demote gentler ones", () => {
  expect(labels(played(4, 3))).toEqual(['medium', 'hard', 'hard']);
  expect(labels([...played(2, 20, { jobs: 20 }), ...played(4, 1)])).toEqual(['medium', 'hard', 'hard']);
  expect(labels(played(4, 4), TABLE)).toEqual(['medium', 'medium', 'hard']);
  expect(labels(played(8, 6), TABLE)).toEqual(['medium', 'medium', 'medium']);
});

test.each([
  ['too few jobs', played(4, 0, { jobs: 4 })],
  ['a built-in policy', played(4, 0, { model: 'policy:noop' })],
  ['jobs that a baseline solves', played(4, 0, { difficulty: 'easy' })],
  ['a weak model beside a strong one', [...played(8, 0, { model: 'weak' }), ...played(8, 5)]],
])('nothing is made hard by %s', (_, evidence) => {
  expect(labels(evidence)).not.toContain('hard');
});

test('a half is labelled from its own results and from those that it is given', () => {
  const keyed = (tasks) => tasks.map((task) => ({ task }));
  const label = (own, others) => relabelled(keyed([job(4), ...own]), keyed(others))[0].task.difficulty;
  expect([label([], []), label(played(4, 0), []), label([], played(4, 0))]).toEqual([
    'medium',
    'hard',
    'hard',
  ]);
});

test('the shipped table names only makers, and levels that they have', () => {
  const faults = Object.entries(HARD_SETTINGS).flatMap(([id, entries]) => {
    const maker = FAMILIES.find((family) => family.id === id && family.make);
    const levels = entries.flatMap((entry) => Object.entries(entry));
    return maker ? levels.filter(([name, level]) => maker.settings?.[name]?.includes(level) === false) : [id];
  });
  expect(faults).toEqual([]);
});
