import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Score } from '../model/checks.js';
import { InputError } from '../model/errors.js';
import type { Split } from '../model/linkage.js';
import { byPeriod, deliverablesOn, inPeriods, NEXT_PERIOD } from '../runtime/chain.js';
import { enterFolder, gradeDesk, replayed } from '../runtime/desk/grade.js';
import { deliver } from '../runtime/desk/write/deliver.js';
import { writeDesk } from '../runtime/desk/write/index.js';
import type { LiveEpisode } from '../runtime/episode.js';
import { HALF_FILES, type KeyedTask, readKeyedTask } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { DeskRecord } from './desk-record.js';
import { assertUsable } from './open.js';
import { writeWholeFolder } from './whole-folder.js';
import { openWorld } from './world/open.js';

export interface JobOptions {
  /** The job's id, from `tasks.jsonl`. */
  task: string;
  /** `train` by default. */
  split?: Split;
  /** The file that keeps a chain's earlier periods. By default it lies beside the folder, as `FOLDER.periods.json`. */
  record?: string;
}

export interface DeskOptions extends JobOptions {
  /** A new or empty folder. */
  out: string;
  /** Writes the folder with the work done. */
  solved?: boolean;
  /** Hands in the period of a chain that `out` holds, and delivers the next one's papers into it. */
  next?: boolean;
}

export interface DeskResult {
  /** The paths of all that was written, from `out`. */
  files: string[];
  deliverables: string[];
  /** Of a chain: the period that the folder now holds, from 1, and how many there are. */
  period?: number;
  periods?: number;
}

/** Writes a job's folder: `BRIEF.md` and the files of its desk. */
export async function desk(
  pack: string,
  { out, solved, next, ...options }: DeskOptions,
): Promise<DeskResult> {
  const { world, task, key } = openJob(pack, options);
  try {
    const record = task.closes && new DeskRecord(task.id, out, options.record);
    if (next) {
      if (!record)
        throw new InputError(`The task ${task.id} has one period. In tasks.jsonl, chains have "closes".`);
      if (solved) throw new InputError('--solved does all the periods at once. Leave out --next.');
      return await nextPeriod({ world, task, key }, out, record);
    }
    record?.assertFree();
    const episode = replayed(world, task, key, solved ? key.solution : []);
    const files = await writeWholeFolder(out, [pack], async (directory) => {
      const paths = await writeDesk(world, task, directory, { view: episode.view, period: episode.period });
      // The last period of a solved chain is in the folder alone, as it would be after an agent's work.
      record?.write(solved ? inPeriods(byPeriod(key.solution).with(-1, [])) : []);
      return paths;
    });
    return resultOf(task, episode, files);
  } finally {
    world.close();
  }
}

/** A folder that cannot be read is refused and nothing is recorded, so that it can be put right and handed in again. */
async function nextPeriod(
  { world, task, key }: KeyedTask & { world: World },
  folder: string,
  record: DeskRecord,
): Promise<DeskResult> {
  assertFolder(folder);
  const episode = replayed(world, task, key, record.read());
  if (episode.period + 1 === task.closes?.length)
    throw new InputError(`${folder} holds the last period. Score it with "deskwork grade".`);
  const { refusal } = enterFolder(world, task, episode, folder);
  const reply = refusal ? { error: `${refusal.id}: ${refusal.reason}` } : episode.call(NEXT_PERIOD.tool);
  if ('error' in reply) throw new InputError(`The period was not handed in. ${reply.error}`);
  const stage = mkdtempSync(join(tmpdir(), 'deskwork-period-'));
  try {
    const files = await writeDesk(world, task, stage, { view: episode.view, period: episode.period });
    // The record comes first, so that no paper arrives while the period can still be changed.
    record.write(episode.writes());
    deliver(files, stage, folder);
    return resultOf(task, episode, files);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

function resultOf(task: KeyedTask['task'], { view, period }: LiveEpisode, files: string[]): DeskResult {
  const deliverables = deliverablesOn(view, task).map(({ path }) => path);
  return { files, deliverables, ...(task.closes && { period: period + 1, periods: task.closes.length }) };
}

/** Scores a job's folder. Whatever is in it gives a score; only our own fault throws. */
export function grade(pack: string, { folder, ...options }: JobOptions & { folder: string }): Score {
  assertFolder(folder);
  const { world, task, key } = openJob(pack, options);
  try {
    return gradeDesk(
      world,
      task,
      key,
      folder,
      task.closes && new DeskRecord(task.id, folder, options.record).read(),
    );
  } finally {
    world.close();
  }
}

function assertFolder(folder: string): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder} is not a folder. Give the one that "deskwork desk" wrote.`);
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
