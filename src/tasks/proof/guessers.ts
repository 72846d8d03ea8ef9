import { sum } from '../../model/collections.js';
import type { Call } from '../../model/task.js';
import { seeded } from '../seeded.js';
import { callsByItem, forItem, isRoutine, withArgument } from './calls.js';
import type { Player, Trial } from './player.js';

// The bound is met by each task, not only by a family's mean, so that no task depends on its neighbours.
const MOST_MEAN_REWARD = 0.05;
const RANDOM_RUNS = 16;

/** Policies that write well-formed answers without reading anything. */
export function guesserTrials(player: Player): Trial[] {
  const { task, key } = player;
  const routine = callsByItem(key.solution.filter(isRoutine));
  const trial = (name: string, rewards: number[], pick: (rewards: number[]) => number): Trial[] =>
    rewards.length === 0
      ? []
      : [{ group: 'guesser', name, reward: pick(rewards), passed: pick(rewards) <= MOST_MEAN_REWARD }];
  const best = (rewards: number[]): number => Math.max(...rewards);
  const mean = (rewards: number[]): number => sum(rewards) / rewards.length;
  const rewardOf = (calls: Call[]): number => player.play(calls).reward;

  // No constant answer can score more than the best of the key's own answers given to every item.
  const { choice } = key.proof;
  const constants = task.items.length > 1 || choice?.labels ? routine : [];
  const everywhere = (answer: Call[]): Call[] =>
    task.items.flatMap(({ id }) => answer.map((call) => forItem(call, id)));
  const trials = trial('the best constant answer', constants.map(everywhere).map(rewardOf), best);
  if (!choice) return trials;

  const picking = (pick: () => number): Call[] =>
    routine.flatMap(([call]) =>
      call ? (player.choices(call).at(pick()) ?? withArgument(call, choice.argument, undefined)) : [],
    );
  const random = seeded(`${task.id}/guess`);
  const randomRuns = Array.from({ length: RANDOM_RUNS }, () => picking(() => random(choice.options.length)));
  return [
    ...trials,
    ...trial('the first candidate', [rewardOf(picking(() => 0))], best),
    ...trial('the last candidate', [rewardOf(picking(() => -1))], best),
    ...trial('a random candidate', randomRuns.map(rewardOf), mean),
  ];
}
