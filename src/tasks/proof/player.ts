import type { Score } from '../../model/checks.js';
import type { Call, Key, Task } from '../../model/task.js';
import { LiveEpisode } from '../../runtime/episode.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import type { ProofTally } from '../summary.js';

/** One test of a task, and whether it came out as it must. */
export interface Trial {
  group: ProofTally['group'];
  name: string;
  passed: boolean;
  reward?: number;
}

/** A named way to play a task. */
export type Attempt = [name: string, calls: Call[]];

/** Plays a task exactly as a lab's agent would: from a fresh episode, through the shipped tools. */
export class Player {
  readonly view: View;

  constructor(
    readonly world: World,
    readonly task: Task,
    readonly key: Key,
  ) {
    this.view = new View(world, task.view);
  }

  play(calls: readonly Call[]): Score & { refused: number } {
    const episode = new LiveEpisode(this.world, this.task, this.key, this.view);
    const refused = calls.filter((call) => 'error' in episode.call(call.tool, call.arguments)).length;
    return { ...episode.score(), refused };
  }
}
