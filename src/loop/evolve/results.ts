import { InputError } from '../../model/errors.js';
import { readRollouts, readSettings } from '../eval/folder.js';
import type { EvalSettings } from '../eval/schema.js';
import type { Result } from './diagnosis.js';
import type { Parent } from './parent.js';

/** An eval's rollouts on the arena. Its summary is not read, since a comparison puts held-out scores there. */
export function readArenaResults(
  from: string,
  parent: Parent,
): { settings: EvalSettings; results: Result[] } {
  const settings = readSettings(from);
  if (settings.split !== 'train')
    throw new InputError(
      `${from} is an eval of the held-out half. Tasks aimed at it would spoil it as a measure. Give an eval of the training half.`,
    );
  if (settings.pack_digest !== parent.manifest.digest)
    throw new InputError(
      `${from} is an eval of another pack (${settings.pack_digest.slice(0, 12)}, not ${parent.manifest.digest.slice(0, 12)}). Run "deskwork eval" on ${parent.pack}.`,
    );
  const tasks = new Map(parent.tasks.map(({ task }) => [task.id, task]));
  const results: Result[] = [];
  for (const { rollout: played } of readRollouts(from)) {
    const { task_id, rollout, masked, checks } = played;
    if (!tasks.has(task_id))
      throw new InputError(
        `${from} holds a rollout of ${task_id}, which is no training task of this pack. Run the eval into a new folder.`,
      );
    if (tasks.get(task_id)?.arena && !masked) results.push({ task_id, rollout, masked, checks });
  }
  if (results.length === 0)
    throw new InputError(
      `${from} has no scored rollout of an arena task, so nothing can be diagnosed. Run the eval on all of the training half.`,
    );
  return { settings, results };
}
