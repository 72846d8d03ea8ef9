import { z } from 'zod';
import { unique } from '../../model/collections.js';
import { decoysSchema } from '../../model/derivation.js';
import { type AuditScope, type Fact, type FactRow, isScored } from '../../model/job.js';
import type { Key, Task } from '../../model/task.js';

const count = z.int().nonnegative();

/** Cells that people filled, by how they are graded, and how the search for their derivations fared on decoys. */
export const factCountsSchema = z.object({
  graded: count,
  open: count,
  unknowable: count,
  decoys: decoysSchema,
});
export type FactCounts = z.infer<typeof factCountsSchema>;

export const factRowsOf = ({ checks }: Pick<Key, 'checks'>): FactRow[] =>
  checks.filter((check) => check.type === 'row');

export const openItemsOf = ({ checks }: Pick<Key, 'checks'>): string[] =>
  checks.flatMap((check) => (check.type === 'scope' && check.open) || []);

export const auditScopeOf = ({ checks }: Pick<Key, 'checks'>): AuditScope | undefined =>
  checks.find((check) => check.type === 'scope')?.audit;

export function scoredIn(rows: readonly FactRow[]): string[] {
  return unique(rows.filter(isScored).map((row) => (row.fault ?? row).id));
}

/** What a task is scored on, one by one: a queue's graded items, a job's rows, or an audit's faults. */
export function scoredIds({ task, key }: { task: Task; key: Key }): string[] {
  if (task.maker) return scoredIn(factRowsOf(key));
  const open = new Set(openItemsOf(key));
  return task.items.flatMap(({ id }) => (open.has(id) ? [] : id));
}

/** The same, named for counting over many tasks. Queues may share an item, but a job's ids are only its own. */
export function countedIds(keyed: { task: Task; key: Key }): string[] {
  return scoredIds(keyed).map((id) => (keyed.task.maker ? `${keyed.task.id}/${id}` : id));
}

function cellsIn(state: Fact['state'], rows: readonly FactRow[]): number {
  return rows
    .flatMap(({ facts, tolerated }) => (tolerated ? [] : facts))
    .filter((fact) => fact.state === state && fact.value !== '').length;
}

export const isMostlyGraded = (rows: readonly FactRow[]): boolean =>
  cellsIn('graded', rows) > cellsIn('open', rows) + cellsIn('unknowable', rows);

export function countFacts(key: Key): FactCounts {
  const rows = factRowsOf(key);
  return {
    graded: cellsIn('graded', rows),
    open: cellsIn('open', rows),
    unknowable: cellsIn('unknowable', rows),
    decoys: key.proof.decoys ?? { tried: 0, explained: 0 },
  };
}

export function addFactCounts(a: FactCounts | undefined, b: FactCounts): FactCounts {
  if (!a) return b;
  return {
    graded: a.graded + b.graded,
    open: a.open + b.open,
    unknowable: a.unknowable + b.unknowable,
    decoys: { tried: a.decoys.tried + b.decoys.tried, explained: a.decoys.explained + b.decoys.explained },
  };
}
