import { groupBy, sum } from '../../model/collections.js';
import { interval } from '../../pack/report/figures.js';
import type { Estimate } from '../eval/metrics.js';

/** How one item of one task fared. */
export interface Trial {
  task: string;
  traits: readonly string[];
  queueLength: number;
  /** Scored rollouts of its task. */
  rollouts: number;
  /** The rollouts in which it failed, and why. */
  failures: { rollout: number; reason: string }[];
}

/** A share of attempts that failed. `size` is what the attempts are worth as independent ones. */
export type FailureRate = Estimate & { size: number; tasks: number; attempts: number; failed: number };

export interface Contrast {
  inside: FailureRate;
  /** What the other items would lead one to expect of these. */
  expected: number;
  /** An upper bound on the one-sided chance of such a difference between items that are alike. */
  chance: number;
  /** The log-likelihood that splitting the items here gains. The true cause gains more than its correlates. */
  fit: number;
}

/**
 * Items of one rollout fail together, and an agent may repeat itself on an item. So the attempts are worth no more
 * than the rollouts, than the items, or than the spread between tasks implies.
 */
export function failureRate(trials: readonly Trial[]): FailureRate {
  const tasks = [...groupBy(trials, ({ task }) => task).values()].map((own) => ({
    rollouts: own[0]?.rollouts ?? 0,
    attempts: sum(own.map(({ rollouts }) => rollouts)),
    failed: sum(own.map(({ failures }) => failures.length)),
  }));
  const attempts = sum(tasks.map((task) => task.attempts));
  const failed = sum(tasks.map((task) => task.failed));
  const value = failed / attempts;
  const spread = sum(tasks.map((task) => (task.failed - value * task.attempts) ** 2)) / attempts ** 2;
  const implied = (value * (1 - value) * (tasks.length - 1)) / (spread * tasks.length);
  const size = Math.min(trials.length, sum(tasks.map(({ rollouts }) => rollouts)), implied || Infinity);
  const [low, high] = interval(value * size, size);
  return { value, low, high, size, tasks: tasks.length, attempts, failed };
}

export function contrast(within: readonly Trial[], others: readonly Trial[]): Contrast {
  const [inside, outside] = [failureRate(within), failureRate(others)];
  const expected = Math.max(outside.value, slipShare(within, others));
  const score = Math.sqrt(2 * gain(inside.value, inside.size, expected, outside.size));
  const tail = Math.exp(-(score ** 2) / 2) / (score * Math.sqrt(2 * Math.PI));
  return {
    inside,
    expected,
    chance: inside.value > expected ? Math.min(1, tail) : 1,
    fit: gain(inside.value, inside.attempts, expected, outside.attempts),
  };
}

/** An agent that slips once in a rollout fails more of a short queue's items, and is no weaker at them. */
function slipShare(within: readonly Trial[], others: readonly Trial[]): number {
  const exposure = (trials: readonly Trial[]): number =>
    sum(trials.map(({ rollouts, queueLength }) => rollouts / queueLength));
  const slipped = new Set(
    others.flatMap(({ task, failures }) => failures.map(({ rollout }) => `${task}/${rollout}`)),
  );
  const perRollout = Math.min(1, slipped.size / exposure(others));
  return (perRollout * exposure(within)) / sum(within.map(({ rollouts }) => rollouts));
}

/** The log-likelihood of two rates, less that of one for both. */
function gain(a: number, sizeOfA: number, b: number, sizeOfB: number): number {
  const pooled = (a * sizeOfA + b * sizeOfB) / (sizeOfA + sizeOfB);
  const term = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0);
  const divergence = (p: number): number => term(p, pooled) + term(1 - p, 1 - pooled);
  return Math.max(0, sizeOfA * divergence(a) + sizeOfB * divergence(b));
}
