import type { ItemCheck } from '../../../model/checks.js';
import { InputError } from '../../../model/errors.js';
import type { KeyedTask } from '../../../runtime/half-files.js';
import { itemOf } from '../../../tasks/proof/calls.js';

export function itemChecksOf({ key }: KeyedTask): ItemCheck[] {
  return key.checks.filter((check) => check.type === 'item');
}

/** Every weakness that would touch this item. */
export function weaknessesOf({ task, key }: KeyedTask, check: ItemCheck): string[] {
  return [
    `family:${task.family}`,
    ...(check.exception ? ['exceptions'] : []),
    ...check.rules.map(({ type }) => `rule:${type}`),
    ...key.solution.filter((call) => itemOf(call) === check.item).map(({ tool }) => `tool:${tool}`),
  ];
}

/** A misspelt weakness would plant nothing, and a diagnosis would then seem to have missed it. */
export function assertPlantable(weakness: string, tasks: readonly KeyedTask[]): void {
  const known = new Set(
    tasks.flatMap((keyed) => [
      `family:${keyed.task.family}`,
      ...itemChecksOf(keyed).flatMap((check) => weaknessesOf(keyed, check)),
    ]),
  );
  if (!known.has(weakness))
    throw new InputError(
      `No task here has the weakness "${weakness}". Choose from: ${[...known].sort().join(', ')}.`,
    );
}
