import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Score } from '../model/checks.js';
import { InputError } from '../model/errors.js';
import type { Split } from '../model/linkage.js';
import { gradeDesk } from '../runtime/desk/grade.js';
import { solvedView, writeDesk } from '../runtime/desk/write/index.js';
import { HALF_FILES, type KeyedTask, readKeyedTask } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { assertUsable } from './open.js';
import { writeWholeFolder } from './whole-folder.js';
import { openWorld } from './world/open.js';

export interface JobOptions {
  /** The job's id, from `tasks.jsonl`. */
  task: string;
  /** `train` by default. */
  split?: Split;
}

export interface DeskOptions extends JobOptions {
  /** A new or empty folder. */
  out: string;
  /** Writes the folder with the work done. */
  solved?: boolean;
}

export interface DeskResult {
  /** The paths of all that was written, from `out`. */
  files: string[];
  deliverables: string[];
}

/** Writes a job's folder: `BRIEF.md` and the files of its desk. */
export async function desk(pack: string, { out, solved, ...options }: DeskOptions): Promise<DeskResult> {
  const { world, task, key } = openJob(pack, options);
  try {
    const view = solved ? solvedView(world, task, key) : undefined;
    const files = await writeWholeFolder(out, [pack], (directory) =>
      writeDesk(world, task, directory, { view }),
    );
    return { files, deliverables: task.deliverables ?? [] };
  } finally {
    world.close();
  }
}

/** Scores a job's folder. Whatever is in it gives a score; only our own fault throws. */
export function grade(pack: string, { folder, ...options }: JobOptions & { folder: string }): Score {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder} is not a folder. Give the one that "deskwork desk" wrote.`);
  const { world, task, key } = openJob(pack, options);
  try {
    return gradeDesk(world, task, key, folder);
  } finally {
    world.close();
  }
}

function openJob(pack: string, { task: id, split = 'train' }: JobOptions): KeyedTask & { world: World } {
  const { splits } = assertUsable(pack, split);
  const keyed = readKeyedTask(join(pack, split), id);
  if (!keyed) {
    const others = splits.filter((other) => other !== split).map((other) => ` Or try --split ${other}.`);
    throw new InputError(
      `The ${split} half has no task "${id}". Its tasks.jsonl lists them.${others.join('')}`,
    );
  }
  if (!keyed.task.handIn)
    throw new InputError(
      `The task ${id} is a queue, which has no folder: play it with "deskwork serve". In tasks.jsonl, jobs have "deliverables".`,
    );
  return { ...keyed, world: openWorld(join(pack, split, HALF_FILES.world)) };
}
