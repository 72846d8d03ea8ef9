import { expect, it } from 'vitest';
import { clusteredMean, difference, passAllK, passAtK } from '../../../src/loop/eval/metrics.js';
import { figuresOf } from '../../../src/loop/eval/summary.js';
import { seeded } from '../../../src/tasks/seeded.js';

const near = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value, 3)]));

it.each([
  // Of the C(5, 2) = 10 pairs from 2 successes and 3 failures, 3 hold no success and 1 holds two.
  [5, 2, 2, 0.7, 0.1],
  [5, 2, 1, 0.4, 0.4],
  [5, 2, 4, 1, 0],
  // C(7, 3) = 35 and C(3, 3) = 1, of C(10, 3) = 120.
  [10, 3, 3, 85 / 120, 1 / 120],
  [4, 0, 2, 0, 0],
  [1000, 1000, 500, 1, 1],
])('of %i rollouts with %i successes, at k = %i', (n, c, k, any, all) => {
  expect(passAtK(n, c, k)).toBeCloseTo(any, 12);
  expect(passAllK(n, c, k)).toBeCloseTo(all, 12);
});

it('gives the usual cluster-robust variance where clusters are disjoint', () => {
  // Four cases of two tasks. Residual sums 1, 1, -1, -1: variance 4 / 64 × 4 / 3 = 1 / 12, so 0.25 × 12 = 3 trials.
  // With t(3) = 3.1824 that is 3 × (1.96 / 3.1824)² = 1.1379, and Wilson gives 0.5 ± 0.98 / √(1.1379 + 3.8415).
  const tasks = [1, 1, 1, 1, 0, 0, 0, 0].map((value, n) => ({ value, cases: [`case${n >> 1}`] }));
  expect(clusteredMean(tasks)).toEqual(near({ value: 0.5, low: 0.0608, high: 0.9392, clusters: 4 }));
  // Apart: variance 2 / 56, 7 trials, t(7) = 2.3646, so 4.8092 and 0.5 ± 0.98 / √8.6507.
  const apart = tasks.map(({ value }) => ({ value, cases: [] }));
  expect(clusteredMean(apart)).toEqual(near({ value: 0.5, low: 0.1668, high: 0.8332, clusters: 8 }));
});

it('counts tasks that share half of their cases as half alike', () => {
  // Likeness sums to 1 + 1 + 2 × 0.5 = 3, and 2² / 3 clusters remain.
  const tasks = [
    ['a', 'b'],
    ['b', 'c'],
  ].map((cases) => ({ value: 1, cases }));
  expect(clusteredMean(tasks).clusters).toBeCloseTo(4 / 3, 12);
});

it('claims no certainty from equal scores, or from one case', () => {
  const all = Array.from({ length: 10 }, (_, n) => ({ value: 1, cases: [`case${n}`] }));
  expect(clusteredMean(all)).toEqual(near({ value: 1, low: 10 / 13.8415, high: 1, clusters: 10 }));
  const one = [0, 1, 0, 1].map((value) => ({ value, cases: ['a', 'b'] }));
  expect(clusteredMean(one)).toEqual(near({ value: 0.5, low: 0.0546, high: 0.9454, clusters: 1 }));
});

it('covers the true mean when tasks overlap in their cases, as an unclustered interval does not', () => {
  const draw = seeded('coverage');
  const covered = { clustered: 0, plain: 0 };
  for (let run = 0; run < 300; run++) {
    const hard = Array.from({ length: 30 }, () => draw(2));
    const tasks = Array.from({ length: 120 }, () => [draw(30), draw(30)]).map(([a, b]) => ({
      value: (hard[a] + hard[b]) / 2,
      cases: [`${a}`, `${b}`],
    }));
    const covers = ({ low, high }) => Number(low <= 0.5 && 0.5 <= high);
    covered.clustered += covers(clusteredMean(tasks));
    covered.plain += covers(clusteredMean(tasks.map(({ value }) => ({ value, cases: [] }))));
  }
  expect(covered.clustered / 300).toBeGreaterThan(0.92);
  expect(covered.plain / 300).toBeLessThan(0.7);
});

it('combines two intervals as Newcombe does', () => {
  // 56 of 70 against 48 of 80, each with Wilson's interval.
  const gap = difference({ value: 0.8, low: 0.6918, high: 0.877 }, { value: 0.6, low: 0.4905, high: 0.7004 });
  expect(gap).toEqual(near({ value: 0.2, low: 0.0524, high: 0.3339 }));
});

it('weighs tasks equally and leaves masked rollouts out', () => {
  const rollouts = Object.entries({ a: [1, 1, 0.25], b: [0, null, null], c: [null, null, null] }).flatMap(
    ([task_id, rewards]) =>
      rewards.map((reward) => ({ task_id, reward, success: reward === 1, masked: reward === null })),
  );
  const figures = figuresOf(rollouts, new Map(), 3);
  expect(figures).toMatchObject({ tasks: 2, rollouts: 9, masked: 5, reward: { value: 0.375 } });
  expect(
    figures.pass.map(({ k, tasks, pass_at_k, pass_all_k }) => [k, tasks, pass_at_k.value, pass_all_k.value]),
  ).toEqual([
    [1, 2, 0.333333, 0.333333],
    [2, 1, 1, 0.333333],
    [3, 1, 1, 0],
  ]);
});
