import { MessageChannel, type ResourceLimits, receiveMessageOnPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { obtained } from '../../model/collections.js';
import { DeskworkError, messageOf } from '../../model/errors.js';
import { entryArguments, entryBeside } from '../../model/threads.js';
import type { OnFileProgress } from '../../read/progress.js';
import { crashed, type Executor, type Job, JobFailure, type JobKind } from './executor.js';
import { receivedError, type ThreadJob, type ThreadMessage } from './thread-messages.js';

interface PoolOptions {
  threads: number;
  /** Where it is set, a job that hangs or crashes is a `JobFailure`, and costs only its file. */
  secondsPerFile?: number;
  resourceLimits?: ResourceLimits;
}

/** A thread loads the kind by its name, so the caller need not have loaded it. */
type NamedJob<Setup, Input, Result> = Omit<Job<Setup, Input, Result>, 'kind'> & {
  kind: Pick<JobKind<Setup, Input, Result>, 'module' | 'name'> & Partial<JobKind<Setup, Input, Result>>;
};

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** After this many jobs a thread has loaded its word lists and compiled its patterns, which takes a new one seconds. */
const JOBS_TO_WARM_UP = 20;
const THREAD_MAIN = entryBeside(import.meta.url, 'thread-main').href;

/** Runs each job on a worker thread. A thread whose job throws, hangs or crashes is replaced. */
export class ThreadPool implements Executor {
  readonly slots: number;
  readonly #options: PoolOptions;
  readonly #setupIds = new WeakMap<object, number>();
  #setups = 0;
  #piscina?: Piscina;
  #closed = false;

  constructor(options: PoolOptions) {
    this.slots = options.threads;
    this.#options = options;
  }

  async run<Setup, Input, Result>(
    { kind: { module, name }, setup, input }: NamedJob<Setup, Input, Result>,
    onProgress?: OnFileProgress,
    seconds = this.#options.secondsPerFile,
  ): Promise<Result> {
    const [{ port1, port2: port }, stop] = [new MessageChannel(), new AbortController()];
    let hasStarted = false;
    let timer: NodeJS.Timeout | undefined;
    const hear = (message: ThreadMessage): void => {
      if (message === 'needs setup') port1.postMessage({ setup });
      else if (message === 'started') {
        hasStarted = true;
        if (seconds)
          timer = setTimeout(() => stop.abort(tooLong(seconds)), Math.min(seconds * 1000, LONGEST_TIMER_MS));
      } else if ('progress' in message) onProgress?.(message.progress);
      else stop.abort(receivedError(message.error));
    };
    port1.on('message', hear);
    try {
      const job: ThreadJob = { module, name, setupId: this.#idOf(setup), input, port };
      return await this.#open().run(job, {
        filename: THREAD_MAIN,
        transferList: [port],
        signal: stop.signal,
      });
    } catch (thrown) {
      // A thread's exit can be reported before its last messages arrive, so those are read first.
      for (let last = receiveMessageOnPort(port1); last; last = receiveMessageOnPort(port1))
        hear(last.message);
      const error = stop.signal.reason ?? thrown;
      if (!seconds || !hasStarted || this.#closed) throw explainedMemory(error);
      throw error instanceof JobFailure ? error : crashed(messageOf(error));
    } finally {
      clearTimeout(timer);
      port1.close();
    }
  }

  handOver(): ThreadPool | undefined {
    if ((this.#piscina?.completed ?? 0) < JOBS_TO_WARM_UP * this.slots) return undefined;
    return this.withLimit(undefined);
  }

  /** Has one thread load a module now. If that fails, the first job that needs the module says why. */
  preload(module: string): void {
    this.#open()
      .run(module, { filename: THREAD_MAIN, name: 'preload' })
      .catch(() => {});
  }

  /** A pool that takes over this one's threads, with a time limit of its own. */
  withLimit(secondsPerFile: number | undefined): ThreadPool {
    const next = new ThreadPool({ threads: this.slots, secondsPerFile });
    [next.#piscina, next.#setups, this.#piscina] = [this.#piscina, this.#setups, undefined];
    return next;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#piscina?.destroy();
  }

  #idOf(setup: unknown): number {
    if (typeof setup !== 'object' || setup === null) return 0;
    return obtained(this.#setupIds, setup, () => ++this.#setups);
  }

  /** Threads start with the first job, so a rerun that reads no file starts none. */
  #open(): Piscina {
    if (this.#closed) throw new Error('The build has stopped.');
    if (this.#piscina) return this.#piscina;
    this.#piscina = new Piscina({
      // Piscina replaces a dead thread only up to the minimum.
      minThreads: this.slots,
      maxThreads: this.slots,
      stricterFIFO: true,
      atomics: 'disabled',
      recordTiming: false,
      execArgv: entryArguments(),
      resourceLimits: this.#options.resourceLimits,
    });
    // Only a thread that dies while it is idle is reported here, and that costs no job.
    this.#piscina.on('error', () => {});
    return this.#piscina;
  }
}

function tooLong(seconds: number): JobFailure {
  return new JobFailure(
    `Reading took over ${seconds} seconds. Split the file, or raise the secondsPerFile limit.`,
  );
}

function explainedMemory(error: unknown): unknown {
  if (!(error instanceof Error && 'code' in error) || error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return new DeskworkError(
    'The estate needs more memory than this machine has, or than --max-old-space-size in NODE_OPTIONS allows. Build it with more, or in parts. Finished files are not read twice.',
    1,
    { cause: error },
  );
}
