import { z } from 'zod';
import { InputError } from '../../../../model/errors.js';
import type { Split } from '../../../../model/linkage.js';
import type { Key, Task } from '../../../../model/task.js';
import { View } from '../../../../runtime/world/view.js';
import type { World } from '../../../../runtime/world/world.js';
import { splitOn } from '../../../../tasks/sides.js';
import { emptyDesk, KINDS_OF_WORK } from '../../../reenact/tasks/recorded.js';
import { openTask } from '../../../reenact/tasks/work.js';
import type { OpenPack } from './open-pack.js';

export const openDeskSchema = z.object({
  date: z.iso.date('must be a date'),
  brief: z.string().trim().min(1, 'must not be empty').max(8000),
  tools: z.array(z.enum(KINDS_OF_WORK.flatMap(({ tools }) => tools))).max(50),
  workbook: z.string().max(100).optional(),
});

/** Names a desk: a task's, or the open desk of a re-enactment. */
export const deskRefSchema = z.union([z.object({ task: z.string().max(100) }), openDeskSchema]);
export type DeskRef = z.infer<typeof deskRefSchema>;

export const callSchema = z.object({
  tool: z.string().max(200),
  arguments: z.record(z.string(), z.unknown()),
});

/** The page keeps an episode's writes and sends them each time, so a restart or a rebuild loses no work. */
export const logSchema = z.array(callSchema).max(2000);

export interface Desk {
  task: Task;
  key: Pick<Key, 'checks' | 'colleague' | 'solution'>;
  split: Split;
  world: World;
  view: View;
}

export function halfOn(date: string, pack: OpenPack): { split: Split; world: World } {
  const { cut } = pack.report.split;
  const split =
    splitOn(date, cut) ?? pack.report.halves.find(({ documents }) => documents > 0)?.split ?? 'train';
  const world = pack.worlds.get(split);
  if (world) return { split, world };
  const side = split === 'train' ? 'after' : 'no later than';
  throw new InputError(
    `The consent does not allow the half in which that day falls. Pick a day ${side} ${cut}.`,
  );
}

export function deskAt(deskRef: DeskRef, pack: OpenPack): Desk {
  const { task, key, split, world } =
    'task' in deskRef
      ? pack.task(deskRef.task)
      : {
          task: openTask(emptyDesk(deskRef)),
          key: { checks: [], solution: [] },
          ...halfOn(deskRef.date, pack),
        };
  return { task, key, split, world, view: new View(world, task.view) };
}
