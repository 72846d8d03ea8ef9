import { z } from 'zod';
import type { Call, Key, Task } from '../../../model/task.js';
import { type Episode, startEpisode } from '../../../runtime/episode.js';
import type { World } from '../../../runtime/world/world.js';

export interface StandingWrite {
  /** As `undo` takes it. */
  write: string;
  call: Call;
}

const effectSchema = z.object({ write: z.string().optional(), undone: z.string().optional() });

/** Plays calls from a fresh episode, and gives the writes that were taken and not undone. */
export function standingWrites(
  world: World,
  task: Task,
  key: Pick<Key, 'checks' | 'colleague'>,
  calls: readonly Call[],
): { episode: Episode; writes: StandingWrite[] } {
  const episode = startEpisode(world, task, key);
  const standing = new Map<string, Call>();
  for (const call of calls) {
    const reply = episode.call(call.tool, call.arguments);
    const { write, undone } = ('result' in reply && effectSchema.safeParse(reply.result).data) || {};
    if (write) standing.set(write, call);
    if (undone) standing.delete(undone);
  }
  return { episode, writes: [...standing].map(([write, call]) => ({ write, call })) };
}
