import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import { DEFAULTS } from './defaults.js';

type OnProgress = (progress: { stage: string; done?: number; total?: number }) => void;

const text = z.string().min(1);
const positive = z.int().min(1);

const optionsSchema = z.strictObject({
  out: text,
  split: z.enum(SPLITS).default('train'),
  policy: text.optional(),
  weakness: text.optional(),
  model: text.optional(),
  baseUrl: text.optional(),
  apiKey: z.string().optional(),
  temperature: z.number().min(0).optional(),
  extraBody: z.record(z.string(), z.json()).optional(),
  maxTokens: positive.default(DEFAULTS.maxTokens),
  maxReplyTokens: positive.default(DEFAULTS.maxReplyTokens),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).optional(),
  rollouts: positive.default(DEFAULTS.rollouts),
  seed: text.default(DEFAULTS.seed),
  maxSteps: positive.default(DEFAULTS.maxSteps),
  concurrency: positive.default(DEFAULTS.concurrency),
  /** Only these families, only these tasks, and at most so many. */
  family: z.array(text).optional(),
  task: z.array(text).optional(),
  limit: positive.optional(),
  /** An eval of the other half. */
  compare: text.optional(),
  /** Earlier evals of both halves, to see whether the held-out half has kept up with the arena. */
  since: z.array(text).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<OnProgress>((value) => typeof value === 'function').optional(),
});
export type EvalOptions = z.input<typeof optionsSchema>;
export type FullOptions = z.output<typeof optionsSchema>;

export function parseOptions(options: EvalOptions): FullOptions {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success)
    throw new InputError(`The eval's options are wrong:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
