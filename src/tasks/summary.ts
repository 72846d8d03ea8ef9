import { z } from 'zod';
import { SPLITS } from '../model/linkage.js';
import { DIFFICULTIES, ORIGINS } from '../model/task.js';
import { factCountsSchema } from './jobs/facts.js';

const count = z.int().nonnegative();

/** One test of the proof, over the shipped tasks: it was tried `runs` times and came out right `passed` times. */
const proofTallySchema = z.object({
  group: z.enum(['solution', 'view', 'lazy', 'guesser', 'mutant', 'collateral', 'equivalent', 'checks']),
  name: z.string(),
  runs: count,
  passed: count,
  /** Left out for tests that play no episode. */
  meanReward: z.number().optional(),
});
export type ProofTally = z.infer<typeof proofTallySchema>;

const heuristicTallySchema = z.object({
  name: z.string(),
  items: count,
  itemsRight: count,
  tasks: count,
  meanReward: z.number(),
});
export type HeuristicTally = z.infer<typeof heuristicTallySchema>;

const familyYieldSchema = z.object({
  family: z.string(),
  title: z.string(),
  /** Items considered. It equals `items` plus all of `dropped`. */
  candidates: count,
  /** Items, by reason in plain words. */
  dropped: z.record(z.string(), count),
  /** Distinct items in shipped tasks. */
  items: count,
  tasks: count,
  /** Of `tasks`, those with fewer than five items. */
  shortTasks: count,
  /** Independent cases behind the shipped items. */
  cases: count,
  origins: z.record(z.enum(ORIGINS), count),
  difficulties: z.record(z.enum(DIFFICULTIES), count),
  /** Items on which a derivation or a second reading gave an answer, and those where it was what people did. */
  agreement: z.object({ answered: count, agreed: count }),
  /** Only for a maker, over its shipped jobs. Its `items` are their scored rows. */
  facts: factCountsSchema.optional(),
  /** Shipped jobs by their `kind`, if they have one. */
  kinds: z.record(z.string(), count).optional(),
  heuristics: z.array(heuristicTallySchema),
  /** Only for a family with no task: what this half lacks, and what would unlock it. */
  missing: z.string().optional(),
});
export type FamilyYield = z.infer<typeof familyYieldSchema>;

export const halfSummarySchema = z.object({
  split: z.enum(SPLITS),
  documents: count,
  segments: count,
  /** The first and last day on which anything in the world became known. */
  period: z.object({ from: z.iso.date(), to: z.iso.date() }).optional(),
  tasks: count,
  items: count,
  cases: count,
  /** Held-out tasks with a counterparty that the training half never sees. */
  unseenCounterpartyTasks: count,
  families: z.array(familyYieldSchema),
  proof: z.array(proofTallySchema),
});
export type HalfSummary = z.infer<typeof halfSummarySchema>;
