import type { Executor, Job } from './executor.js';
import { InlineExecutor } from './inline.js';

/**
 * Runs jobs on the caller's thread until they have taken so much CPU time, and the rest on a pool. Most rebuilds have
 * less to do than it costs to start threads and warm them up.
 */
export class InlineFirst implements Executor {
  readonly slots: number;
  readonly #inline = new InlineExecutor();
  readonly #pool: Executor;
  #secondsLeft: number;
  #last: Promise<unknown> = Promise.resolve();

  constructor(pool: Executor, seconds: number) {
    this.slots = pool.slots;
    this.#pool = pool;
    this.#secondsLeft = seconds;
  }

  async run<Setup, Input, Result>(job: Job<Setup, Input, Result>): Promise<Result> {
    const turn = this.#last.then(() => this.#runInline(job));
    this.#last = turn.then(() => {});
    // The job's own caller is told of a failure.
    this.#last.catch(() => {});
    const done = await turn;
    return done ? done.result : this.#pool.run(job);
  }

  async close(): Promise<void> {
    await Promise.all([this.#inline.close(), this.#pool.close()]);
  }

  async #runInline<Setup, Input, Result>(
    job: Job<Setup, Input, Result>,
  ): Promise<{ result: Result } | undefined> {
    if (this.#secondsLeft <= 0) return undefined;
    const start = process.cpuUsage();
    const result = await this.#inline.run(job);
    this.#secondsLeft -= process.cpuUsage(start).user / 1e6;
    if (this.#secondsLeft <= 0) await this.#inline.close();
    return { result };
  }
}
