import type { Score } from '../../model/checks.js';
import type { Call, Key, Task } from '../../model/task.js';
import { periodViews } from '../../runtime/chain.js';
import { LiveEpisode, toolsOf } from '../../runtime/episode.js';
import { extensionOf } from '../../runtime/extension/index.js';
import type { Tool } from '../../runtime/tool.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import type { ProofTally } from '../summary.js';
import { type KindOf, kindsIn } from './calls.js';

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
  /** Of a chain, the desk of its last period. An episode still starts with the first. */
  readonly view: View;
  readonly tools: readonly Tool[];
  readonly kindOf: KindOf;

  constructor(
    readonly world: World,
    readonly task: Task,
    readonly key: Key,
  ) {
    const first = new View(world, task.view);
    this.view = periodViews(first, task).at(-1) ?? first;
    this.tools = toolsOf(world, task);
    const described = this.tools.map((tool) => tool.describe(task));
    this.kindOf = kindsIn(described, task, (tool) => extensionOf(world).tools.has(tool));
  }

  play(calls: readonly Call[]): Score & { refused: number } {
    const episode = new LiveEpisode(this.world, this.task, this.key, this.view);
    const refused = calls.filter((call) => 'error' in episode.call(call.tool, call.arguments)).length;
    return { ...episode.score(), refused };
  }
}
