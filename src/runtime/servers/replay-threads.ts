import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { entryArguments } from '../../model/threads.js';
import type { Episode } from '../episode.js';
import type { Origin } from '../origins.js';
import type { Replay, Replayed } from './replays.js';

/** Each has a world's caches of its own, so a large machine is not filled unasked. */
const MOST_THREADS = 4;

interface Thread {
  worker: Worker;
  /** The tasks that it has been sent. */
  tasks: Set<string>;
  /** It answers in the order that it was asked. */
  waiting: { resolve(reply: Replayed): void; reject(error: unknown): void }[];
}

/** The threads of one server. Each starts when it is first needed. */
export class ReplayThreads {
  readonly #most = Math.max(1, Math.min(MOST_THREADS, availableParallelism() - 1));
  readonly #threads = new Set<Thread>();
  readonly #episodes = new WeakMap<Episode, { number: number; thread: Thread }>();
  #count = 0;

  /** Makes the call, or else grades. It gives nothing if the world's file has been replaced since it was opened. */
  async run<Value>(
    { source, task, key }: Origin,
    episode: Episode,
    call?: Replay['call'],
  ): Promise<Value | undefined> {
    const last = this.#episodes.get(episode);
    const [number, thread] = [last?.number ?? ++this.#count, this.#choose(source.entry, last?.thread)];
    this.#episodes.set(episode, { number, thread });
    const keyed = thread.tasks.has(task.id) ? undefined : { task, key };
    const replay: Replay = {
      source,
      episode: number,
      taskId: task.id,
      keyed,
      writes: episode.writes(),
      call,
    };
    thread.worker.postMessage(replay);
    thread.tasks.add(task.id);
    const reply = await new Promise<Replayed>((resolve, reject) => thread.waiting.push({ resolve, reject }));
    if ('fault' in reply) throw reply.fault;
    return reply.value as Value | undefined;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#threads].map(({ worker }) => worker.terminate()));
  }

  /** The thread that last had the episode need not replay all of it. */
  #choose(entry: string, last?: Thread): Thread {
    const running = last && this.#threads.has(last) ? [last, ...this.#threads] : [...this.#threads];
    const [idlest] = running.sort((a, b) => a.waiting.length - b.waiting.length);
    if (idlest && (idlest.waiting.length === 0 || this.#threads.size === this.#most)) return idlest;

    const worker = new Worker(new URL(entry), { execArgv: entryArguments() });
    const thread: Thread = { worker, tasks: new Set(), waiting: [] };
    const end = (error: unknown): void => {
      this.#threads.delete(thread);
      for (const { reject } of thread.waiting.splice(0)) reject(error);
    };
    worker.on('message', (reply: Replayed) => thread.waiting.shift()?.resolve(reply));
    worker.on('error', end).on('exit', () => end(new Error('A thread of the server has ended.')));
    this.#threads.add(thread);
    return thread;
  }
}
