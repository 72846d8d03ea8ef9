import type { CheckResult, Score } from '../../../src/model/checks.js';
import { groupBy, sum } from '../../../src/model/collections.js';
import type { AuditScope, Deliverable, FactRow } from '../../../src/model/job.js';
import { scoreOf } from '../../reward.js';
import type { Work } from '../books.js';
import { auditEntries } from './entries.js';
import { auditFormulas } from './formulas.js';

/** Grades the book as it stands in the end. Each fault counts once, however many rows it runs through. */
export function gradeAudit(
  rows: readonly FactRow[],
  scope: AuditScope & { id: string },
  deliverables: readonly Deliverable[],
  work: Work,
): Score {
  const verdicts = deliverables.map((deliverable) => {
    const own = rows.filter(({ document }) => document === deliverable.document);
    return deliverable.byFormulas
      ? auditFormulas(own, deliverable, work)
      : auditEntries(own, deliverable, scope, work);
  });
  const statuses = new Map(verdicts.flatMap(({ statuses }) => [...statuses]));
  const graded = [...groupBy(rows, (row) => (row.fault ?? row).id)].map(([id, own]) => {
    const found = new Set(own.map((row) => statuses.get(row) ?? 'missing'));
    const result: CheckResult = found.has('wrong')
      ? { id, status: 'wrong', reason: 'it was changed, but not to what the records lead to' }
      : { id, status: found.has('missing') ? 'missing' : 'right' };
    return { result };
  });
  const gateOpen = work.edits.every((edit) =>
    deliverables.some(({ document }) => document === edit.document),
  );
  return scoreOf(graded, {
    id: scope.id,
    strays: sum(verdicts.map(({ falseAlarms }) => falseAlarms)),
    gateOpen,
    reason: gateOpen ? 'something that was right was changed' : 'other records were changed',
  });
}
