import { groupBy, sum, unique } from '../../model/collections.js';
import { interval } from '../../pack/report/figures.js';

/** A value with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** One task's figure, from 0 to 1, and the cases that the task draws on. */
export interface Observation {
  value: number;
  cases: readonly string[];
}

const Z = 1.959964;
const STUDENT = [12.706205, 4.302653, 3.182446, 2.776445];
const TINY = 1e-12;

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The chance that k of the n rollouts, drawn without replacement, all succeed: C(c, k) / C(n, k). */
export function passAllK(n: number, c: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, c - drawn) / (n - drawn);
  return chance;
}

/** The chance that at least one of them does: 1 − C(n − c, k) / C(n, k). */
export function passAtK(n: number, c: number, k: number): number {
  return 1 - passAllK(n, n - c, k);
}

/**
 * The mean over tasks. A task has many cases, so clusters overlap. Two tasks are taken to be as alike as their
 * cases: shared cases over the geometric mean of their counts. The variance is what that likeness implies, or the
 * cluster-robust one if it is larger. The interval is Wilson's at the matching sample size, shrunk for few clusters
 * as Korn and Graubard do, so it stays within 0 and 1 and never has zero width.
 */
export function clusteredMean(observations: readonly Observation[]): Estimate & { clusters: number } {
  const n = observations.length;
  const value = mean(observations.map((observation) => observation.value));
  const shares = observations.flatMap((own, position) => {
    const cases: (string | number)[] = own.cases.length > 0 ? unique(own.cases) : [position];
    return cases.map((id) => ({ id, weight: 1 / Math.sqrt(cases.length), residual: own.value - value }));
  });
  const byCase = [...groupBy(shares, ({ id }) => id).values()];
  // The number of equal, disjoint clusters that would be as much alike.
  const clusters = (n * n) / sum(byCase.map((own) => sum(own.map(({ weight }) => weight)) ** 2));
  const spread = mean(observations.map((own) => (own.value - value) ** 2));
  const freedom = Math.floor(clusters + TINY) - 1;
  let size = clusters;
  if (freedom >= 1 && spread > TINY) {
    const robust =
      sum(byCase.map((own) => sum(own.map(({ weight, residual }) => weight * residual)) ** 2)) / (n * n);
    const variance = Math.max(spread, robust * clusters) / (clusters - 1);
    size = ((value * (1 - value)) / variance) * (Z / studentQuantile(freedom)) ** 2;
  }
  const [low, high] = interval(value * size, size);
  return { value, low, high, clusters };
}

/** a − b for independent estimates, with Newcombe's interval. */
export function difference(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

/** Student's t at 97.5%. Past the table, the Cornish-Fisher series is good to three places. */
function studentQuantile(freedom: number): number {
  return (
    STUDENT[freedom - 1] ??
    Z + 2.372272 / freedom + 2.822499 / freedom ** 2 + 2.55585 / freedom ** 3 + 1.589534 / freedom ** 4
  );
}
