import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { parseStored, readSettings } from './folder.js';
import { difference } from './metrics.js';
import { EVAL_FILES, type EvalSettings } from './schema.js';
import { differences } from './settings.js';
import { type EvalSummary, type Figures, type Gap, stored, summarySchema } from './summary.js';

/** The summary of the same agent on the pack's other half. */
export function readOtherHalf(directory: string, own: EvalSettings): EvalSummary {
  const other = readSettings(directory);
  if (other.split === own.split)
    throw new InputError(
      `${directory} is also of the ${own.split} half. Compare with an eval of the other half.`,
    );
  const comparable = ({ pack_digest, agent, max_steps }: EvalSettings): object => ({
    pack_digest,
    max_steps,
    agent: { ...agent, base_url: undefined },
  });
  const changes = differences(comparable(other), comparable(own));
  if (changes.length > 0)
    throw new InputError(
      `${directory} cannot be compared: ${changes.join('; ')}. A gap needs one agent and one pack.`,
    );
  const file = join(directory, EVAL_FILES.summary);
  const advice = 'Run that eval again, which finishes it.';
  if (!existsSync(file)) throw new InputError(`${file} is missing. ${advice}`);
  const summary = parseStored(readFileSync(file), summarySchema, file, advice);
  if (summary.overall.rollouts < summary.planned || !summary.overall.reward)
    throw new InputError(`${directory} is unfinished. ${advice}`);
  return summary;
}

/** The halves share no case, so their estimates are independent. */
export function gapBetween(a: EvalSummary, b: EvalSummary): EvalSummary['gap'] {
  const [train, heldout] = a.split === 'train' ? [a, b] : [b, a];
  const overall = gapOf(train.overall, heldout.overall);
  const families = Object.entries(train.by_family).flatMap(([family, figures]) => {
    const gap = gapOf(figures, heldout.by_family[family]);
    return gap ? [[family, gap] as const] : [];
  });
  return overall && { overall, by_family: Object.fromEntries(families) };
}

function gapOf({ reward: train }: Figures, other?: Figures): Gap | undefined {
  const heldout = other?.reward;
  return train && heldout ? { train, heldout, gap: stored(difference(train, heldout)) } : undefined;
}
