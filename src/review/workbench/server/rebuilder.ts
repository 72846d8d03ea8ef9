import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { COMPILER_FLAGS, SMALL_HEAP_FLAGS } from '../../../build/executors/v8-flags.js';
import type { Progress } from '../../../build/progress.js';
import { InputError } from '../../../model/errors.js';

export type RebuildMessage = { progress: Progress } | { warnings: string[] } | { error: string };

export type RebuildState =
  | { state: 'idle' }
  | { state: 'running'; progress: Progress }
  | { state: 'done'; warnings: string[] }
  | { state: 'failed'; error: string };

const FROM_SOURCE = import.meta.url.endsWith('.ts');
const MAIN = new URL(`./rebuild-main.${FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url);

/** Builds in a process of its own, which alone holds the workspace's lock. */
export class Rebuilder {
  current: RebuildState = { state: 'idle' };
  readonly #directory: string;
  readonly #onChange: () => void;
  #child?: ChildProcess;

  /** `onChange` is called before a build starts and after it ends. */
  constructor(directory: string, onChange: () => void) {
    this.#directory = directory;
    this.#onChange = onChange;
  }

  start(): void {
    if (this.#child) throw new InputError('A rebuild is running already.');
    this.#onChange();
    const loader = (): string => pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
    // Libraries print warnings that can quote a document, so the output goes nowhere.
    const child = fork(MAIN, [this.#directory], {
      execArgv: [...COMPILER_FLAGS, ...SMALL_HEAP_FLAGS, ...(FROM_SOURCE ? ['--import', loader()] : [])],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#child = child;
    this.current = { state: 'running', progress: { stage: 'Starting' } };
    let outcome: RebuildState | undefined;
    child.on('message', (message: RebuildMessage) => {
      if ('progress' in message) this.current = { state: 'running', ...message };
      else outcome = 'error' in message ? { state: 'failed', ...message } : { state: 'done', ...message };
    });
    child.on('error', ({ message }) => {
      outcome = { state: 'failed', error: message };
    });
    child.on('close', (code, signal) => {
      const error = `The build stopped (${signal ?? `exit code ${code}`}). The last pack and your decisions are kept; rebuild again.`;
      this.#child = undefined;
      this.current = outcome ?? { state: 'failed', error };
      this.#onChange();
    });
  }

  async stop(): Promise<void> {
    if (!this.#child) return;
    const closed = once(this.#child, 'close');
    this.#child.kill();
    await closed;
  }
}
