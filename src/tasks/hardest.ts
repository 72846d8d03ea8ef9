import { compareText } from '../model/collections.js';
import type { WorkItem } from './family.js';
import { SHORTEST_FULL_QUEUE } from './queues.js';

const FEWEST_HARD = 2;
const ROUTINE_PER_EXCEPTION = 2;

/**
 * Splits off what no heuristic gets right, with the routine work that its exceptions must be mixed with. Dealing
 * alone would spread those exceptions, one to each easy queue.
 */
export function withHardestApart(items: readonly WorkItem[]): WorkItem[][] {
  const isHard = ({ heuristics, solution }: WorkItem): boolean =>
    Object.values(heuristics).every((calls) => JSON.stringify(calls) !== JSON.stringify(solution));
  const hard = items.filter(isHard);
  const exceptions = hard.filter(({ exception }) => exception).length;
  const size = Math.max(SHORTEST_FULL_QUEUE, hard.length, exceptions * (1 + ROUTINE_PER_EXCEPTION));
  const taken = new Set(hard);
  const plain = items
    .filter((item) => !item.exception && !taken.has(item))
    .sort((a, b) => compareText(a.id, b.id));
  const dense = [...hard, ...plain.slice(0, size - hard.length)];
  for (const item of dense) taken.add(item);
  const rest = items.filter((item) => !taken.has(item));
  const restExceptions = rest.filter(({ exception }) => exception).length;
  const restStands =
    rest.length >= Math.max(SHORTEST_FULL_QUEUE, restExceptions * (1 + ROUTINE_PER_EXCEPTION));
  return hard.length >= FEWEST_HARD && restStands ? [dense, rest] : [[...items]];
}
