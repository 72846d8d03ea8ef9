import type { Verdicts } from '../../../verifiers/index.js';
import type { Score } from '../../model/checks.js';
import { obtained } from '../../model/collections.js';
import type { Call, Key, Task } from '../../model/task.js';
import { periodViews } from '../../runtime/chain.js';
import { type KnownWrites, LiveEpisode, toolsOf } from '../../runtime/episode.js';
import { extensionOf } from '../../runtime/extension/index.js';
import type { Tool } from '../../runtime/tool.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import type { ProofTally } from '../summary.js';
import { type KindOf, kindsIn, withArgument } from './calls.js';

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
  readonly #known: KnownWrites = new Map();
  readonly #verdicts: Verdicts = new Map();
  readonly #choices = new Map<Call, Call[]>();

  constructor(
    readonly world: World,
    readonly task: Task,
    readonly key: Key,
    view = new View(world, task.view),
  ) {
    this.view = periodViews(view, task).at(-1) ?? view;
    this.tools = toolsOf(world, task);
    const described = this.tools.map((tool) => tool.describe(task));
    this.kindOf = kindsIn(described, task, (tool) => extensionOf(world).tools.has(tool));
  }

  /**
   * Attempts share most of their calls. Each of those goes through its tool once, unless `known` is given anew, and an
   * item is graded again only when its entries are other ones.
   */
  play(calls: readonly Call[], known = this.#known): Score & { refused: number } {
    const episode = new LiveEpisode(this.world, this.task, this.key, this.view);
    let refused = 0;
    for (const call of calls) if (!episode.play(call, known)) refused++;
    const { reward, success, checks } = episode.score(this.#verdicts);
    return { reward, success, checks, refused };
  }

  /** A call with each of the key's candidates in turn. */
  choices(call: Call): Call[] {
    const { argument = '', options = [] } = this.key.proof.choice ?? {};
    return obtained(this.#choices, call, () => options.map((option) => withArgument(call, argument, option)));
  }
}
