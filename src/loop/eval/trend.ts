import { groupBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import type { Task } from '../../model/task.js';
import { readRollouts, readSettings } from './folder.js';
import { clusteredMean, mean } from './metrics.js';
import type { Rollout } from './schema.js';
import { type Change, stored, type Trend } from './summary.js';

type Rewards = ReadonlyMap<string, number>;
type Scored = Pick<Rollout, 'task_id' | 'reward'>;

/** All that a trend needs besides the run's own rollouts. It is read first, so that a wrong folder costs no run. */
export interface Baseline {
  trainTasks: readonly Task[];
  /** This round's training half. */
  train: Rewards;
  before: Record<Split, Rewards>;
}

/** `since` are an earlier agent's evals, one of each half. `trainTasks` are this pack's. */
export function readBaseline(
  since: readonly string[],
  compare: string,
  trainTasks: readonly Task[],
): Baseline {
  const splits = since.map((directory) => readSettings(directory).split);
  const [train, heldout] = [since[splits.indexOf('train')], since[splits.indexOf('heldout')]];
  if (since.length !== 2 || !train || !heldout)
    throw new InputError(
      'Give --since two earlier evals: one of the training half, and one of the held-out half.',
    );
  const baseline = {
    trainTasks,
    train: read(compare),
    before: { train: read(train), heldout: read(heldout) },
  };
  if (!trainTasks.some(({ id }) => baseline.train.has(id) && baseline.before.train.has(id)))
    throw new InputError(
      `${train} and ${compare} share no scored task of this pack. Give evals that played the same training tasks.`,
    );
  return baseline;
}

/** Nothing if the two held-out evals share no scored task. */
export function trendOf(
  { trainTasks, train, before }: Baseline,
  heldoutTasks: readonly Task[],
  rollouts: readonly Scored[],
): Trend | undefined {
  const training = changeOf(trainTasks, before.train, train);
  const heldout = changeOf(heldoutTasks, before.heldout, rewardsOf(rollouts));
  if (!training || !heldout) return undefined;
  // A small held-out half that rose as much as the training half is uncertain, but no sign of overfitting.
  const lags = heldout.change.low <= 0 && heldout.change.value < training.change.value / 2;
  return { arena: training, heldout, overfitting: training.change.low > 0 && lags };
}

export function assertSharesTasks({ before }: Baseline, tasks: readonly string[]): void {
  if (!tasks.some((id) => before.heldout.has(id)))
    throw new InputError(
      'The held-out eval that --since names scored none of these tasks. Give one of this pack or of an ancestor.',
    );
}

/** Task by task, so that a different mix of tasks cannot pass for progress. */
function changeOf(tasks: readonly Task[], before: Rewards, after: Rewards): Change | undefined {
  const pairs = tasks.flatMap(({ id, cases }) => {
    const [earlier, now] = [before.get(id), after.get(id)];
    return earlier === undefined || now === undefined ? [] : { earlier, now, cases };
  });
  if (pairs.length === 0) return undefined;
  // The interval is for figures from 0 to 1, and a difference runs from −1 to 1.
  const half = clusteredMean(
    pairs.map(({ earlier, now, cases }) => ({ value: (now - earlier + 1) / 2, cases })),
  );
  const change = stored({ value: half.value * 2 - 1, low: half.low * 2 - 1, high: half.high * 2 - 1 });
  return { tasks: pairs.length, change };
}

function read(directory: string): Rewards {
  return rewardsOf(
    Array.from(readRollouts(directory), ({ rollout: { task_id, reward } }) => ({ task_id, reward })),
  );
}

function rewardsOf(rollouts: readonly Scored[]): Rewards {
  const byTask = groupBy(rollouts, ({ task_id, reward }) => (reward === null ? undefined : task_id));
  return new Map([...byTask].map(([id, own]) => [id, mean(own.map(({ reward }) => reward ?? 0))]));
}
