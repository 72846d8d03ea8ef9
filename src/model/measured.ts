import { z } from 'zod';

/** How often one model solved one task. Masked rollouts are not counted. */
export const measuredSchema = z
  .object({ model: z.string(), rollouts: z.int().min(1), passes: z.int().min(0) })
  .refine(({ rollouts, passes }) => passes <= rollouts, 'A task cannot have more passes than rollouts.');
export type Measured = z.infer<typeof measuredSchema>;

/** A built-in policy is measured under its name after this, so that it cannot be taken for a model. */
export const POLICY_PREFIX = 'policy:';

export const passRate = ({ passes, rollouts }: Measured): number => passes / rollouts;

export function measuredBy(model: string, task: { measured?: Measured[] }): Measured | undefined {
  return task.measured?.find((result) => result.model === model);
}

export function modelsOf(tasks: readonly { measured?: Measured[] }[]): string[] {
  return [...new Set(tasks.flatMap(({ measured = [] }) => measured.map(({ model }) => model)))].sort();
}
