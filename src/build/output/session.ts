import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { MANIFEST_FILE, readManifest } from '../../pack/manifest.js';
import { signerOf } from '../../pack/papers/signature.js';
import { checkOcr } from '../../read/ocr/index.js';
import { Tombstones } from '../../rights/withdrawal/tombstones.js';
import { FileCache, settleKey, Workspace, WorkspaceBusy } from '../../workspace/index.js';
import type { Executor } from '../executors/executor.js';
import { queueAddress } from '../executors/queue/address.js';
import { defaultJobs, ThreadExecutor } from '../executors/threads.js';
import type { OnProgress } from '../progress.js';
import type { Cache } from '../read/cache.js';
import { limitsOf, type Recipe } from '../recipe/index.js';
import type { Output } from './index.js';
import { assertKnowsItsBatches, settle } from './publication.js';

/** One output folder, locked for as long as a command works on it. */
export interface Session {
  output: Output;
  workspace: Workspace;
  cache: Cache;
  key: Uint8Array;
  tombstones: Tombstones;
}

export type ExecutorFor = (recipe: Recipe) => Executor | Promise<Executor>;

export function threads(jobs = defaultJobs()): ExecutorFor {
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new InputError(`jobs must be a whole number from 1, not ${jobs}.`);
  return (recipe) => new ThreadExecutor({ jobs, secondsPerFile: limitsOf(recipe).secondsPerFile });
}

/** A queue's workers if there is a queue, and otherwise threads. */
export function executorOf(options: { jobs?: number; queue?: string; onProgress?: OnProgress }): ExecutorFor {
  const { jobs, queue, onProgress } = options;
  if (queue === undefined) return threads(jobs);
  if (jobs !== undefined)
    throw new InputError('With --queue the workers read the files, so give --jobs to each worker instead.');
  const address = queueAddress(queue);
  return async (recipe) => {
    const { QueueExecutor } = await import('../executors/queue/executor.js');
    return QueueExecutor.open(address, { secondsPerFile: limitsOf(recipe).secondsPerFile, onProgress });
  };
}

export async function withExecutor<Result>(
  executorFor: ExecutorFor,
  recipe: Recipe,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  // The default engine is installed with the package. Any other could be missing, and would fail every scan.
  if (recipe.ocr.engine !== 'tesseract' || recipe.ocr.model) await checkOcr(recipe.ocr);
  const executor = await executorFor(recipe);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

/** Locks the output, and first finishes or clears whatever a stopped build left there. */
export async function withSession<Result>(
  output: Output,
  givenKey: Buffer | undefined,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const workspace = Workspace.open(output.private);
  try {
    settle({ output, workspace });
    assertKnowsItsBatches({ output, workspace });
    const last = workspace.history.nextBatch() - 1;
    const fits = (key: Buffer): boolean => couldHaveSigned(key, output.batch(last));
    const key = settleKey(output.key, { given: givenKey, inUse: last > 0, fits });
    const tombstones = new Tombstones(workspace, key);
    return await work({ output, workspace, cache: new FileCache(workspace.database), key, tombstones });
  } finally {
    try {
      settle({ output, workspace });
    } finally {
      workspace.close();
    }
  }
}

/** For commands that read the pack without a session. A build that is still running will finish by itself. */
export async function finishStoppedBuild(output: Output): Promise<void> {
  if (!existsSync(output.ready)) return;
  await withSession(output, undefined, async () => {}).catch((error) => {
    if (!(error instanceof WorkspaceBusy)) throw error;
  });
}

function couldHaveSigned(key: Buffer, batch: string): boolean {
  const signer = existsSync(join(batch, MANIFEST_FILE)) ? readManifest(batch).signer : undefined;
  return signer === undefined || signer === signerOf(key).publicKey;
}
