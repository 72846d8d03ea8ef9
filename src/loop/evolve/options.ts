import { z } from 'zod';
import { checkedOptions, PLAY_OPTIONS, text } from '../options.js';
import { EVOLVE_DEFAULTS } from './defaults.js';

const optionsSchema = z.strictObject({
  ...PLAY_OPTIONS,
  /** An eval of the pack's training half. */
  from: text,
  /** A folder that is empty, or does not exist yet. */
  out: text,
  tasks: z.int().min(1).default(EVOLVE_DEFAULTS.tasks),
  floor: z.int().min(1).default(EVOLVE_DEFAULTS.floor),
  rollouts: z.int().min(2).default(EVOLVE_DEFAULTS.rollouts),
  /** Where the eval's model is served. The address in the eval's folder is never called. */
  baseUrl: text.optional(),
  reword: z.strictObject({ model: text, baseUrl: text, apiKey: z.string().optional() }).optional(),
  /** Signs the new pack. Without it, a key is made and thrown away. */
  key: z.custom<Uint8Array>((value) => value instanceof Uint8Array && value.length === 32).optional(),
});
export type EvolveOptions = z.input<typeof optionsSchema>;
export type FullOptions = z.output<typeof optionsSchema>;

export function parseOptions(options: EvolveOptions): FullOptions {
  return checkedOptions('evolve', optionsSchema, options);
}
