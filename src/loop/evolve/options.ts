import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import { DEFAULTS } from '../eval/defaults.js';
import { EVOLVE_DEFAULTS } from './defaults.js';

type OnProgress = (progress: { stage: string; done?: number; total?: number }) => void;

const text = z.string().min(1);

const optionsSchema = z.strictObject({
  /** An eval of the pack's training half. */
  from: text,
  /** A folder that is empty, or does not exist yet. */
  out: text,
  tasks: z.int().min(1).default(EVOLVE_DEFAULTS.tasks),
  floor: z.int().min(1).default(EVOLVE_DEFAULTS.floor),
  rollouts: z.int().min(2).default(EVOLVE_DEFAULTS.rollouts),
  seed: text.default(DEFAULTS.seed),
  /** Where the eval's model is served. The address in the eval's folder is never called. */
  baseUrl: text.optional(),
  apiKey: z.string().optional(),
  concurrency: z.int().min(1).default(DEFAULTS.concurrency),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).optional(),
  reword: z.strictObject({ model: text, baseUrl: text, apiKey: z.string().optional() }).optional(),
  /** Signs the new pack. Without it, a key is made and thrown away. */
  key: z.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length === 32).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<OnProgress>((value) => typeof value === 'function').optional(),
});
export type EvolveOptions = z.input<typeof optionsSchema>;
export type FullOptions = z.output<typeof optionsSchema>;

export function parseOptions(options: EvolveOptions): FullOptions {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success)
    throw new InputError(`The options of evolve are wrong:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
