import { availableParallelism } from 'node:os';
import { type NameModel, openNameModel } from '../../anonymise/index.js';
import { sha256 } from '../../model/ids.js';
import type { ExclusionCause } from '../../pack/report/schema.js';
import { isTrashedInMaildir, MARKED_DELETED } from '../../read/mail/deleted.js';
import type { OnFileProgress } from '../../read/progress.js';
import { honour, WITHDRAWN } from '../../rights/withdrawal/honour.js';
import type { Tombstones } from '../../rights/withdrawal/tombstones.js';
import { Allowance } from '../executors/allowance.js';
import { type Executor, JobFailure } from '../executors/executor.js';
import { FileTally, type OnProgress } from '../progress.js';
import { limitsOf, type Recipe } from '../recipe/index.js';
import { type Cache, stampsOf, withOutline } from './cache.js';
import type { Analysed, FileJob } from './process-file.js';
import { readingOrder, SourceFiles } from './source-files.js';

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
  source?: SourceFiles;
  onProgress?: OnProgress;
}

interface Intake extends IntakeOptions {
  nameModel?: NameModel;
}

const MEGABYTE = 2 ** 20;
/** Small files are bounded by their number, so they keep flowing past a mailbox that takes all of this. */
const LARGE_FILE = 8 * MEGABYTE;
const LARGE_FILES_IN_FLIGHT = 512 * MEGABYTE;
const SLOTS_CHECKED_EVERY_MS = 500;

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
  const { executor, tombstones, source = new SourceFiles() } = options;
  const taken = new Array<TakenFile>(files.length);
  /** Contents that are being read now, and those that failed. */
  const started = new Map<string, Promise<Exclusion | undefined>>();
  const limits = limitsOf(options.recipe);
  const memory = new Allowance(() => Math.max(LARGE_FILES_IN_FLIGHT, executor.slots * LARGE_FILE));
  const tally = new FileTally('Reading files', files.length, options.onProgress);

  async function take(file: EstateFile, onProgress: OnFileProgress): Promise<TakenFile> {
    const { path, skipped } = file;
    if (tombstones?.coversPath(path) || tombstones?.names(skipped?.reason ?? ''))
      return { path, skipped: WITHDRAWN };
    if (!skipped && isTrashedInMaildir(path))
      return { path, skipped: { cause: 'empty', reason: MARKED_DELETED } };
    let free: (() => void) | undefined;
    const room = async (size: number): Promise<void> => {
      if (size > LARGE_FILE) free = await memory.take(size);
    };
    try {
      const bytes = skipped ?? (await source.read(file, limits, room));
      if ('cause' in bytes) return { path, skipped: bytes };
      const hash = sha256(bytes);
      if (tombstones?.coversContent(hash)) return { path, skipped: WITHDRAWN };
      if (!started.has(hash)) started.set(hash, refresh(hash, bytes, options, onProgress));
      const failure = await started.get(hash);
      if (failure) return { path, skipped: failure };
      started.delete(hash);
      return { path, hash };
    } finally {
      free?.();
    }
  }

  // One lane more than slots, so that a file is ready whenever a worker falls idle.
  const lanes = new Allowance(() => executor.slots + 1);
  const widening = setInterval(() => lanes.admit(), SLOTS_CHECKED_EVERY_MS);
  const errors: unknown[] = [];
  try {
    tally.report();
    for (const position of readingOrder(files)) {
      const leave = await lanes.take();
      if (errors.length > 0) {
        leave();
        break;
      }
      const file = tally.begin();
      take(files[position] as EstateFile, file.advance)
        .then((result) => {
          taken[position] = result;
          file.finish();
        })
        .catch((error) => errors.push(error))
        .finally(leave);
    }
    // Files in flight are finished and stored, even after an error.
    await lanes.take(Number.MAX_SAFE_INTEGER);
  } finally {
    clearInterval(widening);
  }
  if (errors.length > 0) throw errors[0];
  return taken;
}

async function refresh(
  hash: string,
  bytes: Buffer,
  options: Intake,
  onProgress: OnFileProgress,
): Promise<Exclusion | undefined> {
  const { cache, executor, recipe, tombstones, nameModel } = options;
  const [wanted, stored] = [stampsOf(recipe, nameModel), cache.stamps(hash)];
  if (stored?.read === wanted.read && stored.analysis === wanted.analysis) return undefined;
  const job: FileJob =
    stored?.read === wanted.read
      ? { documents: cache.all('document', hash) }
      : { bytes, options: { limits: recipe.limits, ocr: recipe.ocr } };
  let results: Analysed[];
  try {
    results = await executor.run(job, onProgress);
  } catch (error) {
    // A hang or a crash may be the machine's fault, so it is not cached and the next build tries again.
    if (error instanceof JobFailure) return { cause: 'unreadable', reason: error.message };
    throw error;
  }
  const kept =
    tombstones && !tombstones.isEmpty
      ? honour(tombstones, results, 'bytes' in job ? cache.all('document', hash) : [])
      : results;
  if (nameModel) for (const result of kept) result.harvest = await nameModel.harvest(result);
  cache.put(hash, wanted, kept.map(withOutline));
  return undefined;
}
