import { groupBy } from '../../model/collections.js';
import { mean } from '../eval/metrics.js';
import type { Rollout } from '../eval/schema.js';

type Rewarded = Pick<Rollout, 'task_id' | 'env_id' | 'reward'>;

// Equal rewards such as 0.1 leave a rounding error, which division would blow up to a whole advantage.
const NOISE = 1e-12;

/**
 * Reward less its task's mean, over the population standard deviation of its environment's rewards (ERPO) or of
 * its task's (GRPO). A masked rollout counts in neither, and gets 0.
 */
export function advantagesOf(rollouts: readonly Rewarded[]): { advantage: number; grpo_advantage: number }[] {
  const [tasks, environments] = [momentsBy(rollouts, 'task_id'), momentsBy(rollouts, 'env_id')];
  return rollouts.map(({ task_id, env_id, reward }) => {
    const task = tasks.get(task_id);
    const lead = reward === null || !task ? 0 : reward - task.mean;
    const over = (deviation = 0): number =>
      Math.abs(lead) < NOISE || deviation < NOISE ? 0 : lead / deviation;
    return { advantage: over(environments.get(env_id)?.deviation), grpo_advantage: over(task?.deviation) };
  });
}

function momentsBy(
  rollouts: readonly Rewarded[],
  field: 'task_id' | 'env_id',
): Map<string, { mean: number; deviation: number }> {
  const groups = groupBy(rollouts, (rollout) => (rollout.reward === null ? undefined : rollout[field]));
  return new Map(
    [...groups].map(([name, group]) => {
      const rewards = group.flatMap(({ reward }) => reward ?? []);
      const centre = mean(rewards);
      return [
        name,
        { mean: centre, deviation: Math.sqrt(mean(rewards.map((reward) => (reward - centre) ** 2))) },
      ];
    }),
  );
}
