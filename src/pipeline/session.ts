import { availableParallelism } from 'node:os';
import { InputError } from '../model/errors.js';
import { checkOcr } from '../read/ocr/index.js';
import { FileCache, settleKey, Workspace } from '../workspace/index.js';
import type { Cache } from './cache.js';
import type { Executor } from './executors/executor.js';
import { ThreadExecutor } from './executors/threads.js';
import type { Output } from './output.js';
import { limitsOf, type Recipe } from './recipe.js';
import { Tombstones } from './withdrawal/tombstones.js';

/** One output folder, locked for as long as a command works on it. */
export interface Session {
  output: Output;
  workspace: Workspace;
  cache: Cache;
  key: Uint8Array;
  tombstones: Tombstones;
}

export type ExecutorFor = (recipe: Recipe) => Executor;

/** A thread that runs OCR takes up to 700 MB, so a large machine is not filled unasked. */
const MOST_DEFAULT_JOBS = 8;

export function threads(jobs = Math.min(availableParallelism(), MOST_DEFAULT_JOBS)): ExecutorFor {
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new InputError(`jobs must be a whole number from 1, not ${jobs}.`);
  return (recipe) => new ThreadExecutor({ jobs, secondsPerFile: limitsOf(recipe).secondsPerFile });
}

export async function withExecutor<Result>(
  executorFor: ExecutorFor,
  recipe: Recipe,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  // The default engine is installed with the package. Any other could be missing, and would fail every scan.
  if (recipe.ocr.engine !== 'tesseract' || recipe.ocr.model) await checkOcr(recipe.ocr);
  const executor = executorFor(recipe);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

export async function withSession<Result>(
  output: Output,
  givenKey: Buffer | undefined,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const workspace = Workspace.open(output.private);
  try {
    output.tidy();
    const key = settleKey(output.key, { given: givenKey, inUse: workspace.history.nextBatch() > 1 });
    const tombstones = new Tombstones(workspace, key);
    return await work({ output, workspace, cache: new FileCache(workspace.database), key, tombstones });
  } finally {
    try {
      output.tidy();
    } finally {
      workspace.close();
    }
  }
}
