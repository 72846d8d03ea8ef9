import type { Knobs, Task } from '../model/task.js';

/**
 * The settings that a maker takes, each with its levels in order from gentle to severe. The maker is asked for
 * levels in `context.generate[id].settings`, beside `seed` and `tasks`, and records those that it used on each job.
 */
export type Scales = Readonly<Record<string, readonly [Knobs[string], ...Knobs[string][]]>>;

export type Levels<S extends Scales> = { -readonly [Name in keyof S]: S[Name][number] };

/** A level for every setting: the one that was asked for, or else the one at `severity`, which runs from 0 to 1. */
export function levelsAt<S extends Scales>(scales: S, severity: number, asked: Knobs = {}): Levels<S> {
  const levels = Object.entries(scales).map(([name, scale]) => [
    name,
    scale.find((level) => level === asked[name]) ?? scale[Math.round(severity * (scale.length - 1))],
  ]);
  return Object.fromEntries(levels);
}

/** Where a level lies on its scale, from 0 to 1. A task that was made without the setting counts as gentlest. */
export function severityOn(scale: Scales[string], level: Knobs[string] | undefined): number {
  const distances = scale.map((one) =>
    typeof one === 'number' && typeof level === 'number' ? Math.abs(one - level) : Number(one !== level),
  );
  return distances.indexOf(Math.min(...distances)) / Math.max(1, scale.length - 1);
}

/** A job's settings. A generated task has its own among its knobs. */
export function settingsOf({ settings, knobs = {} }: Task, scales: Scales = {}): Knobs {
  return settings ?? Object.fromEntries(Object.entries(knobs).filter(([name]) => name in scales));
}
