import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import type { Task } from '../model/task.js';
import { type Episode, startEpisode } from './episode.js';
import { extensionOf } from './extension/index.js';
import { HALF_FILES, readKeyedTasks } from './half-files.js';
import { identityOf, originOf } from './origins.js';
import { loadRenderer } from './pages/image.js';
import type { Tool } from './tool.js';
import { viewPage } from './tools/view-page.js';
import { World } from './world/world.js';

/** One half of a pack, ready to run. The keys stay inside it. */
export interface Environment {
  /** The tasks to train or evaluate on. */
  readonly tasks: readonly Task[];
  /** Where a band of pass rates chose the tasks: how many it took, and what became of the others. */
  readonly bandNotice?: string;
  /** What version 1 of `evolve` set aside for diagnosis. They can be started by id, and must not be trained on. */
  readonly arena: readonly Task[];
  /** Throws `InputError` for an unknown id. */
  start(taskId: string): Episode;
  close(): void;
}

/**
 * `vision` adds `view_page` to every task. It is off by default, since an image would flood a text model's context.
 * `threadEntry` is the module that a server's threads run, which has the same `tools`.
 */
export function openEnvironment(
  halfDirectory: string,
  tools: readonly Tool[],
  { vision = false, threadEntry }: { vision?: boolean; threadEntry?: URL } = {},
): Environment {
  if (vision) loadRenderer();
  const equipped = (task: Task): Task =>
    vision && !task.tools.includes(viewPage.name) ? { ...task, tools: [...task.tools, viewPage.name] } : task;
  const keyed = new Map(
    readKeyedTasks(halfDirectory).map(({ task, key }) => [task.id, { task: equipped(task), key }]),
  );
  const file = resolve(halfDirectory, HALF_FILES.world);
  const source = threadEntry && { entry: threadEntry.href, file, identity: identityOf(file) };
  const world = new World(file, tools);
  try {
    extensionOf(world);
  } catch (error) {
    world.close();
    throw error;
  }
  const all = [...keyed.values()].map(({ task }) => task);
  return {
    tasks: all.filter(({ arena }) => !arena),
    arena: all.filter(({ arena }) => arena),
    start(taskId) {
      const found = keyed.get(taskId);
      if (!found) throw new InputError('This half has no task with that id. Its tasks.jsonl lists them.');
      const episode = startEpisode(world, found.task, found.key);
      if (source) originOf.set(episode, { ...found, world, source });
      return episode;
    },
    close: () => world.close(),
  };
}
