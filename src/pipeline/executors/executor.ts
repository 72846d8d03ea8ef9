import type { Analysed, FileJob } from '../process-file.js';

/** Where the per-document stages run. */
export interface Executor {
  /** How many jobs it works on at once. */
  readonly slots: number;
  /** Rejects with a `JobFailure` when the file is to blame. Any other rejection stops the build. */
  run(job: FileJob): Promise<Analysed[]>;
  close(): Promise<void>;
}

/** A hang or a crash that costs one file. Its message is the reason that the operator sees. */
export class JobFailure extends Error {}
