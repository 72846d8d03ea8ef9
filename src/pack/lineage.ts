import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, remembering } from '../model/collections.js';
import { SPLITS } from '../model/linkage.js';
import { HALF_FILES, readKeyedTasks } from '../runtime/half-files.js';
import { scoredIds } from '../tasks/jobs/facts.js';
import { ownKeyedTasks } from './lines.js';
import { openWorld } from './world/open.js';

/** Every document of a half, with the tasks that are about it or whose answer follows from it. */
export function tasksByDocument(directory: string): Map<string, string[]> {
  const world = openWorld(join(directory, HALF_FILES.world));
  try {
    const tasks = new Map<string, string[]>(world.filesUnder('').map(({ id }) => [id, []]));
    // Tasks cite the same rows many times over, and each look-up is a query.
    const documentOf = remembering((id) => world.documentOf(id) ?? id);
    for (const { task, key } of ownKeyedTasks(directory)) {
      const { evidence, concealed } = key.proof;
      const sources = [...task.subjects, ...evidence.map(({ source }) => source), ...concealed];
      const documents = new Set(sources.map(documentOf));
      for (const document of documents) tasks.get(document)?.push(task.id);
    }
    return tasks;
  } finally {
    world.close();
  }
}

/** By family, the graded items of each task of a pack. */
export function queuesOf(pack: string): Record<string, string[][]> {
  const halves = SPLITS.map((split) => join(pack, split)).filter((half) =>
    existsSync(join(half, HALF_FILES.tasks)),
  );
  const byFamily = groupBy(halves.flatMap(readKeyedTasks), ({ task }) => task.family);
  return Object.fromEntries(
    [...byFamily].map(([family, keyed]) => [
      family,
      keyed.map((one) => (one.task.maker ? [] : scoredIds(one))),
    ]),
  );
}
