import type { Key, Task } from '../../model/task.js';
import type { Episode, ToolReply } from '../../runtime/episode.js';
import type { ToolDescription } from '../../runtime/tool.js';
import type { Ending, Rollout, Step } from './schema.js';

/** What an agent is given for one rollout. */
export interface RolloutContext {
  task: Task;
  tools: ToolDescription[];
  /** Differs from rollout to rollout. */
  seed: string;
  /** For built-in policies alone: the answers, and another episode to try them on. */
  key: Key;
  rehearsal(): Episode;
  signal?: AbortSignal;
}

/** One reply of an agent. With no calls, the episode ends. */
export interface Turn {
  calls: Pick<Step, 'tool' | 'arguments' | 'malformed'>[];
  text?: string;
  reasoning?: string;
  tokens?: Rollout['tokens'];
  /** The episode ends after these calls, for this reason. */
  ending?: Ending;
}

/** Starts a rollout. The function that it returns gives each turn, from the replies to the last turn's calls. */
export type Agent = (context: RolloutContext) => (replies: readonly ToolReply[]) => Turn | Promise<Turn>;
