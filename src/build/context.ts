import { z } from 'zod';
import type { Report } from '../pack/report/schema.js';
import type { Consent } from '../rights/index.js';
import type { Spool } from '../workspace/index.js';
import type { Executor } from './executors/executor.js';
import type { ExecutorFor } from './executors/index.js';
import type { KeptJobs } from './executors/kept.js';
import type { Session } from './output/session.js';
import type { OnProgress } from './progress.js';
import type { Recipe } from './recipe/index.js';

export interface BuildOptions {
  /** Gets `pack`, `batches` and `private`. It may not lie inside the folder. */
  out: string;
  /** `consent.yaml` in the folder by default. */
  consent?: string;
  /** `default`, `strict`, `personal`, or the path of a recipe. */
  pipeline?: string;
  /** Holds 64 hex digits. Without it, the first build makes a key. */
  keyFile?: string;
  /** How many files are read at once. */
  jobs?: number;
  /** The URL of a Redis or Valkey server whose workers read the files and make the tasks, in place of threads. */
  queue?: string;
  /** Does all the work and keeps the readings, but stores no pack, batch, split or surrogate. */
  dryRun?: boolean;
  /** Forgets the stored split, which retires earlier held-out halves. */
  newSplit?: boolean;
  onProgress?: OnProgress;
}

export interface BuildResult {
  /** Left out after a dry run, as is `pack`. */
  batch?: number;
  pack?: string;
  /** The path of the page with real names. */
  operatorReport: string;
  /** As in the pack's `report.json`. A build that makes no task does not throw: its `verdict` says so. */
  report: Report;
  /** What to look at before the pack is delivered. None quotes an original. */
  warnings: string[];
}

/** What a build was given, kept so that `withdraw` can build again. */
export const settingsSchema = z.object({
  folder: z.string(),
  consent: z.string(),
  pipeline: z.string(),
  keyFile: z.string().optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

export interface BatchPlan extends Pick<BuildOptions, 'jobs' | 'dryRun' | 'newSplit' | 'onProgress'> {
  settings: Settings;
  consent: Consent;
  recipe: Recipe;
  executorFor: ExecutorFor;
}

/** What every stage is given. */
export interface Context extends Session, BatchPlan {}

/** What the stages after reading are given. Their large values lie in the spool, not in memory. */
export interface Running extends Context {
  executor: Executor;
  /** For the jobs whose results a later build can use again. */
  kept: KeptJobs;
  spool: Spool;
}
