import { unique } from '../../model/collections.js';
import type { Difficulty, Knobs } from '../../model/task.js';
import type { HintLevel } from './options.js';
import { readsOf, type Step, stepsOf } from './query.js';

/** A join counts as two more steps, and each level of hints as one fewer. */
const MEDIUM_FROM = 5;

/** The kinds of step, nested as they feed each other: `total(top(lookup),match)`. */
function shapeOf(last: Step): string {
  return nested(last, ({ kind }) => kind);
}

/** The shape with each step's table. */
export function pathOf(last: Step): string {
  return nested(last, (step) =>
    step.kind === 'combine' ? step.kind : `${step.tool.register.application.name}.${step.kind}`,
  );
}

function nested(step: Step, name: (step: Step) => string): string {
  const inputs = step.inputs.map((input) => nested(input, name));
  return inputs.length > 0 ? `${name(step)}(${inputs.join()})` : name(step);
}

function joinsIn(last: Step): number {
  return stepsOf(last).filter(({ inputs }) => inputs.length > 1).length;
}

export function difficultyOf(last: Step, hints: HintLevel): Difficulty {
  const load = last.size + 2 * joinsIn(last) - hints;
  return load >= MEDIUM_FROM ? 'medium' : 'easy';
}

export function knobsOf(last: Step, hints: HintLevel): Knobs {
  const tables = readsOf(last).map(({ tool }) => tool.register.application.name);
  return {
    steps: last.size,
    joins: joinsIn(last),
    tables: unique(tables).length,
    hints,
    lastKind: last.kind,
    lastTable: tables.at(-1) ?? '',
    shape: shapeOf(last),
    path: pathOf(last),
  };
}
