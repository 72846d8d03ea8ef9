import { z } from 'zod';
import { groupBy } from '../../../model/collections.js';

const resultSchema = z.object({
  _ng_task_index: z.int().default(0),
  reward: z.number(),
  mask_sample: z.boolean().nullish(),
});
type Result = z.infer<typeof resultSchema>;

export const aggregateSchema = z.object({ verify_responses: z.array(resultSchema) });

export function aggregate({ verify_responses: results }: z.infer<typeof aggregateSchema>): object {
  const groups = [...groupBy(results, (result) => result._ng_task_index)];
  const overall = metricsOf(results);
  return {
    group_level_metrics: groups.map(([index, group]) => ({ _ng_task_index: index, ...metricsOf(group) })),
    agent_metrics: overall,
    key_metrics: Object.fromEntries(Object.entries(overall).filter(([name]) => name.startsWith('mean/'))),
  };
}

function metricsOf(results: readonly Result[]): Record<string, number> {
  const rewards = results.filter((result) => !result.mask_sample).map(({ reward }) => reward);
  const masked = results.length > 0 ? { 'mean/mask_sample': 1 - rewards.length / results.length } : undefined;
  if (rewards.length === 0) return { ...masked };
  const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const mean = meanOf(rewards);
  return {
    'mean/reward': mean,
    'std/reward': Math.sqrt(meanOf(rewards.map((reward) => (reward - mean) ** 2))),
    'min/reward': rewards.reduce((a, b) => Math.min(a, b)),
    'max/reward': rewards.reduce((a, b) => Math.max(a, b)),
    'mean/success': meanOf(rewards.map((reward) => Number(reward === 1))),
    ...masked,
  };
}
