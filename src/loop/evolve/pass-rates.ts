import { groupBy } from '../../model/collections.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { mean } from '../eval/metrics.js';
import type { Policy } from '../eval/policies/policy.js';
import { jobsOf, type RunOptions, runRollouts } from '../eval/runner.js';
import type { Rollout } from '../eval/schema.js';
import type { NewTask } from './record.js';

export type Measure = NewTask['measured'];

/** The eval's agent, and how to play it. */
export type Measuring = RunOptions & Pick<Policy, 'plays'> & { rollouts: number };

export const SOMETIMES = 'sometimes solved';

/** By task id. A task with under two scored rollouts has no measure. */
export async function measure(
  tasks: readonly ProvenTask[],
  { rollouts, plays = () => true, ...run }: Measuring,
): Promise<Map<string, Measure>> {
  const scored: Pick<Rollout, 'task_id' | 'reward' | 'success'>[] = [];
  await runRollouts(jobsOf(tasks.filter(plays), rollouts), run, ({ task_id, reward, success, masked }) => {
    if (!masked) scored.push({ task_id, reward, success });
  });
  const enough = [...groupBy(scored, ({ task_id }) => task_id)].filter(([, own]) => own.length > 1);
  return new Map(
    enough.map(([id, own]) => [
      id,
      {
        rollouts: own.length,
        solved: own.filter(({ success }) => success).length,
        reward: Number(mean(own.map(({ reward }) => reward ?? 0).sort()).toFixed(6)),
      },
    ]),
  );
}

export function verdictOn(measured: Measure): string {
  if (!measured) return 'not measured';
  if (measured.solved === 0) return 'never solved';
  return measured.solved === measured.rollouts ? 'always solved' : SOMETIMES;
}
