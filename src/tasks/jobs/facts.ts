import { z } from 'zod';
import { decoysSchema } from '../../model/derivation.js';
import { type Fact, type FactRow, isScored } from '../../model/job.js';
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

/** What a task is scored on, one by one: the items of a queue, or a job's rows. */
export function scoredIds({ task, key }: { task: Task; key: Key }): string[] {
  return (task.maker ? factRowsOf(key).filter(isScored) : task.items).map(({ id }) => id);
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
