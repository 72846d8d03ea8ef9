import { groupBy, sum } from '../model/collections.js';
import type { Call, QueueItem } from '../model/task.js';
import type { KeyedTask } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { forItem, itemOf } from './proof/calls.js';
import { Player } from './proof/player.js';

/** For each fact, so that a fact which every item shares does not make this compare all pairs. */
const MOST_RECALLED = 20;

export interface MemorisedScore {
  tasks: number;
  solved: number;
  meanReward: number;
}

const cuesOf = (family: string, { facts }: QueueItem): string[] => [
  family,
  ...Object.entries(facts).map((fact) => JSON.stringify([family, ...fact])),
];

/** Plays held-out tasks without reading: each item gets the answer of the training item that shares most facts with it. */
export function playMemorised(
  training: Iterable<KeyedTask>,
  heldOut: Iterable<KeyedTask>,
  world: World,
): MemorisedScore {
  // A long ledger gives hundreds of thousands of answers, and as JSON they take a fraction of the memory.
  const memory = new Map<string, { json: string }[]>();
  for (const { task, key } of training) {
    const answers = groupBy(key.solution, itemOf);
    for (const item of task.items) {
      const answer = { json: JSON.stringify(answers.get(item.id) ?? []) };
      for (const cue of cuesOf(task.family, item))
        memory.set(cue, [answer, ...(memory.get(cue) ?? [])].slice(0, MOST_RECALLED));
    }
  }
  const recall = (family: string, item: QueueItem): Call[] => {
    const recalled = cuesOf(family, item).flatMap((cue) => memory.get(cue) ?? []);
    const [best] = [...groupBy(recalled, (answer) => answer).values()].sort((a, b) => b.length - a.length);
    const calls: Call[] = JSON.parse(best?.[0]?.json ?? '[]');
    return calls.map((call) => forItem(call, item.id));
  };
  const rewards = Array.from(
    heldOut,
    ({ task, key }) =>
      new Player(world, task, key).play(task.items.flatMap((item) => recall(task.family, item))).reward,
  );
  return {
    tasks: rewards.length,
    solved: rewards.filter((reward) => reward === 1).length,
    meanReward: Math.round((sum(rewards) / Math.max(1, rewards.length)) * 1e4) / 1e4,
  };
}
