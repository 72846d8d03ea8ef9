import type { FileProgress } from '../../read/progress.js';
import { JobFailure } from './executor.js';
import { ThreadPool } from './pool.js';
import { type SentError, sentError } from './thread-messages.js';

export interface ProcessJob {
  module: string;
  name: string;
  setup: unknown;
  /** It is that of the last job, so the two share a handler. */
  isSameSetup: boolean;
  input: unknown;
  seconds: number;
}

export type ProcessMessage =
  { progress: FileProgress } | { result: unknown } | { failure: string } | { error: SentError };

// The job runs on a thread here too, so that a hang or an error is handled as in any build.
const pool = new ThreadPool({ threads: 1 });
const say = (message: ProcessMessage): void => void process.send?.(message);
let setup: unknown;

process.on('disconnect', () => process.exit());
process.on('message', ({ module, name, setup: sent, isSameSetup, input, seconds }: ProcessJob) => {
  if (!isSameSetup) setup = sent;
  pool
    .run({ kind: { module, name }, setup, input }, (progress) => say({ progress }), seconds)
    .then(
      (result) => say({ result }),
      (error) => say(error instanceof JobFailure ? { failure: error.message } : { error: sentError(error) }),
    );
});
process.send?.('ready');
