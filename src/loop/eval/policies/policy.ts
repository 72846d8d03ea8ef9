import type { Call } from '../../../model/task.js';
import type { KeyedTask } from '../../../runtime/half-files.js';
import type { Agent, RolloutContext } from '../agent.js';

export interface Policy {
  agent: Agent;
  /** Where it can play only some tasks. */
  plays?(keyed: KeyedTask): boolean;
}

export const LIST_ITEMS: Call = { tool: 'list_items', arguments: {} };
export const FINISH: Call = { tool: 'finish', arguments: {} };

/** Looks at the queue, makes calls that were planned beforehand, one a turn, and hands in. */
export function scripted(plan: (context: RolloutContext) => readonly Call[]): Agent {
  return (context) => {
    const calls = [LIST_ITEMS, ...plan(context), FINISH];
    return () => ({ calls: calls.splice(0, 1) });
  };
}
