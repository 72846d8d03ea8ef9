import { compareText, groupBy } from '../model/collections.js';
import type { WorkItem } from './family.js';

export const SHORTEST_FULL_QUEUE = 5;
const USUAL_QUEUE = 12;
const MOST_EXCEPTION_SHARE = 1 / 3;

/**
 * Deals a worklist into queues. Items that defeat the heuristics go together, so that not every queue is
 * easy; exceptions are spread among them; and no one answer fits most of a queue.
 */
export function dealQueues(
  items: readonly WorkItem[],
  drop: (reason: string) => void,
  size = USUAL_QUEUE,
): WorkItem[][] {
  let waiting = items
    .filter((item) => !item.exception)
    .map((item) => ({ item, hits: heuristicHits(item) }))
    .sort((a, b) => a.hits - b.hits || compareText(a.item.id, b.item.id))
    .map(({ item }) => item);
  const queues: WorkItem[][] = [];
  while (waiting.length > 0) {
    const queue = takeBalanced(
      waiting,
      Math.ceil(waiting.length / Math.max(1, Math.round(waiting.length / size))),
    );
    if (queue.length === 0 || (queues.length > 0 && queue.length < SHORTEST_FULL_QUEUE)) break;
    queues.push(queue);
    const dealt = new Set(queue);
    waiting = waiting.filter((item) => !dealt.has(item));
  }
  for (const _ of waiting) drop('one answer would fit most of its queue');

  const exceptions = items.filter((item) => item.exception).sort((a, b) => compareText(a.id, b.id));
  for (const queue of queues) {
    const room = Math.floor((queue.length * MOST_EXCEPTION_SHARE) / (1 - MOST_EXCEPTION_SHARE) + 1e-9);
    queue.push(
      ...exceptions.splice(
        0,
        Math.min(room, Math.ceil(exceptions.length / (queues.length - queues.indexOf(queue)))),
      ),
    );
  }
  for (const _ of exceptions) drop('too little routine work to mix the exception with');
  // Ids are opaque, so their order tells nothing about dates, answers or exceptions.
  return queues.map((queue) => queue.sort((a, b) => compareText(a.id, b.id)));
}

/** The open items that join each queue. They never make up more than a third of it, and the rest are left out. */
export function dealOpen(open: readonly WorkItem[], queues: readonly WorkItem[][]): WorkItem[][] {
  const waiting = open.toSorted((a, b) => compareText(a.id, b.id));
  return queues.map(({ length }, at) =>
    waiting.splice(0, Math.min(Math.floor(length / 2), Math.ceil(waiting.length / (queues.length - at)))),
  );
}

/** Takes out the queues of an earlier batch whose items are all still here, so that their tasks keep their ids. */
export function takeKeptQueues(
  items: readonly WorkItem[],
  kept: ReadonlyMap<string, readonly string[]>,
): { queues: WorkItem[][]; rest: WorkItem[] } {
  const queues = [...groupBy(items, ({ id }) => kept.get(id))]
    .filter(([earlier, present]) => present.length === earlier.length)
    .map(([, present]) => present.sort((a, b) => compareText(a.id, b.id)));
  const taken = new Set(queues.flat());
  return { queues, rest: items.filter((item) => !taken.has(item)) };
}

function heuristicHits({ heuristics, solution }: WorkItem): number {
  const right = JSON.stringify(solution);
  return Object.values(heuristics).filter((calls) => JSON.stringify(calls) === right).length;
}

/** The largest queue of up to `size` of the first items in which no label has more than half. */
function takeBalanced(waiting: readonly WorkItem[], size: number): WorkItem[] {
  if (waiting.every((item) => item.label === undefined)) return waiting.slice(0, size);
  const byLabel = [...groupBy(waiting, (item) => item.label ?? item.id).values()];
  for (let length = size; length >= 2; length--) {
    const allowed = new Set(byLabel.flatMap((same) => same.slice(0, Math.floor(length / 2))));
    if (allowed.size >= length) return waiting.filter((item) => allowed.has(item)).slice(0, length);
  }
  return [];
}
