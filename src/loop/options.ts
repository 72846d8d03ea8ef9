import { z } from 'zod';
import { InputError } from '../model/errors.js';
import { DEFAULTS } from './eval/defaults.js';

type OnProgress = (progress: { stage: string; done?: number; total?: number }) => void;

export const text = z.string().min(1);

/** What `evaluate` and `evolve` both take. */
export const RUN_OPTIONS = {
  seed: text.default(DEFAULTS.seed),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<OnProgress>((value) => typeof value === 'function').optional(),
};

/** What `measure` and `evolve` both take, since both write a pack. */
export const DERIVE_OPTIONS = {
  /** A folder that is empty, or does not exist yet. */
  out: text,
  /** Signs the new pack. Without it, a key is made and thrown away. */
  key: z.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length === 32).optional(),
};

export function checkedOptions<Full>(command: string, schema: z.ZodType<Full>, options: unknown): Full {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new InputError(`The options of ${command} are wrong:\n${z.prettifyError(parsed.error)}`);
}
