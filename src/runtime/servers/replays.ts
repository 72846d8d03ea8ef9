import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import type { Call } from '../../model/task.js';
import { LiveEpisode } from '../episode.js';
import type { KeyedTask } from '../half-files.js';
import { identityOf, type WorldSource } from '../origins.js';
import type { Tool } from '../tool.js';
import { World } from '../world/world.js';

/** Asks a thread to bring an episode to where its writes have left it, and then to make a call or else to grade it. */
export interface Replay {
  source: WorldSource;
  episode: number;
  taskId: string;
  /** Only the first time that this thread meets the task. */
  keyed?: KeyedTask;
  writes: Call[];
  call?: { tool: string; args: unknown };
}

export type Replayed = { value: unknown } | { fault: unknown };

/** An agent reads many times between its writes, so the latest episodes stay as they were left. */
const MOST_HELD = 64;

/** The body of one of a server's threads. */
export function answerReplays(tools: readonly Tool[]): void {
  // On Linux a priority is the thread's own, so where cores are few the server's main thread goes first.
  if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + 10));
  const tasks = new Map<string, KeyedTask>();
  const held = new Map<number, { episode: LiveEpisode; made: number }>();
  let world: World | undefined;

  function answer({ source, episode: number, taskId, keyed, writes, call }: Replay): unknown {
    if (keyed) tasks.set(taskId, keyed);
    if (!world && identityOf(source.file) !== source.identity) return undefined;
    world ??= new World(source.file, tools);
    const { task, key } = tasks.get(taskId) as KeyedTask;
    const { episode, made } = held.get(number) ?? { episode: new LiveEpisode(world, task, key), made: 0 };
    held.delete(number);
    for (const write of writes.slice(made)) episode.call(write.tool, write.arguments);
    if (!call) return episode.score();
    const reply = episode.call(call.tool, call.args);
    held.set(number, { episode, made: writes.length });
    const [oldest = 0] = held.keys();
    if (held.size > MOST_HELD) held.delete(oldest);
    return reply;
  }

  parentPort?.on('message', (replay: Replay) => {
    try {
      parentPort?.postMessage({ value: answer(replay) } satisfies Replayed);
    } catch (fault) {
      parentPort?.postMessage({ fault } satisfies Replayed);
    }
  });
}
