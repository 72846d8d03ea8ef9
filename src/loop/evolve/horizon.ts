import { FAMILIES } from '../../domains/families.js';
import { groupBy } from '../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { Task } from '../../model/task.js';
import type { EvidenceData } from '../../tasks/evidence.js';
import { REENACTED } from '../../tasks/families/reenacted.js';

/**
 * The last day that a new task may ask about. A pack does not tell the distress date, but every case that the build
 * asked about began before it, so the latest such beginning is safe. A re-enactment can be of any day, and an
 * extension's family might ignore distress, so neither counts.
 */
export function horizonOf(tasks: readonly Task[], { documents, records }: EvidenceData): IsoDate | undefined {
  const cases = groupBy([...documents, ...records], (member) => member.case);
  const firstDay = (id: string): IsoDate | undefined => {
    const days = cases.get(id)?.map(({ knownAt }) => knownAt) ?? [];
    return days.includes(undefined) ? undefined : earliest(days);
  };
  const isIn = (families: readonly { id: string }[], { family }: Task): boolean =>
    families.some(({ id }) => id === family);
  const mined = tasks.filter((task) => isIn(FAMILIES, task) && !isIn(Object.values(REENACTED), task));
  return latest([...new Set(mined.flatMap((task) => task.cases))].map(firstDay));
}
