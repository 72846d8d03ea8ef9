import { compareText, groupBy, unique } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { sha256 } from '../../model/ids.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { FullOptions } from './options.js';
import type { Policy } from './policies/policy.js';

/** In the pack's order. A limit takes from each family in turn, by the seed. */
export function selectTasks(
  all: readonly KeyedTask[],
  { family, task: ids, limit, seed }: Pick<FullOptions, 'family' | 'task' | 'limit' | 'seed'>,
  plays: Policy['plays'] = () => true,
): KeyedTask[] {
  const families = unique(all.map(({ task }) => task.family)).sort();
  const strangeFamily = family?.find((name) => !families.includes(name));
  if (strangeFamily)
    throw new InputError(`This half has no family "${strangeFamily}". It has: ${families.join(', ')}.`);
  const known = new Set(all.map(({ task }) => task.id));
  const strangeId = ids?.find((id) => !known.has(id));
  if (strangeId) throw new InputError(`This half has no task "${strangeId}". Its tasks.jsonl lists them.`);

  const wanted = new Set(ids ?? known);
  const fitting = all.filter(
    (keyed) => wanted.has(keyed.task.id) && (family ?? families).includes(keyed.task.family) && plays(keyed),
  );
  if (fitting.length === 0)
    throw new InputError('No task of this half fits. Check --split, --family, --task and --policy.');
  const shuffled = fitting
    .map((keyed) => ({ keyed, lot: sha256(`${seed}/${keyed.task.id}`) }))
    .sort((a, b) => compareText(a.lot, b.lot));
  const inTurn = [...groupBy(shuffled, ({ keyed }) => keyed.task.family).values()]
    .flatMap((own) => own.map(({ keyed }, round) => ({ keyed, round })))
    .sort((a, b) => a.round - b.round);
  const chosen = new Set(inTurn.slice(0, limit).map(({ keyed }) => keyed));
  return fitting.filter((keyed) => chosen.has(keyed));
}
