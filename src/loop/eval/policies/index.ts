import { unique } from '../../../model/collections.js';
import { InputError } from '../../../model/errors.js';
import type { KeyedTask } from '../../../runtime/half-files.js';
import { bestHeuristic, namedHeuristic } from './heuristics.js';
import { type Policy, scripted } from './policy.js';
import { random } from './random.js';
import { sloppy } from './sloppy.js';
import { assertPlantable } from './weakness.js';

const POLICIES = new Map<string, Policy>([
  ['solution', { agent: scripted(({ key }) => key.solution) }],
  ['noop', { agent: () => () => ({ calls: [] }) }],
  ['random', random],
  ['sloppy', sloppy()],
  ['heuristic', bestHeuristic],
]);

/** `tasks` are those whose heuristics and weaknesses may be named. */
export function policyNamed(
  { name, weakness }: { name: string; weakness?: string },
  tasks: readonly KeyedTask[],
): Policy {
  if (weakness !== undefined) {
    if (name !== 'sloppy') throw new InputError('Only the policy "sloppy" takes a weakness.');
    assertPlantable(weakness, tasks);
    return sloppy(weakness);
  }
  const builtIn = POLICIES.get(name);
  if (builtIn) return builtIn;
  const heuristics = unique(tasks.flatMap(({ key }) => Object.keys(key.proof.heuristics)));
  const heuristic = heuristics.find((candidate) => policyNameOf(candidate) === name);
  if (heuristic) return namedHeuristic(heuristic);
  const names = [...POLICIES.keys(), ...heuristics.map(policyNameOf).sort()];
  throw new InputError(`There is no policy "${name}". Choose from: ${names.join(', ')}.`);
}

/** Needs no quoting in a shell. */
function policyNameOf(heuristic: string): string {
  return `heuristic:${heuristic
    .toLowerCase()
    .replaceAll("'", '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')}`;
}
