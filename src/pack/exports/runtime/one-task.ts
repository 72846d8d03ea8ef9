import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { checkSchema, type Score } from '../../../model/checks.js';
import { InputError, messageOf } from '../../../model/errors.js';
import { SPLITS } from '../../../model/linkage.js';
import { keySchema, taskSchema } from '../../../model/task.js';
import { gradeDesk } from '../../../runtime/desk/grade.js';
import { type Episode, startEpisode } from '../../../runtime/episode.js';
import { HALF_FILES } from '../../../runtime/half-files.js';
import { serveDesk } from '../../../runtime/servers/desk.js';
import type { Address, RunningServer } from '../../../runtime/servers/listen.js';
import type { World } from '../../../runtime/world/world.js';
import { assertUnchanged, readManifest } from '../../manifest.js';
import { assertUnexpired } from '../../open.js';
import { openWorld } from '../../world/open.js';

/** Beside `deskwork.mjs`. Only the grader's copy has the checks. */
export const TASK_FILE = 'task.json';

const taskFileSchema = z.object({
  version: z.literal(1),
  task: taskSchema,
  key: keySchema.omit({ solution: true, proof: true }).extend({ checks: z.array(checkSchema) }),
});
export type TaskFile = z.infer<typeof taskFileSchema>;

const recordSchema = z.object({
  version: z.literal(1),
  fault: z.boolean(),
  writes: z.array(keySchema.shape.solution.element),
});
type WorkRecord = z.infer<typeof recordSchema>;

/** Serves the task's tools and keeps its writes in a file, from which a restarted desk goes on. */
export function serveTask(runtime: string, file: string, address: Address): Promise<RunningServer> {
  const earlier = existsSync(file) ? readJson(file, recordSchema) : { fault: false, writes: [] };
  const episode = replayed(runtime, earlier.writes);
  let { fault } = earlier;
  const save = (): void => {
    const record: WorkRecord = { version: 1, fault, writes: episode.writes() };
    writeFileSync(`${file}.new`, JSON.stringify(record));
    renameSync(`${file}.new`, file);
  };
  mkdirSync(dirname(file), { recursive: true });
  save();
  const call: Episode['call'] = (tool, args) => {
    try {
      return episode.call(tool, args);
    } catch (error) {
      fault = true;
      throw error;
    } finally {
      save();
    }
  };
  return serveDesk({ brief: episode.brief, tools: episode.tools, call }, address);
}

/** Leaves no reward when the fault is ours: Harbor then reports an error instead of a 0. */
export function gradeTask(runtime: string, work: { writes: string } | { folder: string }, out: string): void {
  const [json, text] = [join(out, 'reward.json'), join(out, 'reward.txt')];
  for (const planted of [json, text]) rmSync(planted, { force: true });
  const score =
    'folder' in work ? gradeDesk(...openTask(runtime), work.folder) : scoreOfRecord(runtime, work.writes);
  mkdirSync(out, { recursive: true });
  writeFileSync(json, JSON.stringify({ reward: score.reward }));
  writeFileSync(text, `${score.reward}\n`);
  console.log(JSON.stringify(score));
}

function scoreOfRecord(runtime: string, file: string): Score {
  const { fault, writes } = readJson(file, recordSchema);
  if (fault) throw new Error('A tool failed during this episode, so it has no reward.');
  return replayed(runtime, writes).score();
}

function replayed(runtime: string, writes: WorkRecord['writes']): Episode {
  const episode = startEpisode(...openTask(runtime));
  for (const write of writes) episode.call(write.tool, write.arguments);
  return episode;
}

function openTask(runtime: string): [World, TaskFile['task'], TaskFile['key']] {
  const pack = join(runtime, 'pack');
  const manifest = readManifest(pack);
  assertUnexpired(manifest);
  const world = `${SPLITS.find((split) => existsSync(join(pack, split))) ?? 'train'}/${HALF_FILES.world}`;
  assertUnchanged(pack, [[world, manifest.files[world] ?? '']], 'Export the pack again.');
  const { task, key } = readJson(join(runtime, TASK_FILE), taskFileSchema);
  return [openWorld(join(pack, world)), task, key];
}

function readJson<T>(file: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    throw new InputError(
      `${file} cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}
