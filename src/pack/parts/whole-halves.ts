import { join } from 'node:path';
import { compareText, remembering, sum } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import { HAS_FORMULA } from '../../runtime/world/schema.js';
import { storedRows } from '../world/evidence-file.js';

const COUNTS = 'SELECT count(*) FROM documents UNION ALL SELECT count(*) FROM records';

const WITH_FORMULAS = `SELECT document, min(known_at), max(known_at) FROM segments WHERE document IN (
  SELECT id FROM files WHERE tables != '[]'
    AND EXISTS (SELECT 1 FROM segments WHERE document = files.id AND ${HAS_FORMULA})
) GROUP BY document`;

const RECORDS_BY_DOCUMENT = `SELECT data ->> 'document', count(*) FROM records GROUP BY 1`;

/**
 * The folders of the halves that are too large to mine whole. Dividing costs time and some tasks, so it must save
 * memory. A workbook with formulas is whole in every period that it touches, so the largest part of a build holds
 * such workbooks besides its own `size`, and a half that is no larger than that part gains nothing.
 */
export function halvesToDivide(directories: readonly string[], size: number): string[] {
  const weightOf = remembering((half) =>
    sum([...storedRows<number[]>(join(half, HALF_FILES.evidence), COUNTS)].flat()),
  );
  const large = directories.filter((directory) => weightOf(directory) > size);
  const largestPart = size + Math.max(0, ...large.map(undividedRecords));
  return large.filter((directory) => weightOf(directory) > largestPart);
}

/** The most records of workbooks with formulas that any one day touches. */
function undividedRecords(directory: string): number {
  type Workbook = [id: string, first: IsoDate | null, last: IsoDate | null];
  const workbooks = [...storedRows<Workbook>(join(directory, HALF_FILES.world), WITH_FORMULAS)];
  if (workbooks.length === 0) return 0;
  const records = new Map(
    storedRows<[string, number]>(join(directory, HALF_FILES.evidence), RECORDS_BY_DOCUMENT),
  );
  // A workbook opens on its first day and closes just after its last. An undated one is open throughout.
  const changes = workbooks.flatMap(([id, first, last]) => [
    { day: first ?? '', by: records.get(id) ?? 0 },
    { day: `${last ?? '~'}+`, by: -(records.get(id) ?? 0) },
  ]);
  let [open, most] = [0, 0];
  for (const { by } of changes.sort((a, b) => compareText(a.day, b.day))) {
    open += by;
    most = Math.max(most, open);
  }
  return most;
}
