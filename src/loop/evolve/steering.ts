import { FEWEST_STEPS, type GeneratorOptions, MOST_STEPS, STEP_KINDS } from '../../tasks/generate/options.js';
import type { Finding } from './record.js';

const FAVOUR = 20;
const MUCH_BRANCHING = 0.6;
/** From this failure rate on, the same questions again would seldom be solved. */
const HOPELESS = 0.9;
const KNOB = /^knob:(\w+)(>=|<=|=)(.+)$/;

/** The generators' options that make a weakness's kind of task likelier. */
export function steer({ traits, failure_rate }: Pick<Finding, 'traits' | 'failure_rate'>): GeneratorOptions {
  const eased: GeneratorOptions = failure_rate.value >= HOPELESS ? { hints: 2 } : {};
  return Object.assign(eased, ...traits.map(optionsFor));
}

function optionsFor(trait: string): GeneratorOptions {
  if (trait === 'difficulty:hard') return { steps: [8, MOST_STEPS], hints: 0 };
  if (trait === 'difficulty:medium') return { steps: [5, 7], hints: 0 };
  if (trait === 'difficulty:easy') return { steps: [FEWEST_STEPS, 4] };
  const [, knob, relation, value = ''] = KNOB.exec(trait) ?? [];
  const [level, atLeast] = [Number(value), relation === '>='];
  switch (knob) {
    case 'steps':
      return { steps: atLeast ? [level, MOST_STEPS] : [FEWEST_STEPS, level] };
    case 'tables':
      return { steps: atLeast ? [level + 1, MOST_STEPS] : [FEWEST_STEPS, level + 2] };
    case 'joins':
      return { branching: atLeast ? MUCH_BRANCHING : 0 };
    case 'hints':
      return { hints: ([0, 1, 2] as const).find((hints) => hints === level) };
    case 'lastTable':
      return { weights: { tables: { [value]: FAVOUR } } };
    case 'lastKind': {
      const kind = STEP_KINDS.find((known) => known === value);
      return kind ? { weights: { kinds: { [kind]: FAVOUR } } } : {};
    }
    default:
      return {};
  }
}
