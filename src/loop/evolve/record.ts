import { z } from 'zod';

export const EVOLUTION_VERSION = 1;
export const EVOLUTION_FILE = 'evolution.json';

const count = z.int().nonnegative();
const tally = z.record(z.string(), count);

const failuresSchema = z.object({
  tasks: count,
  /** One item in one rollout. */
  attempts: count,
  failed: count,
  failure_rate: z.object({ value: z.number(), low: z.number(), high: z.number() }),
  /** The commonest reasons. */
  failed_checks: tally,
});

const findingSchema = z.object({
  name: z.string(),
  traits: z.array(z.string()),
  ...failuresSchema.shape,
  /** The failure rate that the other items would lead one to expect. */
  expected: z.number(),
  /** Of so large a difference by luck, for this cause alone. */
  chance: z.number(),
  /** Causes that explain the same failures about as well. */
  alike: z.array(z.string()),
});
export type Finding = z.infer<typeof findingSchema>;

const diagnosisSchema = z.object({
  /** Arena tasks with a scored rollout. */
  tasks: count,
  rollouts: count,
  causes_tried: count,
  weaknesses: z.array(findingSchema),
  /** The evidence is too thin, so no task aims at these. */
  suspected: z.array(findingSchema),
  by_family: z.record(z.string(), failuresSchema),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;

const newTaskSchema = z.object({
  id: z.string(),
  family: z.string(),
  /** The names of the weaknesses that its items have. */
  aims: z.array(z.string()),
  items: count,
  /** Those that no earlier task of this family graded. With none, it only regroups known items. */
  new_items: count,
  /** It shares a case with an arena task of another family. */
  near_arena: z.boolean(),
  /** Left out where it was not measured. */
  measured: z.object({ rollouts: count, solved: count, reward: z.number() }).optional(),
  reworded: z.boolean(),
});
export type NewTask = z.infer<typeof newTaskSchema>;

/** What a later round must know of all earlier ones. */
const lineageSchema = z.object({
  /** No task asks about anything that became known after this day. */
  horizon: z.iso.date().optional(),
  tasks: z.array(z.string()),
  /** By family. */
  items: z.record(z.string(), z.array(z.string())),
  /** Families in which a reviewer rejected a task. The pack does not say which, so they get no new item. */
  closed: z.array(z.string()),
});
export type Lineage = z.infer<typeof lineageSchema>;

/** `evolution.json`. */
export const evolutionSchema = z.object({
  version: z.literal(EVOLUTION_VERSION),
  round: count,
  parent: z.object({ digest: z.string(), signer: z.string(), signature: z.string() }),
  agent: z.string(),
  seed: z.string(),
  heldout: z.enum(['copied', 'absent', 'damaged']),
  arena: z.object({ tasks: count, cases: count }),
  diagnosis: diagnosisSchema,
  /** Candidates, by what became of them. */
  candidates: tally,
  /** `unmeasured`: there was no agent to ask. `none-passed`: no candidate was sometimes solved. */
  filter: z.enum(['applied', 'unmeasured', 'none-passed']),
  new_tasks: z.array(newTaskSchema),
  /** The parent's tasks that stay, outside the arena, and those of them that share a case with it. */
  carried: z.object({ tasks: count, near_arena: count }),
  floor: z.object({ tasks: count, short_in: z.array(z.string()) }),
  /** Briefs that were sent to be reworded, by outcome. */
  rewording: tally.optional(),
  lineage: lineageSchema,
});
export type Evolution = z.infer<typeof evolutionSchema>;
