import { messageOf } from '../../../model/errors.js';
import { checkOcr } from '../../../read/ocr/index.js';
import type { OnFileProgress } from '../../../read/progress.js';
import { type FileJob, readJob } from '../../read/process-file.js';
import { mineJob } from '../../tasks/jobs.js';
import { Allowance } from '../allowance.js';
import { crashed, JobFailure, type JobKind } from '../executor.js';
import type { ThreadPool } from '../pool.js';
import type { JobRequest, JobResponse } from './protocol.js';

/** Changes the count of times that a file was started alone and never finished, and gives the new count. */
export type CountDeaths = (change: number) => Promise<number>;

const MOST_DEATHS = 2;

/** Runs requests on a worker's threads. */
export class JobRunner {
  readonly #threads: ThreadPool;
  /** A worker runs only jobs that need neither the estate's key nor the build's spool. */
  readonly #kinds: readonly JobKind<unknown, unknown, unknown>[];
  readonly #room: Allowance;
  readonly #engines = new Map<string, Promise<void>>();

  constructor(
    threads: ThreadPool,
    kinds: readonly JobKind<unknown, unknown, unknown>[] = [readJob, mineJob],
  ) {
    this.#kinds = kinds;
    this.#threads = threads;
    this.#room = new Allowance(() => threads.slots);
  }

  async run(request: JobRequest, onProgress?: OnFileProgress): Promise<JobResponse> {
    const leave = await this.#room.take();
    return this.#run(request, onProgress).finally(leave);
  }

  /** For a file whose worker died. It runs alone, so that another death is its own and its neighbours go free. */
  async runSuspect(request: JobRequest, countDeaths: CountDeaths): Promise<JobResponse> {
    const leave = await this.#room.take(this.#threads.slots);
    try {
      if ((await countDeaths(1)) > MOST_DEATHS)
        return { failure: crashed('it ended each worker that tried').message };
      const response = await this.#run(request);
      await countDeaths(-1);
      return response;
    } finally {
      leave();
    }
  }

  async #run(
    { name, setup, input, secondsPerFile }: JobRequest,
    onProgress?: OnFileProgress,
  ): Promise<JobResponse> {
    try {
      const kind = this.#kinds.find((known) => known.name === name);
      if (!kind) throw new Error(`It does not take jobs of the kind ${name}.`);
      const file = name === readJob.name ? (input as FileJob) : undefined;
      if (file && 'options' in file) await this.#checkEngine(file.options.ocr);
      return { result: await this.#threads.run({ kind, setup, input }, onProgress, secondsPerFile) };
    } catch (error) {
      return error instanceof JobFailure ? { failure: error.message } : { fault: messageOf(error) };
    }
  }

  /** An engine that this machine lacks would otherwise be stored as the fault of every scan. */
  async #checkEngine(ocr: Parameters<typeof checkOcr>[0]): Promise<void> {
    if (!ocr || (ocr.engine === 'tesseract' && !ocr.model)) return;
    const name = JSON.stringify(ocr);
    const check = this.#engines.get(name) ?? checkOcr(ocr);
    this.#engines.set(name, check);
    check.catch(() => this.#engines.delete(name));
    await check;
  }
}
