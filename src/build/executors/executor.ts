import type { OnFileProgress } from '../../read/progress.js';

/** Runs the jobs of one setup, one at a time. What it loads for one job serves the next. */
export interface Handler<Input, Result> {
  run(input: Input, onProgress?: OnFileProgress): Result | Promise<Result>;
  close?(): void;
}

/** A kind of work. Another thread finds it by importing `name` from `module`, so export it there under that name. */
export interface JobKind<Setup, Input, Result> {
  module: string;
  name: string;
  /** The files that it reads in its setup's `directory`. A queue's workers are sent copies. */
  files?: readonly string[];
  open(setup: Setup): Handler<Input, Result>;
}

/**
 * The setup, the input and the result are copied between threads, so they are plain data. Jobs that share one
 * `setup` object share a handler, and a result may not depend on which jobs came before it.
 */
export interface Job<Setup = unknown, Input = unknown, Result = unknown> {
  kind: JobKind<Setup, Input, Result>;
  setup: Setup;
  input: Input;
}

/** Where jobs run: on this thread, on a pool of threads, or on a queue's workers. A stage cannot tell which. */
export interface Executor {
  /** How many jobs it works on at once. A queue's number changes as workers come and go. */
  readonly slots: number;
  /** Rejects with a `JobFailure` when the job's file is to blame. Any other rejection stops the build. */
  run<Setup, Input, Result>(job: Job<Setup, Input, Result>, onProgress?: OnFileProgress): Promise<Result>;
  /** Moves its threads to a new executor with no time limit, if they have run enough jobs to be worth keeping. */
  handOver?(): Executor | undefined;
  /** Ends its threads once their jobs are done, which frees all that they hold. The next job starts new ones. */
  renew?(): Promise<void>;
  close(): Promise<void>;
}

export function defineJob<Setup, Input, Result>(
  module: string,
  name: string,
  open: (setup: Setup) => Handler<Input, Result>,
): JobKind<Setup, Input, Result> {
  return { module, name, open };
}

/** A hang or a crash that costs one file. Its message is the reason that the operator sees. */
export class JobFailure extends Error {}

export function crashed(how: string): JobFailure {
  return new JobFailure(
    `The reader crashed on it (${how}). Save the file again from the program that made it.`,
  );
}
