import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import Database from 'better-sqlite3';
import { InputError } from '../../model/errors.js';
import { SIGNALS_FOLDER } from '../signals/index.js';
import { nameOf, readRollouts, readSettings } from './folder.js';
import { PARTIAL, replaceFile } from './line-file.js';
import { EVAL_FILES, type EvalSettings, type Rollout, rolloutSchema } from './schema.js';
import { differences } from './settings.js';

const LOCK = '.lock';

export function assertOutsidePack(out: string, pack: string): void {
  const path = relative(resolve(pack), resolve(out));
  if (path.split(sep)[0] !== '..' && resolve(pack, path).startsWith(resolve(pack)))
    throw new InputError(`${out} is inside the pack, which would then fail its check. Choose another --out.`);
}

/** Locks a new folder, or one with the same settings, for this process. Returns the function that unlocks it. */
export function claimFolder(directory: string, settings: EvalSettings): () => void {
  mkdirSync(directory, { recursive: true });
  const file = join(directory, EVAL_FILES.settings);
  if (
    !existsSync(file) &&
    readdirSync(directory).some((name) => !name.startsWith('.') && !name.endsWith(PARTIAL))
  )
    throw new InputError(`${directory} holds other files than an eval's. Choose a new or empty --out.`);
  const release = lock(directory);
  try {
    if (!existsSync(file)) replaceFile(file, [JSON.stringify(settings, null, 2)]);
    const changes = differences(readSettings(directory), settings);
    if (changes.length > 0) {
      throw new InputError(
        `${directory} holds an eval under other settings: ${changes.join('; ')}. Repeat its settings to resume it, or choose another --out.`,
      );
    }
  } catch (error) {
    release();
    throw error;
  }
  return release;
}

/** Drops a torn line and the masked rollouts, which are played again, and all that was computed from the rest. */
export function resume(
  directory: string,
  settings: EvalSettings,
): { done: Set<string>; wasMasked: Set<string> } {
  const [done, wasMasked] = [new Set<string>(), new Set<string>()];
  const tasks = new Set(settings.tasks);
  const file = join(directory, EVAL_FILES.rollouts);
  function* kept(): Generator<string> {
    for (const { rollout } of readRollouts(directory)) {
      if (!tasks.has(rollout.task_id) || rollout.rollout >= settings.rollouts)
        throw new InputError(
          `${file} holds rollout ${nameOf(rollout)}, which is not of this eval. Delete that line.`,
        );
      (rollout.masked ? wasMasked : done).add(nameOf(rollout));
      if (!rollout.masked) yield lineOf({ ...rollout, advantage: null, grpo_advantage: null });
    }
  }
  replaceFile(file, kept());
  for (const name of [EVAL_FILES.summary, EVAL_FILES.report, SIGNALS_FOLDER])
    rmSync(join(directory, name), { force: true, recursive: true });
  return { done, wasMasked };
}

export function appendRollout(directory: string, rollout: Rollout): void {
  appendFileSync(join(directory, EVAL_FILES.rollouts), `${lineOf(rollout)}\n`);
}

/** The schema puts the fields in one order, however the rollout was made. */
export function lineOf(rollout: Rollout): string {
  return JSON.stringify(rolloutSchema.parse(rollout));
}

/** SQLite's lock is the system's, so it ends with its process, even one that is killed. */
function lock(directory: string): () => void {
  const database = new Database(join(directory, LOCK), { timeout: 0 });
  try {
    database.pragma('journal_mode = MEMORY');
    database.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY')
      throw new InputError(`Another eval is writing to ${directory}. Wait for it, or choose another --out.`);
    throw error;
  }
  return () => database.close();
}
