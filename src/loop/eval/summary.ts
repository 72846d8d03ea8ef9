import { z } from 'zod';
import { compareText, groupBy, sum, tally, unique } from '../../model/collections.js';
import { SPLITS } from '../../model/linkage.js';
import type { Task } from '../../model/task.js';
import { clusteredMean, type Estimate, mean, passAllK, passAtK } from './metrics.js';
import { EVAL_VERSION, type EvalSettings, type Rollout, settingsSchema } from './schema.js';

const estimateSchema = z.object({ value: z.number(), low: z.number(), high: z.number() });
const tallySchema = z.record(z.string(), z.int());

const figuresSchema = z.object({
  /** Those with a rollout that is not masked. */
  tasks: z.int(),
  /** What the tasks are worth as independent samples. */
  clusters: z.number(),
  rollouts: z.int(),
  masked: z.int(),
  /** Null where nothing was scored. */
  reward: estimateSchema.nullable(),
  /** Over the tasks that have k scored rollouts. */
  pass: z.array(
    z.object({ k: z.int(), tasks: z.int(), pass_at_k: estimateSchema, pass_all_k: estimateSchema }),
  ),
});
export type Figures = z.infer<typeof figuresSchema>;

const gapSchema = z.object({ train: estimateSchema, heldout: estimateSchema, gap: estimateSchema });
export type Gap = z.infer<typeof gapSchema>;

const changeSchema = z.object({ tasks: z.int(), change: estimateSchema });
export type Change = z.infer<typeof changeSchema>;

const trendSchema = z.object({ arena: changeSchema, heldout: changeSchema, overfitting: z.boolean() });
export type Trend = z.infer<typeof trendSchema>;

/** `summary.json`. */
export const summarySchema = z.object({
  version: z.literal(EVAL_VERSION),
  pack_digest: z.string(),
  split: z.enum(SPLITS),
  agent: settingsSchema.shape.agent,
  /** Rollouts asked for. Fewer in `overall` means that the run was cut short. */
  planned: z.int(),
  overall: figuresSchema,
  by_family: z.record(z.string(), figuresSchema),
  by_origin: z.record(z.string(), figuresSchema),
  by_difficulty: z.record(z.string(), figuresSchema),
  endings: tallySchema,
  faults: tallySchema,
  /** Checks that were not met, by reason. */
  failed_checks: tallySchema,
  calls: z.object({ made: z.int(), refused: z.int(), malformed: z.int() }),
  tokens: z.object({ prompt: z.int(), completion: z.int() }),
  /** Mean reward in training less that in the held-out half. */
  gap: z.object({ overall: gapSchema, by_family: z.record(z.string(), gapSchema) }).optional(),
  /** The change in mean reward since earlier evals. `arena` is over the training tasks, and `overfitting` says that they alone rose. */
  trend: trendSchema.optional(),
  /** Examples in each file for trainers. */
  signals: tallySchema.optional(),
  /** Rollouts whose reward, or whose tools' replies, came out differently in the replay. */
  rescored: z.object({ changed: z.int(), diverged: z.int() }).optional(),
});
export type EvalSummary = z.infer<typeof summarySchema>;

/** A rollout without its transcript: small enough to hold all of a run's. */
export type Outcome = Omit<Rollout, 'steps' | 'brief' | 'final_text'> & { calls: EvalSummary['calls'] };

export function outcomeOf({ steps, brief: _brief, final_text: _text, ...rest }: Rollout): Outcome {
  const malformed = steps.filter((step) => step.malformed).length;
  const refused = steps.filter(({ error }) => error !== undefined).length - malformed;
  return { ...rest, calls: { made: steps.length, refused, malformed } };
}

export function summarise(
  settings: EvalSettings,
  outcomes: readonly Outcome[],
  tasks: readonly Task[],
): EvalSummary {
  const cases = new Map(tasks.map((task) => [task.id, task.cases]));
  const figures = (group: readonly Outcome[]): Figures => figuresOf(group, cases, settings.rollouts);
  const by = (field: 'family' | 'origin' | 'difficulty'): Record<string, Figures> =>
    Object.fromEntries(
      [...groupBy(outcomes, (outcome) => outcome[field])]
        .sort(([a], [b]) => compareText(a, b))
        .map(([name, group]) => [name, figures(group)]),
    );
  const total = (of: (outcome: Outcome) => number | undefined): number =>
    sum(outcomes.map((outcome) => of(outcome) ?? 0));
  const failed = outcomes.flatMap(({ checks }) => checks.filter(({ status }) => status !== 'right'));
  return {
    version: EVAL_VERSION,
    pack_digest: settings.pack_digest,
    split: settings.split,
    agent: settings.agent,
    planned: settings.agent.kind === 'desks' ? outcomes.length : settings.tasks.length * settings.rollouts,
    overall: figures(outcomes),
    by_family: by('family'),
    by_origin: by('origin'),
    by_difficulty: by('difficulty'),
    endings: commonestFirst(outcomes.map(({ ending }) => ending)),
    faults: commonestFirst(outcomes.flatMap(({ fault }) => fault ?? [])),
    failed_checks: commonestFirst(failed.map(({ reason }) => reason ?? 'nothing was written for it')),
    calls: {
      made: total(({ calls }) => calls.made),
      refused: total(({ calls }) => calls.refused),
      malformed: total(({ calls }) => calls.malformed),
    },
    tokens: {
      prompt: total(({ tokens }) => tokens?.prompt),
      completion: total(({ tokens }) => tokens?.completion),
    },
  };
}

/** Each task weighs the same, however many of its rollouts were masked. */
export function figuresOf(
  outcomes: readonly Pick<Rollout, 'task_id' | 'reward' | 'success' | 'masked'>[],
  casesByTask: ReadonlyMap<string, readonly string[]>,
  rolloutsEach: number,
): Figures {
  const scored = outcomes.filter(({ masked }) => !masked);
  const tasks = [...groupBy(scored, ({ task_id }) => task_id)].map(([id, own]) => ({
    cases: casesByTask.get(id) ?? [],
    value: mean(own.map(({ reward }) => reward ?? 0)),
    n: own.length,
    c: own.filter(({ success }) => success).length,
  }));
  const reward = tasks.length > 0 ? clusteredMean(tasks) : undefined;
  const powers = Array.from({ length: Math.floor(Math.log2(rolloutsEach)) + 1 }, (_, power) => 2 ** power);
  return {
    tasks: tasks.length,
    clusters: rounded(reward?.clusters ?? 0),
    rollouts: outcomes.length,
    masked: outcomes.length - scored.length,
    reward: reward ? stored(reward) : null,
    pass: unique([...powers, rolloutsEach]).flatMap((k) => {
      const enough = tasks.filter(({ n }) => n >= k);
      if (enough.length === 0) return [];
      const over = (chance: typeof passAtK): Estimate =>
        stored(clusteredMean(enough.map(({ n, c, cases }) => ({ value: chance(n, c, k), cases }))));
      return [{ k, tasks: enough.length, pass_at_k: over(passAtK), pass_all_k: over(passAllK) }];
    }),
  };
}

export function stored({ value, low, high }: Estimate): Estimate {
  return { value: rounded(value), low: rounded(low), high: rounded(high) };
}

function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6 || 0;
}

function commonestFirst(names: readonly string[]): Record<string, number> {
  return Object.fromEntries(tally(names.toSorted(compareText)).ranked());
}
