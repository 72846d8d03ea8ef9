import { assemble } from '../../tasks/assemble.js';
import type { WorkItem, Worklist } from '../../tasks/family.js';
import type { Dice } from '../../tasks/generate/dice.js';
import { dealQueues, SHORTEST_FULL_QUEUE } from '../../tasks/queues.js';
import { type Cause, hasAll, isOfAQueue, type KnobLevels, LONG_QUEUE, traitsOf } from './traits.js';

/** Aimed queues are short, so that an agent which often fails their items still solves some. */
const AIMED_LENGTHS = [6, 6, 7, 8];
const USUAL_LENGTHS = [6, 8, 10, 12];
const LONG_LENGTHS = [LONG_QUEUE, LONG_QUEUE + 2, LONG_QUEUE + 5];
/** With fewer items than these, a guess would score. */
const SHORT_LENGTHS = [3, 4];
const TRIES = 3;

export interface QueueRequest {
  family: string;
  cause?: Cause;
  levels: KnobLevels;
  dice: Dice;
  /** Asked again before each queue, since a task that is kept uses its items up. */
  isFree(item: WorkItem): boolean;
  /** Whether no task has had just these items. */
  isFresh(queue: readonly WorkItem[]): boolean;
}

/** Queues from one worklist, none of which shares an item with another. With a cause, each has items of that kind. */
export function* queuesFrom(worklist: Worklist, request: QueueRequest): Generator<WorkItem[]> {
  const isWeak = weakIn(worklist, request);
  if (isIndivisible(worklist)) {
    const queues = worklist.whole ? [worklist.items] : dealQueues(worklist.items, ignore, worklist.queueSize);
    for (const queue of queues)
      if (queue.every(request.isFree) && queue.some(isWeak) && request.isFresh(queue)) yield queue;
    return;
  }
  const used = new Set<WorkItem>();
  for (let misses = 0; misses < TRIES; ) {
    const free = request.dice.shuffled(
      worklist.items.filter((item) => !used.has(item) && request.isFree(item)),
    );
    if (!free.some(isWeak)) return;
    const lengths = lengthsFor(request.cause);
    const chosen = chosenItems(free, Math.min(request.dice.pick(lengths) ?? 0, free.length - misses), isWeak);
    // The build's own limits on the share of exceptions, and of any one answer, still apply.
    const [queue = []] = dealQueues(chosen, ignore, chosen.length);
    const fewest = Math.min(SHORTEST_FULL_QUEUE, worklist.items.length, ...lengths);
    if (queue.length < fewest || !queue.some(isWeak) || !request.isFresh(queue)) {
      misses++;
      continue;
    }
    for (const item of queue) used.add(item);
    yield queue;
  }
}

function ignore(): void {}

/** Items that rest on each other, as a month's balances do on its corrections, are never parted. */
export function isIndivisible({ whole, queueSize, items }: Worklist): boolean {
  const buildOnOthers = items.some(({ rules }) => rules.some(({ type }) => type === 'formulas'));
  return whole === true || queueSize === items.length || items.length === 1 || buildOnOthers;
}

function weakIn(
  worklist: Worklist,
  { family, cause = [], levels }: QueueRequest,
): (item: WorkItem) => boolean {
  // A task is hard when the heuristics fail its items.
  const wanted = cause.flatMap((trait) =>
    trait === 'difficulty:hard' && !worklist.walk ? 'heuristics:fail' : isOfAQueue(trait) ? [] : trait,
  );
  if (wanted.length === 0) return () => true;
  const weak = worklist.items.filter((item) =>
    hasAll(traitsOf(assemble(family, worklist, [item]), levels).get(item.id) ?? [], wanted),
  );
  const known = new Set(weak);
  return (item) => known.has(item);
}

function lengthsFor(cause: Cause | undefined): number[] {
  if (!cause) return USUAL_LENGTHS;
  if (cause.includes('queue:long')) return LONG_LENGTHS;
  return cause.includes('queue:short') ? SHORT_LENGTHS : AIMED_LENGTHS;
}

/** Weak items first. At most a third are exceptions, and where they are not the aim, their share is left to chance. */
function chosenItems(
  free: readonly WorkItem[],
  wanted: number,
  isWeak: (item: WorkItem) => boolean,
): WorkItem[] {
  const ordered = [...free.filter(isWeak), ...free.filter((item) => !isWeak(item))];
  const exceptions = ordered
    .slice(0, wanted)
    .filter((item) => item.exception)
    .slice(0, Math.floor(wanted / 3));
  const routine = ordered.filter((item) => !item.exception).slice(0, wanted - exceptions.length);
  return [...routine, ...exceptions];
}
