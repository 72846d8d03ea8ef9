import { compareText, groupBy, unique } from '../../model/collections.js';
import { sha256 } from '../../model/ids.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { casesOf } from './arena.js';
import { Candidates, inTurn } from './candidates.js';
import { diagnose, type Result } from './diagnosis.js';
import type { Evolution, Finding, Lineage } from './record.js';
import { type Picked, Selection, type SelectionOptions } from './selection.js';
import type { TaskMiner } from './task-miner.js';
import { type Cause, itemsWith, type KnobLevels, knobLevels } from './traits.js';

/** The rest of the new tasks are spread over the families, since a diagnosis sees only what the arena holds. */
const AIMED_SHARE = 0.8;

export interface RoundOptions extends SelectionOptions {
  /** The most new tasks, apart from any that a floor needs. */
  tasks: number;
  /** Training tasks that each family keeps, where it has the items. */
  floor: number;
  seed: string;
}

export interface Round {
  /** The arena, the parent's tasks that stay, and the new ones. */
  tasks: (KeyedTask | ProvenTask)[];
  record: Pick<
    Evolution,
    'arena' | 'diagnosis' | 'candidates' | 'filter' | 'new_tasks' | 'carried' | 'floor' | 'lineage'
  >;
}

/** One round, in memory. The parent's tasks have their arena marked. */
export async function playRound(
  miner: TaskMiner,
  parent: { tasks: readonly KeyedTask[]; lineage: Lineage },
  results: readonly Result[],
  options: RoundOptions,
): Promise<Round> {
  const { lineage } = parent;
  const arena = parent.tasks.filter(({ task }) => task.arena);
  const levels = knobLevels(arena);
  const diagnosis = diagnose(arena, results, levels);
  const { weaknesses } = diagnosis;
  const families = unique(parent.tasks.map(({ task }) => task.family));

  const fates: Record<string, number> = {};
  const count = (fate: string): void => {
    fates[fate] = (fates[fate] ?? 0) + 1;
  };
  const candidates = new Candidates(miner, { arena, lineage, levels, seed: options.seed }, count);
  const selection = new Selection(candidates, options, count);
  function* source(among: readonly string[], weakness?: Finding): Generator<ProvenTask> {
    const order = inSeededOrder(among, (family) => family, options.seed);
    yield* inTurn(order.map((family) => candidates.apart(family, weakness)));
    yield* inTurn(order.map((family) => candidates.near(family, weakness)));
  }

  const aimedAt = (weakness: Finding): Generator<ProvenTask> =>
    source(familiesWith(weakness.traits, parent.tasks, levels), weakness);
  const most = Math.ceil(options.tasks * AIMED_SHARE);
  const aimed = await selection.pick(inTurn(weaknesses.map(aimedAt)), weaknesses.length > 0 ? most : 0);
  const spread = aimed > 0 ? Math.round((aimed * (1 - AIMED_SHARE)) / AIMED_SHARE) : options.tasks;
  await selection.pick(source(families), Math.min(spread, options.tasks - aimed));

  const aimsOf = (keyed: KeyedTask): string[] =>
    weaknesses.filter(({ traits }) => itemsWith(keyed, traits, levels) > 0).map(({ name }) => name);
  const carried: KeyedTask[] = [];
  const short: string[] = [];
  const earlier = groupBy(parent.tasks, ({ task }) => (task.arena ? undefined : task.family));
  for (const family of families) {
    let missing = options.floor - selection.picked.filter(({ task }) => task.family === family).length;
    const own = inSeededOrder(earlier.get(family) ?? [], ({ task }) => task.id, options.seed);
    own.sort((a, b) => Number(candidates.isNearArena(a)) - Number(candidates.isNearArena(b)));
    for (const keyed of own) {
      // A task that cannot be mined again is kept, or no later round would have it.
      const stays = missing > 0 || !candidates.canRenew(family) || aimsOf(keyed).length > 0;
      if (!stays || !candidates.fits(keyed)) continue;
      candidates.take(keyed);
      carried.push(keyed);
      missing--;
    }
    if (missing > 0) missing -= await selection.fill(source([family]), missing);
    if (missing > 0) short.push(family);
  }

  const fresh = selection.picked;
  // A small estate soon runs out of new queues. With no weakness to aim at, the old tasks fill their places.
  for (const keyed of weaknesses.length > 0 ? [] : [...earlier.values()].flat()) {
    if (fresh.length + carried.length >= options.tasks) break;
    if (candidates.isNearArena(keyed) || !candidates.fits(keyed)) continue;
    candidates.take(keyed);
    carried.push(keyed);
  }

  const known = new Map(Object.entries(lineage.items).map(([family, ids]) => [family, new Set(ids)]));
  const described = ({ measured, reworded, ...keyed }: Picked): Evolution['new_tasks'][number] => ({
    id: keyed.task.id,
    family: keyed.task.family,
    aims: aimsOf(keyed),
    items: keyed.task.items.length,
    new_items: keyed.task.items.filter(({ id }) => !known.get(keyed.task.family)?.has(id)).length,
    near_arena: candidates.isNearArena(keyed),
    measured,
    reworded,
  });
  const place = ({ task }: KeyedTask): number => families.indexOf(task.family);
  return {
    tasks: [...arena, ...carried, ...fresh].sort(
      (a, b) => place(a) - place(b) || compareText(a.task.id, b.task.id),
    ),
    record: {
      arena: { tasks: arena.length, cases: casesOf(arena).length },
      diagnosis,
      candidates: fates,
      filter: selection.filter,
      new_tasks: fresh.map(described),
      carried: {
        tasks: carried.length,
        near_arena: carried.filter((keyed) => candidates.isNearArena(keyed)).length,
      },
      floor: { tasks: options.floor, short_in: short },
      lineage: extended(lineage, fresh),
    },
  };
}

/** The lineage with these tasks and their items. */
export function extended(lineage: Lineage, tasks: readonly KeyedTask[]): Lineage {
  const items = new Map(Object.entries(lineage.items));
  for (const [family, own] of groupBy(tasks, ({ task }) => task.family)) {
    const ids = own.flatMap(({ task }) => task.items.map(({ id }) => id));
    items.set(family, unique([...(items.get(family) ?? []), ...ids]).sort());
  }
  const ids = unique([...lineage.tasks, ...tasks.map(({ task }) => task.id)]).sort();
  return { ...lineage, tasks: ids, items: Object.fromEntries(items) };
}

function familiesWith(cause: Cause, tasks: readonly KeyedTask[], levels: KnobLevels): string[] {
  return unique(tasks.filter((keyed) => itemsWith(keyed, cause, levels) > 0).map(({ task }) => task.family));
}

function inSeededOrder<T>(all: readonly T[], nameOf: (one: T) => string, seed: string): T[] {
  return all
    .map((one) => ({ one, lot: sha256(`${seed}/${nameOf(one)}`) }))
    .sort((a, b) => compareText(a.lot, b.lot))
    .map(({ one }) => one);
}
