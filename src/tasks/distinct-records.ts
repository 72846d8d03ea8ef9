import { groupBy } from '../model/collections.js';
import { earliest, type IsoDate, latest } from '../model/dates.js';
import type { BusinessRecord } from '../model/records.js';

interface Held {
  document: string;
  row?: string;
  record: BusinessRecord;
}

/** Two accounts may have a fee of one size on one day, but not this much of their lines in common. */
const MOST_SHARED_BY_CHANCE = 0.2;

function rowOf({ record, row }: Held): { day: IsoDate; figures: string } | undefined {
  if (!row && !record.amount) return undefined;
  if (!record.date || record.date.stray) return undefined;
  return { day: record.date.value, figures: `${record.date.value} ${record.amount?.value.minor}` };
}

/** What the later versions of a book add to the first, which come oldest first. */
function addedBy<T extends Held>(versions: readonly (readonly T[])[]): T[] {
  const known = new Set<string>();
  const spans: { from: IsoDate; to: IsoDate }[] = [];
  return versions.flatMap((records, position) => {
    const rows = records.flatMap((held) => rowOf(held) ?? []);
    const shared = rows.filter(({ figures }) => known.has(figures)).length;
    // A year's export joins the months or accounts that it holds, though they have no line in common.
    const isApart =
      known.size > 0 &&
      rows.length > 0 &&
      shared <= Math.min(rows.length, known.size) * MOST_SHARED_BY_CHANCE;
    // Within the days that are covered, a line that differs may be a correction of one that is counted.
    const isNew = (held: T): boolean => {
      const day = rowOf(held)?.day;
      return day !== undefined && spans.length > 0 && !spans.some(({ from, to }) => from <= day && day <= to);
    };
    const added = position === 0 ? [] : isApart ? records : records.filter(isNew);
    const days = rows.map(({ day }) => day);
    const [from, to] = [earliest(days), latest(days)];
    if (from && to && (position === 0 || added.length > 0)) spans.push({ from, to });
    for (const { figures } of rows) known.add(figures);
    return added;
  });
}

/** Each record once: those of the document that stands for its copies, and the rows that other versions add. */
export function distinctRecords<T extends Held>(
  records: readonly T[],
  copiesOf: (document: string) => readonly string[],
): T[] {
  const copied = groupBy(records, ({ document }) => (copiesOf(document).length > 1 ? document : undefined));
  const groups = new Set([...copied.keys()].map(copiesOf));
  const added = new Set([...groups].flatMap((group) => addedBy(group.map((id) => copied.get(id) ?? []))));
  return records.filter((held) => copiesOf(held.document)[0] === held.document || added.has(held));
}
