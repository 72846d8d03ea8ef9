import { InputError } from '../../model/errors.js';
import { entryBeside } from '../../model/threads.js';
import type { OnProgress } from '../progress.js';
import type { Executor } from './executor.js';
import { InlineExecutor } from './inline.js';
import { InlineFirst } from './inline-first.js';
import { ThreadPool } from './pool.js';
import { ProcessPool } from './processes.js';
import { queueAddress } from './queue/address.js';
import { RenewablePool } from './renewable.js';
import { defaultJobs, roomForThreads, thisMachine, threadsAfterReading } from './size.js';

/**
 * A rebuild of up to this many documents runs its first seconds of jobs without threads. A larger one always has
 * enough work for them.
 */
const INLINE_FIRST = { documents: 5000, seconds: 12 };
/** New threads take seconds to warm up, so they are replaced between stages only from this many documents on. */
const RENEWED_FROM_DOCUMENTS = 10_000;

interface Reading {
  secondsPerFile: number;
  /** A file may crash the whole process, so each is read in another one. */
  isolated?: boolean;
}

export interface ExecutorFor {
  /** Opens the executor that reads files. */
  (reading: Reading): Executor | Promise<Executor>;
  /** Opens the executor that makes and proves tasks, where that is not this machine's. */
  mining?(): Promise<Executor>;
}

export function threads(jobs = defaultJobs()): ExecutorFor {
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new InputError(`jobs must be a whole number from 1, not ${jobs}.`);
  return ({ secondsPerFile, isolated }) =>
    isolated ? new ProcessPool(jobs, secondsPerFile) : new ThreadPool({ threads: jobs, secondsPerFile });
}

/**
 * As `threads`, for a build that is sure to read files. One thread loads the readers at once, on the core that would
 * be idle while the caller loads the rest of the build.
 */
export function earlyThreads(jobs = defaultJobs()): ExecutorFor {
  const [later, early] = [threads(jobs), new ThreadPool({ threads: jobs })];
  early.preload(entryBeside(import.meta.url, '../read/process-file').href);
  return (reading) => (reading.isolated ? later(reading) : early.withLimit(reading.secondsPerFile));
}

/** A queue's workers if there is a queue, and otherwise threads. */
export function executorOf(options: { jobs?: number; queue?: string; onProgress?: OnProgress }): ExecutorFor {
  const { jobs, queue, onProgress } = options;
  if (queue === undefined) return threads(jobs);
  if (jobs !== undefined)
    throw new InputError('With --queue the workers do the work, so give --jobs to each worker instead.');
  const address = queueAddress(queue);
  const open = async (reading?: Reading): Promise<Executor> => {
    const { QueueExecutor } = await import('./queue/executor.js');
    return QueueExecutor.open(address, { secondsPerFile: reading?.secondsPerFile, onProgress });
  };
  return Object.assign(open, { mining: open });
}

/**
 * The executor of the stages after reading. Their jobs have no time limit, and may use all of the memory. An estate
 * that is too small to repay new threads keeps the `warm` ones that read it.
 */
export async function executorAfterReading(
  jobs: number | undefined,
  documents: number,
  isRebuild: boolean,
  warm?: Executor,
): Promise<Executor> {
  const count = threadsAfterReading(jobs, documents);
  if (count === 0 && warm && warm.slots > 1 && warm.slots <= roomForThreads(documents)) return warm;
  await warm?.close();
  // Node would stop a thread at 4 GB, however large the machine.
  const resourceLimits = { maxOldGenerationSizeMb: Math.floor(thisMachine().memory / 2 ** 20) };
  if (count === 0) return new InlineExecutor();
  const open = (): Executor => new ThreadPool({ threads: count, resourceLimits });
  if (documents >= RENEWED_FROM_DOCUMENTS) return new RenewablePool(open);
  const pool = open();
  return isRebuild && documents <= INLINE_FIRST.documents
    ? new InlineFirst(pool, INLINE_FIRST.seconds)
    : pool;
}
