import { InputError } from '../../model/errors.js';
import type { OnProgress } from '../progress.js';
import type { Executor } from './executor.js';
import { InlineExecutor } from './inline.js';
import { ThreadPool } from './pool.js';
import { queueAddress } from './queue/address.js';
import { defaultJobs, thisMachine, threadsAfterReading } from './size.js';

/** Opens the executor that reads files. */
export type ExecutorFor = (limits: { secondsPerFile: number }) => Executor | Promise<Executor>;

export function threads(jobs = defaultJobs()): ExecutorFor {
  if (!Number.isInteger(jobs) || jobs < 1)
    throw new InputError(`jobs must be a whole number from 1, not ${jobs}.`);
  return ({ secondsPerFile }) => new ThreadPool({ threads: jobs, secondsPerFile });
}

/** A queue's workers if there is a queue, and otherwise threads. */
export function executorOf(options: { jobs?: number; queue?: string; onProgress?: OnProgress }): ExecutorFor {
  const { jobs, queue, onProgress } = options;
  if (queue === undefined) return threads(jobs);
  if (jobs !== undefined)
    throw new InputError('With --queue the workers read the files, so give --jobs to each worker instead.');
  const address = queueAddress(queue);
  return async ({ secondsPerFile }) => {
    const { QueueExecutor } = await import('./queue/executor.js');
    return QueueExecutor.open(address, { secondsPerFile, onProgress });
  };
}

/** The executor of the stages after reading. Their jobs have no time limit, and may use all of the memory. */
export function executorAfterReading(jobs: number | undefined, documents: number): Executor {
  const count = threadsAfterReading(jobs, documents);
  // Node would stop a thread at 4 GB, however large the machine.
  const resourceLimits = { maxOldGenerationSizeMb: Math.floor(thisMachine().memory / 2 ** 20) };
  return count > 0 ? new ThreadPool({ threads: count, resourceLimits }) : new InlineExecutor();
}
