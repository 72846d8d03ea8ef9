import { groupBy, obtained, sum } from '../model/collections.js';
import type { Call, QueueItem, TimeWindow } from '../model/task.js';
import type { KeyedTask } from '../runtime/half-files.js';
import type { Narrowing } from '../runtime/world/window.js';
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
  heldOut: () => Iterable<KeyedTask>,
  withWorld: <T>(use: (world: World) => T, narrowing?: Narrowing) => T,
): MemorisedScore {
  // A long ledger gives hundreds of thousands of answers. Only those that can be recalled are kept, and as JSON.
  const memory = new Map<string, { json: string }[]>();
  for (const { task } of heldOut())
    for (const item of task.items) for (const cue of cuesOf(task.family, item)) memory.set(cue, []);
  for (const { task, key } of training) {
    const answers = groupBy(key.solution, itemOf);
    for (const item of task.items) {
      const answer = { json: JSON.stringify(answers.get(item.id) ?? []) };
      for (const cue of cuesOf(task.family, item)) {
        const latest = memory.get(cue);
        if (latest && latest.unshift(answer) > MOST_RECALLED) latest.pop();
      }
    }
  }
  const recall = (family: string, item: QueueItem): Call[] => {
    const recalled = cuesOf(family, item).flatMap((cue) => memory.get(cue) ?? []);
    const [best] = [...groupBy(recalled, (answer) => answer).values()].sort((a, b) => b.length - a.length);
    const calls: Call[] = JSON.parse(best?.[0]?.json ?? '[]');
    return calls.map((call) => forItem(call, item.id));
  };
  const rewards: number[] = [];
  const play = (world: World, { task, key }: KeyedTask): void => {
    const calls = task.items.flatMap((item) => recall(task.family, item));
    rewards.push(new Player(world, task, key).play(calls).reward);
  };
  // A task that shows a period of a long book is played in a world of that period, or all of the book would be parsed.
  const byWindow = new Map<string, { window: TimeWindow; tasks: KeyedTask[] }>();
  withWorld((world) => {
    for (const keyed of heldOut()) {
      const { window } = keyed.task.view;
      if (!window?.books?.length) play(world, keyed);
      else obtained(byWindow, JSON.stringify(window), () => ({ window, tasks: [] })).tasks.push(keyed);
    }
  });
  for (const { window, tasks } of byWindow.values())
    withWorld(
      (world) => {
        for (const keyed of tasks) play(world, keyed);
      },
      { window },
    );
  return {
    tasks: rewards.length,
    solved: rewards.filter((reward) => reward === 1).length,
    meanReward: Math.round((sum(rewards) / Math.max(1, rewards.length)) * 1e4) / 1e4,
  };
}
