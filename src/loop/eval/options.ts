import { z } from 'zod';
import { SPLITS } from '../../model/linkage.js';
import { checkedOptions, RUN_OPTIONS, text } from '../options.js';
import { DEFAULTS } from './defaults.js';

const positive = z.int().min(1);

const optionsSchema = z.strictObject({
  ...RUN_OPTIONS,
  apiKey: z.string().optional(),
  concurrency: positive.default(DEFAULTS.concurrency),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).optional(),
  out: text,
  split: z.enum(SPLITS).default('train'),
  policy: text.optional(),
  weakness: text.optional(),
  model: text.optional(),
  baseUrl: text.optional(),
  /** The model plays the jobs with a shell in their folders. */
  shell: z.boolean().optional(),
  /** Folders in which `model` has already worked. They are graded, and nothing is played. */
  desks: text.optional(),
  temperature: z.number().min(0).optional(),
  extraBody: z.record(z.string(), z.json()).optional(),
  maxTokens: positive.default(DEFAULTS.maxTokens),
  maxReplyTokens: positive.default(DEFAULTS.maxReplyTokens),
  rollouts: positive.default(DEFAULTS.rollouts),
  maxSteps: positive.default(DEFAULTS.maxSteps),
  /** Only these families, only these tasks, and at most so many. */
  family: z.array(text).optional(),
  task: z.array(text).optional(),
  limit: positive.optional(),
  /** An eval of the other half. */
  compare: text.optional(),
  /** Earlier evals of both halves, to see whether the held-out half has kept up with the training half. */
  since: z.array(text).optional(),
});
export type EvalOptions = z.input<typeof optionsSchema>;
export type FullOptions = z.output<typeof optionsSchema>;

export function parseOptions(options: EvalOptions): FullOptions {
  return checkedOptions('eval', optionsSchema, options);
}
