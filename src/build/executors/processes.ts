import { type ChildProcess, fork } from 'node:child_process';
import { entryArguments, entryBeside } from '../../model/threads.js';
import type { OnFileProgress } from '../../read/progress.js';
import { Allowance } from './allowance.js';
import { crashed, type Executor, type Job, JobFailure } from './executor.js';
import type { ProcessJob, ProcessMessage } from './process-main.js';
import { receivedError } from './thread-messages.js';

export const PROCESS_CRASH = crashed('it ended the whole process').message;

/** Runs each job in a child process, one at a time, so that even a crash in native code costs only that job's file. */
export class ProcessPool implements Executor {
  readonly #room = new Allowance(() => this.slots);
  readonly #children = new Set<ChildProcess>();
  readonly #idle: ChildProcess[] = [];
  readonly #setups = new WeakMap<ChildProcess, unknown>();
  #closed = false;

  constructor(
    readonly slots: number,
    private readonly secondsPerFile: number,
  ) {}

  async run<Setup, Input, Result>(
    { kind: { module, name }, setup, input }: Job<Setup, Input, Result>,
    onProgress?: OnFileProgress,
  ): Promise<Result> {
    const leave = await this.#room.take();
    try {
      const child = this.#idle.pop() ?? (await this.#start());
      const isSameSetup = this.#setups.get(child) === setup;
      this.#setups.set(child, setup);
      return await new Promise<Result>((resolve, reject) => {
        const died = (): void =>
          reject(this.#closed ? new Error('The build has stopped.') : new JobFailure(PROCESS_CRASH));
        const hear = (message: ProcessMessage): void => {
          if ('progress' in message) {
            onProgress?.(message.progress);
            return;
          }
          child.off('message', hear).off('exit', died);
          this.#idle.push(child);
          if ('result' in message) resolve(message.result as Result);
          else reject('failure' in message ? new JobFailure(message.failure) : receivedError(message.error));
        };
        child.on('message', hear).once('exit', died);
        child.send({
          module,
          name,
          setup,
          isSameSetup,
          input,
          seconds: this.secondsPerFile,
        } satisfies ProcessJob);
      });
    } finally {
      leave();
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const child of this.#children) child.kill('SIGKILL');
  }

  /** A process that dies before it is ready is no file's fault. */
  #start(): Promise<ChildProcess> {
    if (this.#closed) throw new Error('The build has stopped.');
    const child = fork(entryBeside(import.meta.url, 'process-main'), {
      execArgv: entryArguments(),
      serialization: 'advanced',
      // What a crash prints can quote a document.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#children.add(child);
    return new Promise((resolve, reject) => {
      child.on('error', reject).once('message', () => resolve(child));
      child.once('exit', () => {
        this.#children.delete(child);
        if (this.#idle.includes(child)) this.#idle.splice(this.#idle.indexOf(child), 1);
        reject(new Error('A process for reading files could not start.'));
      });
    });
  }
}
