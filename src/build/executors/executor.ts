import type { OnFileProgress } from '../../read/progress.js';
import type { Analysed, FileJob } from '../read/process-file.js';

/** Where the per-document stages run. */
export interface Executor {
  /** How many jobs it works on at once. A queue's number changes as workers come and go. */
  readonly slots: number;
  /** Rejects with a `JobFailure` when the file is to blame. Any other rejection stops the build. */
  run(job: FileJob, onProgress?: OnFileProgress): Promise<Analysed[]>;
  close(): Promise<void>;
}

/** A hang or a crash that costs one file. Its message is the reason that the operator sees. */
export class JobFailure extends Error {}

export function crashed(how: string): JobFailure {
  return new JobFailure(
    `The reader crashed on it (${how}). Save the file again from the program that made it.`,
  );
}
