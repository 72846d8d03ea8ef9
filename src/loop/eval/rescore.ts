import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { readManifest } from '../../pack/manifest.js';
import { openUntilExpiry } from '../../pack/open.js';
import type { Environment } from '../../runtime/environment.js';
import { conclude } from './conclude.js';
import { observationOf } from './conversation.js';
import { readRollouts, readSettings } from './folder.js';
import { readOtherHalf } from './gap.js';
import { replaceFile } from './line-file.js';
import { makeCall, masked, scored } from './rollout.js';
import { EVAL_FILES, type Rollout } from './schema.js';
import { assertOutsidePack, claimFolder, lineOf } from './store.js';
import type { EvalSummary } from './summary.js';

/** Replays an eval's calls on a pack that has its tasks, and scores them again. No model is asked. */
export function rescore(
  pack: string,
  { from, out, compare }: { from: string; out: string; compare?: string },
): EvalSummary {
  const saved = readSettings(from);
  if (saved.agent.kind === 'desks')
    throw new InputError(
      `${from} graded folders and has no calls to replay. Run the eval with --desks again.`,
    );
  if (saved.shell)
    throw new InputError(
      `${from} was played with --shell, whose commands are never run again. Run a new eval.`,
    );
  if (existsSync(out) && realpathSync(out) === realpathSync(from))
    throw new InputError(`${from} is left as it is. Give another --out for the new scores.`);
  assertOutsidePack(out, pack);
  const environment = openUntilExpiry(pack, { split: saved.split });
  let release: (() => void) | undefined;
  try {
    const known = new Set([...environment.tasks, ...environment.arena].map(({ id }) => id));
    const lost = saved.tasks.filter((id) => !known.has(id));
    if (lost.length > 0)
      throw new InputError(
        `${pack} lacks ${lost.length} of the tasks of ${from}, such as ${lost[0]}. Give the pack that was played.`,
      );
    const settings = {
      ...saved,
      pack_digest: readManifest(pack).digest,
      rescored_from: saved.rescored_from ?? saved.pack_digest,
    };
    const otherHalf = compare ? readOtherHalf(compare, settings) : undefined;
    release = claimFolder(out, settings);
    const rescored = { changed: 0, diverged: 0 };
    function* lines(): Generator<string> {
      for (const { rollout } of readRollouts(from)) {
        const { replayed, diverged } = replay(rollout, environment);
        rescored.changed += Number(replayed.reward !== rollout.reward);
        rescored.diverged += Number(diverged);
        yield lineOf({ ...replayed, advantage: null, grpo_advantage: null });
      }
    }
    replaceFile(join(out, EVAL_FILES.rollouts), lines());
    return conclude(out, settings, environment, { otherHalf, rescored });
  } finally {
    release?.();
    environment.close();
  }
}

/** The steps stay as the agent saw them. A masked rollout was cut off, so it has no fair score now either. */
function replay(rollout: Rollout, environment: Environment): { replayed: Rollout; diverged: boolean } {
  if (rollout.masked) return { replayed: rollout, diverged: false };
  try {
    const episode = environment.start(rollout.task_id);
    const same = rollout.steps.map((step) => observationOf(makeCall(episode, step)) === observationOf(step));
    return {
      replayed: { ...rollout, ...scored(episode.score(), rollout.ending) },
      diverged: same.includes(false),
    };
  } catch (error) {
    return { replayed: { ...rollout, ...masked(error) }, diverged: false };
  }
}
