import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { openNameModel } from '../../anonymise/index.js';
import { sha256 } from '../../model/ids.js';
import type { CachedFile } from '../../model/private/entry.js';
import { LARGE_FILE } from '../../read/limits.js';
import { isTrashedInMaildir, MARKED_DELETED } from '../../read/mail/deleted.js';
import { checkOcr } from '../../read/ocr/index.js';
import type { OnFileProgress } from '../../read/progress.js';
import { reopenUncovered } from '../../rights/withdrawal/coverage.js';
import type { Context } from '../context.js';
import { Allowance } from '../executors/allowance.js';
import type { Executor } from '../executors/executor.js';
import type { ExecutorFor } from '../executors/index.js';
import { PROCESS_CRASH } from '../executors/processes.js';
import { realPath } from '../output/index.js';
import { FileTally, type OnProgress } from '../progress.js';
import { limitsOf, type Recipe } from '../recipe/index.js';
import { type EstateFile, type Exclusion, WITHDRAWN } from '../scope/files.js';
import { type Intake, refresh } from './refresh.js';
import { readingOrder, SourceFiles } from './source-files.js';

/** A file whose results are in the cache under `hash`, or one that has none. */
export type TakenFile = CachedFile | { path: string; skipped: Exclusion };

export interface Read {
  /** Every file that was listed, in order. */
  taken: TakenFile[];
  /** Those of them that are in the cache. */
  files: CachedFile[];
  source: SourceFiles;
  /** This overwrites the listing in the batch to free it, since it is long and no later stage needs it. */
  listed: undefined;
  /** The threads that read them, if they are worth keeping. The caller closes it. */
  warm?: Executor;
}

export interface IntakeOptions extends Omit<Intake, 'nameModel'> {
  source?: SourceFiles;
  onProgress?: OnProgress;
}

const MEGABYTE = 2 ** 20;
/** Only large files count against this, so small ones are still read while one scan takes all of it. */
const LARGE_FILES_IN_FLIGHT = 512 * MEGABYTE;
const SLOTS_CHECKED_EVERY_MS = 500;

export async function readFiles(batch: Context & { listed: readonly EstateFile[] }): Promise<Read> {
  const { listed, workspace, cache, tombstones, consent, recipe } = batch;
  reopenUncovered({ workspace, cache, tombstones }, { consent, recipe }, listed);
  const source = new SourceFiles(realPath(batch.settings.folder));
  // If the last build died while reading, each file is now read in a child process. After a mere kill, that only costs a
  // little memory.
  let isolated = workspace.state('reading', z.boolean()) ?? false;
  workspace.setState('reading', true);
  try {
    return await withExecutor(
      (limits) => batch.executorFor({ ...limits, isolated }),
      recipe,
      async (executor) => {
        const taken = await takeIn(listed, { ...batch, executor, source, spoolFolder: batch.output.private });
        isolated = taken.some((file) => 'skipped' in file && file.skipped.reason === PROCESS_CRASH);
        batch.streamedBatches.clear();
        source.assertStillThere(batch.settings.folder);
        return {
          taken,
          files: taken.filter((file) => 'hash' in file),
          source,
          listed: undefined,
          warm: executor.handOver?.(),
        };
      },
    );
  } finally {
    workspace.setState('reading', isolated);
  }
}

export async function withExecutor<Result>(
  executorFor: ExecutorFor,
  recipe: Recipe,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  // The default engine is installed with the package. Any other could be missing, and would fail every scan.
  if (recipe.ocr.engine !== 'tesseract' || recipe.ocr.model) await checkOcr(recipe.ocr);
  const executor = await executorFor(limitsOf(recipe));
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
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

async function takeAll(files: readonly EstateFile[], options: IntakeOptions & Intake): Promise<TakenFile[]> {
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
      const content =
        skipped ??
        (await source.streamed(file, options.recipe.limits)) ??
        (await source.read(file, limits, room));
      if ('cause' in content) return { path, skipped: content };
      const hash = 'hash' in content ? content.hash : sha256(content);
      if (tombstones?.coversContent(hash)) return { path, skipped: WITHDRAWN };
      if (!started.has(hash))
        started.set(
          hash,
          refresh({ hash, content, changed: () => source.changedSince(file) }, options, onProgress),
        );
      const failure = await started.get(hash);
      if (failure) return { path, skipped: failure };
      started.delete(hash);
      return { path, hash };
    } finally {
      free?.();
    }
  }

  // One more file is in flight than there are slots, so that a file is ready whenever a worker falls idle.
  const inFlight = new Allowance(() => executor.slots + 1);
  const widening = setInterval(() => inFlight.admit(), SLOTS_CHECKED_EVERY_MS);
  const errors: unknown[] = [];
  try {
    tally.report();
    for (const position of readingOrder(files)) {
      const leave = await inFlight.take();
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
    await inFlight.take(Number.MAX_SAFE_INTEGER);
  } finally {
    clearInterval(widening);
  }
  if (errors.length > 0) throw errors[0];
  return taken;
}
