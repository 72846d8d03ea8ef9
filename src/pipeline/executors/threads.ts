import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../model/errors.js';
import type { Analysed, FileJob } from '../process-file.js';
import { crashed, type Executor, JobFailure } from './executor.js';

const FROM_SOURCE = import.meta.url.endsWith('.ts');
const THREAD_MAIN = new URL(`./thread-main.${FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url);
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A thread that runs OCR takes up to 700 MB, so a large machine is not filled unasked. */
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
    this.#main = options.main ?? THREAD_MAIN;
  }

  async run(job: FileJob, seconds = this.#seconds): Promise<Analysed[]> {
    if (this.#running < this.slots) this.#running++;
    else await new Promise<void>((resume) => this.#waiting.push(resume));
    try {
      const [idle] = this.#idle;
      if (idle) this.#idle.delete(idle);
      return await this.#runOn(idle ?? (await this.#start()), job, seconds);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  async #runOn(worker: Worker, job: FileJob, seconds: number): Promise<Analysed[]> {
    try {
      worker.postMessage(job);
      const results = await nextMessage<Analysed[]>(worker, seconds);
      this.#idle.add(worker);
      return results;
    } catch (cause) {
      await worker.terminate();
      throw cause instanceof JobFailure ? cause : crashed(messageOf(cause));
    }
  }

  async #start(): Promise<Worker> {
    const worker = spawn(this.#main);
    // Libraries print warnings that can quote a document, so the threads' output goes nowhere.
    worker.stdout.resume();
    worker.stderr.resume();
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

function spawn(main: URL): Worker {
  const options = { stdout: true, stderr: true, execArgv: [] };
  if (!FROM_SOURCE) return new Worker(main, options);
  // Node 20 does not hand a loader on to threads, so a run from source registers tsx in each.
  const api = createRequire(import.meta.url)
    .resolve('tsx/esm/api')
    .replace(/cjs$/, 'mjs');
  const [tsx, script] = [pathToFileURL(api), main].map((url) => JSON.stringify(url.href));
  const start = `import(${tsx}).then(({ register }) => register()).then(() => import(${script}));`;
  return new Worker(start, { ...options, eval: true });
}

function nextMessage<Message>(worker: Worker, seconds?: number): Promise<Message> {
  const tooLong = `Reading took over ${seconds} seconds. Split the file, or raise the secondsPerFile limit.`;
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  return new Promise<Message>((resolve, reject) => {
    const exited = (code: number): void => reject(new Error(`its thread ended with code ${code}`));
    worker.on('message', resolve).on('error', reject).on('exit', exited);
    stopListening = () => worker.off('message', resolve).off('error', reject).off('exit', exited);
    if (!seconds) return;
    timer = setTimeout(() => reject(new JobFailure(tooLong)), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  }).finally(() => {
    clearTimeout(timer);
    stopListening?.();
  });
}
