import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { messageOf } from '../../model/errors.js';
import type { FileProgress, OnFileProgress } from '../../read/progress.js';
import type { Analysed, FileJob } from '../read/process-file.js';
import { startThread, threadMainBeside } from '../thread.js';
import { crashed, type Executor, JobFailure } from './executor.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A thread that runs OCR takes hundreds of megabytes, so a large machine is not filled unasked. */
const MOST_DEFAULT_JOBS = 8;

export function defaultJobs(): number {
  return Math.min(availableParallelism(), MOST_DEFAULT_JOBS);
}

/** Runs each job on a worker thread, started when first needed and replaced when it hangs or dies. */
export class ThreadExecutor implements Executor {
  readonly slots: number;
  readonly #seconds: number;
  readonly #main: URL;
  readonly #all = new Set<Worker>();
  readonly #idle = new Set<Worker>();
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  constructor(options: { jobs: number; secondsPerFile: number; main?: URL }) {
    this.slots = options.jobs;
    this.#seconds = options.secondsPerFile;
    this.#main = options.main ?? threadMainBeside(import.meta.url);
  }

  async run(job: FileJob, onProgress?: OnFileProgress, seconds = this.#seconds): Promise<Analysed[]> {
    if (this.#running < this.slots) this.#running++;
    else await new Promise<void>((resume) => this.#waiting.push(resume));
    try {
      const [idle] = this.#idle;
      if (idle) this.#idle.delete(idle);
      return await this.#runOn(idle ?? (await this.#start()), job, seconds, onProgress);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  async #runOn(
    worker: Worker,
    job: FileJob,
    seconds: number,
    onProgress?: OnFileProgress,
  ): Promise<Analysed[]> {
    try {
      worker.postMessage(job);
      const results = await nextMessage<Analysed[]>(worker, seconds, onProgress);
      this.#idle.add(worker);
      return results;
    } catch (cause) {
      await worker.terminate();
      throw cause instanceof JobFailure ? cause : crashed(messageOf(cause));
    }
  }

  async #start(): Promise<Worker> {
    const worker = startThread(this.#main);
    this.#all.add(worker);
    worker.on('error', () => this.#idle.delete(worker));
    worker.on('exit', () => {
      this.#idle.delete(worker);
      this.#all.delete(worker);
    });
    await nextMessage(worker);
    return worker;
  }
}

function isProgress(message: unknown): message is { progress: FileProgress } {
  return message instanceof Object && 'progress' in message;
}

/** The next message that is not a report of progress. */
function nextMessage<Message>(
  worker: Worker,
  seconds?: number,
  onProgress?: OnFileProgress,
): Promise<Message> {
  const tooLong = `Reading took over ${seconds} seconds. Split the file, or raise the secondsPerFile limit.`;
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  return new Promise<Message>((resolve, reject) => {
    const exited = (code: number): void => reject(new Error(`its thread ended with code ${code}`));
    const heard = (message: Message): void =>
      isProgress(message) ? onProgress?.(message.progress) : resolve(message);
    worker.on('message', heard).on('error', reject).on('exit', exited);
    stopListening = () => worker.off('message', heard).off('error', reject).off('exit', exited);
    if (!seconds) return;
    timer = setTimeout(() => reject(new JobFailure(tooLong)), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }).finally(() => {
    clearTimeout(timer);
    stopListening?.();
  });
}
