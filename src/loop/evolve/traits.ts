import type { ItemCheck } from '../../model/checks.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Task } from '../../model/task.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { scoredIds } from '../../tasks/jobs/facts.js';
import { itemOf, sameCalls } from '../../tasks/proof/calls.js';
import { SHORTEST_FULL_QUEUE } from '../../tasks/queues.js';

export const LONG_QUEUE = 13;

/** Plainest first. Of causes that the evidence cannot tell apart, the earliest is named. */
const KINDS = [
  ...['family', 'exceptions', 'rule', 'tool', 'flag', 'writes', 'heuristics'],
  ...['knob', 'origin', 'difficulty', 'queue'],
];
/** These traits belong to the queue that an item is put in, not to the item. */
const KINDS_OF_A_QUEUE = ['difficulty', 'queue'];
/** Each of these is nearly unique to a task, so it explains nothing. */
const UNSHARED_KNOBS = ['path', 'shape'];

/** Traits that hold together: one, or a family and one more. */
export type Cause = readonly string[];

/** The values of each numeric knob in a pack. They are the thresholds that are tried. */
export type KnobLevels = ReadonlyMap<string, readonly number[]>;

export function kindOf(trait: string): string {
  return trait.split(':', 1)[0] ?? '';
}

export function plainness(cause: Cause): number {
  return cause.length * KINDS.length + KINDS.indexOf(kindOf(cause.at(-1) ?? ''));
}

export function nameOf(cause: Cause): string {
  return cause.join(' and ');
}

export function isOfAQueue(trait: string): boolean {
  return KINDS_OF_A_QUEUE.includes(kindOf(trait));
}

export function knobLevels(tasks: readonly KeyedTask[]): KnobLevels {
  const knobs = tasks.flatMap(({ task }) => Object.entries(task.knobs ?? {}));
  const numeric = groupBy(knobs, ([name, value]) => (typeof value === 'number' ? name : undefined));
  return new Map([...numeric].map(([name, all]) => [name, unique(all.map(([, value]) => Number(value)))]));
}

/** By the id of each item's check. */
export function traitsOf({ task, key }: KeyedTask, levels: KnobLevels): Map<string, string[]> {
  const solutions = groupBy(key.solution, itemOf);
  const guesses = Object.values(key.proof.heuristics).map((calls) => groupBy(calls, itemOf));
  const shared = traitsOfTask(task, levels);
  if (task.maker) return new Map(scoredIds({ task, key }).map((id) => [id, shared]));
  const ofItem = ({ item, exception, rules }: ItemCheck): string[] => {
    const calls = solutions.get(item) ?? [];
    const guessed = guesses.some((guess) => sameCalls(guess.get(item) ?? [], calls));
    return unique([
      ...shared,
      ...(exception ? ['exceptions'] : []),
      ...rules.map(({ type }) => `rule:${type}`),
      ...calls.map(({ tool }) => `tool:${tool}`),
      ...calls.flatMap((call) => (call.tool === 'flag' ? `flag:${call.arguments.reason}` : [])),
      ...(calls.length > 1 ? ['writes:several'] : []),
      ...(guessed || exception ? [] : ['heuristics:fail']),
    ]);
  };
  return new Map(key.checks.flatMap((check) => (check.type === 'item' ? [[check.id, ofItem(check)]] : [])));
}

export function hasAll(traits: readonly string[], cause: Cause): boolean {
  return cause.every((trait) => traits.includes(trait));
}

/** How many of a task's items have the cause. */
export function itemsWith(keyed: KeyedTask, cause: Cause, levels: KnobLevels): number {
  return [...traitsOf(keyed, levels).values()].filter((traits) => hasAll(traits, cause)).length;
}

function traitsOfTask({ family, origin, difficulty, items, knobs = {} }: Task, levels: KnobLevels): string[] {
  const ofKnobs = Object.entries(knobs).flatMap(([name, value]) => {
    if (UNSHARED_KNOBS.includes(name)) return [];
    if (typeof value === 'string') return `knob:${name}=${value}`;
    return (levels.get(name) ?? []).flatMap((level) => [
      ...(value >= level ? [`knob:${name}>=${level}`] : []),
      ...(value <= level ? [`knob:${name}<=${level}`] : []),
    ]);
  });
  return [
    `family:${family}`,
    `origin:${origin}`,
    `difficulty:${difficulty}`,
    ...(items.length >= LONG_QUEUE ? ['queue:long'] : []),
    ...(items.length > 0 && items.length < SHORTEST_FULL_QUEUE ? ['queue:short'] : []),
    ...ofKnobs,
  ];
}
