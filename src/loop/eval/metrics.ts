import { groupBy, sum } from '../../model/collections.js';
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
 * The mean over tasks. Tasks that share a case may err together, and a task has many cases, so clusters overlap:
 * the variance sums the products of residuals over every two tasks that share one. Where clusters are disjoint,
 * that is the usual cluster-robust variance. The interval is Wilson's at the sample size which that variance
 * implies, shrunk for few clusters as Korn and Graubard do, so it stays within 0 and 1 and never has zero width.
 */
export function clusteredMean(observations: readonly Observation[]): Estimate & { clusters: number } {
  const n = observations.length;
  const value = mean(observations.map((observation) => observation.value));
  const byCase = groupBy(
    observations.flatMap((observation) => observation.cases.map((id) => ({ id, observation }))),
    ({ id }) => id,
  );
  let [pairs, products, squares] = [0, 0, 0];
  for (const own of observations) {
    const related = new Set([own]);
    for (const id of own.cases) for (const { observation } of byCase.get(id) ?? []) related.add(observation);
    pairs += related.size;
    squares += (own.value - value) ** 2;
    for (const other of related) products += (own.value - value) * (other.value - value);
  }
  // The number of equal, disjoint clusters that would have as many related pairs.
  const clusters = (n * n) / pairs;
  let size = clusters;
  if (clusters >= 2 && squares > TINY) {
    const variance = Math.max(((products / (n * n)) * clusters) / (clusters - 1), squares / (n * (n - 1)));
    size = ((value * (1 - value)) / variance) * (Z / studentQuantile(Math.floor(clusters) - 1)) ** 2;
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
