import { constants, open } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { type NameModel, openNameModel } from '../anonymise/index.js';
import { messageOf } from '../model/errors.js';
import { sha256 } from '../model/ids.js';
import type { ExclusionCause } from '../pack/report/schema.js';
import { type Limits, tooLarge } from '../read/limits.js';
import { type Cache, stampsOf, withOutline } from './cache.js';
import { type Executor, JobFailure } from './executors/executor.js';
import type { Analysed, FileJob } from './process-file.js';
import type { OnProgress } from './progress.js';
import { limitsOf, type Recipe } from './recipe.js';
import { honour, WITHDRAWN } from './withdrawal/honour.js';
import type { Tombstones } from './withdrawal/tombstones.js';

/** Why a document is not delivered. The lab sees the cause. The reason may quote an original. */
export interface Exclusion {
  cause: ExclusionCause;
  reason: string;
}

export interface EstateFile {
  /** From the estate's folder, with `/`. */
  path: string;
  /** Bytes, because a name from an old file server need not be UTF-8. */
  location: Buffer;
  /** Set for what is listed but never opened. */
  skipped?: Exclusion;
}

/** A file whose results are in the cache under `hash`, or one that has none. */
export type TakenFile = { path: string; hash: string } | { path: string; skipped: Exclusion };

export interface IntakeOptions {
  cache: Cache;
  executor: Executor;
  recipe: Recipe;
  tombstones?: Tombstones;
  onProgress?: OnProgress;
}

interface Intake extends IntakeOptions {
  nameModel?: NameModel;
}

/** Brings the cache up to date with the files. Results keep the files' order, whichever finished first. */
export async function takeIn(files: readonly EstateFile[], options: IntakeOptions): Promise<TakenFile[]> {
  const { recipe, executor, onProgress } = options;
  if (!recipe.nameModel) return takeAll(files, options);
  onProgress?.({ stage: 'Loading the name model' });
  // It runs here and not in the executor: one copy is in memory, and a long file does not time out.
  const nameModel = await openNameModel(recipe.nameModel, Math.min(executor.slots, availableParallelism()));
  try {
    return await takeAll(files, { ...options, nameModel });
  } finally {
    await nameModel.close();
  }
}

async function takeAll(files: readonly EstateFile[], options: Intake): Promise<TakenFile[]> {
  const taken: TakenFile[] = [];
  const started = new Map<string, Promise<Exclusion | undefined>>();
  const limits = limitsOf(options.recipe);
  const report = (done: number): void =>
    options.onProgress?.({ stage: 'Reading files', done, total: files.length });

  async function take({ path, location, skipped }: EstateFile): Promise<TakenFile> {
    if (options.tombstones?.coversPath(path) || options.tombstones?.names(skipped?.reason ?? ''))
      return { path, skipped: WITHDRAWN };
    const bytes = skipped ?? (await readBytes(location, limits));
    if ('cause' in bytes) return { path, skipped: bytes };
    const hash = sha256(bytes);
    if (options.tombstones?.coversContent(hash)) return { path, skipped: WITHDRAWN };
    if (!started.has(hash)) started.set(hash, refresh(hash, bytes, options));
    const failure = await started.get(hash);
    return failure ? { path, skipped: failure } : { path, hash };
  }

  const queue = [...files.entries()].reverse();
  let done = 0;
  async function lane(): Promise<void> {
    try {
      for (let next = queue.pop(); next; next = queue.pop()) {
        taken[next[0]] = await take(next[1]);
        report(++done);
      }
    } finally {
      queue.length = 0;
    }
  }

  report(0);
  // One lane more than slots, so that a file is ready whenever a worker falls idle.
  const lanes = await Promise.allSettled(Array.from({ length: options.executor.slots + 1 }, lane));
  for (const outcome of lanes) if (outcome.status === 'rejected') throw outcome.reason;
  return taken;
}

async function readBytes(location: Buffer, limits: Limits): Promise<Buffer | Exclusion> {
  try {
    const handle = await open(location, constants.O_RDONLY | constants.O_NOFOLLOW);
    try {
      if ((await handle.stat()).size <= limits.fileBytes) return await handle.readFile();
      return { cause: 'unreadable', reason: tooLarge(limits).message };
    } finally {
      await handle.close();
    }
  } catch (error) {
    const reason = `It cannot be opened (${messageOf(error)}). Check that it is still there, and its permissions.`;
    return { cause: 'unreadable', reason };
  }
}

async function refresh(hash: string, bytes: Buffer, options: Intake): Promise<Exclusion | undefined> {
  const { cache, executor, recipe, tombstones, nameModel } = options;
  const [wanted, stored] = [stampsOf(recipe, nameModel), cache.stamps(hash)];
  if (stored?.read === wanted.read && stored.analysis === wanted.analysis) return undefined;
  const job: FileJob =
    stored?.read === wanted.read
      ? { documents: cache.all('document', hash) }
      : { bytes, options: { limits: recipe.limits, ocr: recipe.ocr } };
  let results: Analysed[];
  try {
    results = await executor.run(job);
  } catch (error) {
    // A hang or a crash may be the machine's fault, so it is not cached and the next build tries again.
    if (error instanceof JobFailure) return { cause: 'unreadable', reason: error.message };
    throw error;
  }
  const kept = tombstones ? honour(tombstones, results) : results;
  if (nameModel) for (const result of kept) result.harvest = await nameModel.harvest(result);
  cache.put(hash, wanted, kept.map(withOutline));
  return undefined;
}
