import type { Call } from '../../../model/task.js';
import { type Policy, scripted } from './policy.js';

/** One of the cheap heuristics whose calls the keys hold. */
export function namedHeuristic(name: string): Policy {
  return {
    plays: ({ key }) => Object.hasOwn(key.proof.heuristics, name),
    agent: scripted(({ key }) => key.proof.heuristics[name] ?? []),
  };
}

/** Whichever heuristic scores most on each task: the ceiling of all of them. */
export const bestHeuristic: Policy = {
  agent: scripted(({ key, rehearsal }) => {
    let best: { calls: Call[]; reward: number } = { calls: [], reward: -1 };
    for (const calls of Object.values(key.proof.heuristics)) {
      const episode = rehearsal();
      for (const call of calls) episode.call(call.tool, call.arguments);
      const { reward } = episode.score();
      if (reward > best.reward) best = { calls, reward };
    }
    return best.calls;
  }),
};
