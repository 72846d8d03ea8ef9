import { FAMILIES } from '../../domains/families.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { EvidenceData } from '../../tasks/evidence.js';
import { REENACTED } from '../../tasks/families/reenacted.js';

const ARENA_SHARE = 1 / 3;

/** The first day of each case in which everything has a date. */
export function firstDays({ documents, records }: EvidenceData): Map<string, IsoDate> {
  const cases = groupBy([...documents, ...records], (member) => member.case);
  return new Map(
    [...cases].flatMap(([id, members]) => {
      const days = members.map(({ knownAt }) => knownAt);
      const first = earliest(days);
      return first && !days.includes(undefined) ? [[id, first]] : [];
    }),
  );
}

/**
 * A pack does not tell the distress date. But every case that the build asked about began before it, so the latest
 * such beginning is a safe last day. A re-enactment can be of any day, so it never counts. An extension's family
 * might ignore distress, so it counts only where no built-in one gives a day.
 */
export function horizonOf(
  tasks: readonly KeyedTask[],
  days: ReadonlyMap<string, IsoDate>,
): IsoDate | undefined {
  const lastDayOf = ({ task }: KeyedTask): IsoDate | undefined =>
    latest(task.cases.map((id) => days.get(id)));
  const isIn = (families: readonly { id: string }[], { task }: KeyedTask): boolean =>
    families.some(({ id }) => id === task.family);
  const mined = tasks.filter((keyed) => !isIn(Object.values(REENACTED), keyed));
  return (
    latest(mined.filter((keyed) => isIn(FAMILIES, keyed)).map(lastDayOf)) ?? latest(mined.map(lastDayOf))
  );
}

/**
 * Marks a third of each family's tasks, unless an earlier round has. They are the latest, so that the families'
 * arenas share their cases and leave the others free, and so that few training views reach their answers.
 */
export function carveArena(tasks: readonly KeyedTask[], days: ReadonlyMap<string, IsoDate>): KeyedTask[] {
  if (tasks.some(({ task }) => task.arena)) return [...tasks];
  const middleDay = ({ task }: KeyedTask): string => {
    const own = task.cases.flatMap((id) => days.get(id) ?? []).sort();
    return own[Math.floor(own.length / 2)] ?? '';
  };
  const arena = new Set(
    [...groupBy(tasks, ({ task }) => task.family).values()].flatMap((own) =>
      own
        .map((keyed) => ({ keyed, day: middleDay(keyed) }))
        .sort((a, b) => compareText(b.day, a.day) || compareText(a.keyed.task.id, b.keyed.task.id))
        .slice(0, Math.min(own.length - 1, Math.ceil(own.length * ARENA_SHARE)))
        .map(({ keyed }) => keyed),
    ),
  );
  return tasks.map((keyed) =>
    arena.has(keyed) ? { ...keyed, task: { ...keyed.task, arena: true } } : keyed,
  );
}

export function casesOf(tasks: readonly KeyedTask[]): string[] {
  return unique(tasks.flatMap(({ task }) => task.cases));
}
