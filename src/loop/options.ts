import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { DEFAULTS } from './eval/defaults.js';

type OnProgress = (progress: { stage: string; done?: number; total?: number }) => void;

export const text = z.string().min(1);

/** What `evaluate` and `evolve` both take, since both play rollouts. */
export const PLAY_OPTIONS = {
  seed: text.default(DEFAULTS.seed),
  apiKey: z.string().optional(),
  concurrency: z.int().min(1).default(DEFAULTS.concurrency),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<OnProgress>((value) => typeof value === 'function').optional(),
};

export function checkedOptions<Full>(command: string, schema: z.ZodType<Full>, options: unknown): Full {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new InputError(`The options of ${command} are wrong:\n${z.prettifyError(parsed.error)}`);
}
