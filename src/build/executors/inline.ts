import { setImmediate } from 'node:timers/promises';
import type { OnFileProgress } from '../../read/progress.js';
import type { Executor, Handler, Job } from './executor.js';

/** Runs jobs on the caller's thread, in the order given. */
export class InlineExecutor implements Executor {
  readonly slots = 1;
  #current?: Omit<Job, 'input'> & { handler: Handler<unknown, unknown> };
  #last: Promise<unknown> = Promise.resolve();
  #closed = false;

  run<Setup, Input, Result>(job: Job<Setup, Input, Result>, onProgress?: OnFileProgress): Promise<Result> {
    const { kind, setup, input } = job;
    // Once a job has failed, those after it fail in the same way without running.
    this.#last = this.#last.then(async () => {
      // Signals and progress get their turn between jobs.
      await setImmediate();
      if (this.#closed) throw new Error('The build has stopped.');
      if (this.#current?.kind !== kind || this.#current.setup !== setup) {
        this.#release();
        this.#current = { kind, setup, handler: kind.open(setup) };
      }
      return this.#current.handler.run(input, onProgress);
    });
    return this.#last as Promise<Result>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#release();
  }

  #release(): void {
    this.#current?.handler.close?.();
    this.#current = undefined;
  }
}
