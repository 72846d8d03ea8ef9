import type { Executor, Job } from './executor.js';

/**
 * A pool that can be replaced between stages. A thread keeps its word lists, caches and compiled patterns for as long as
 * it lives, so in one pool each stage would add to the memory of those before it.
 */
export class RenewablePool implements Executor {
  readonly slots: number;
  readonly #running = new Set<Promise<unknown>>();
  #pool: Executor;

  constructor(private readonly open: () => Executor) {
    this.#pool = open();
    this.slots = this.#pool.slots;
  }

  run<Setup, Input, Result>(job: Job<Setup, Input, Result>): Promise<Result> {
    const running = this.#pool.run(job).finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  async renew(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
    const old = this.#pool;
    this.#pool = this.open();
    await old.close();
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
