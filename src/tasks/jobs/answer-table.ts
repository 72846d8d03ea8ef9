import { groupBy } from '../../model/collections.js';
import type { Derivation } from '../../model/derivation.js';
import { derivedId } from '../../model/ids.js';
import type { Fact, FactRow } from '../../model/job.js';
import type { WorldColumn } from '../../model/world.js';
import type { JobDraft } from './maker.js';
import { newTable } from './new-table.js';

/** A value that is asked for. It is graded if it has a derivation, and open if not. Its type is its column's by default. */
export interface Answer extends Partial<Pick<Fact, 'type' | 'places' | 'also'>> {
  value: string;
  derivation?: Derivation;
  /** Nothing on the desk settles it, so it must be flagged. */
  unknowable?: true;
  /** In a row that the agent adds, it tells which row is meant. */
  key?: true;
}

export interface AnswerRow {
  /** The first cells, which stand on the desk. Without them the agent must find the row and add it. */
  given?: readonly string[];
  /** The remaining cells, in the order of the columns. */
  answers: readonly Answer[];
  /** A careful person might add this row or leave it out, so it neither earns nor costs. */
  tolerated?: true;
}

/** Deals items into runs of about `length`, in order. Fewer than `fewest` make none. */
export function runsOf<Item>(items: readonly Item[], length: number, fewest: number): Item[][] {
  const runs = items.length < fewest ? 0 : Math.max(1, Math.round(items.length / length));
  const edge = (run: number): number => Math.round((items.length * run) / runs);
  return Array.from({ length: runs }, (_, run) => items.slice(edge(run), edge(run + 1)));
}

/** Leaves out the later rows of any first answer that most rows share, so that to write it everywhere earns nothing. */
export function varied<Row extends AnswerRow>(rows: readonly Row[]): Row[] {
  const groups = [...groupBy(rows, ({ answers }) => answers[0]?.value).values()];
  const surplus = new Set(groups.flatMap((same) => same.slice(rows.length - same.length)));
  return rows.filter((row) => !surplus.has(row));
}

/** The parts of a job that hands in one new table. Its `view` is to be merged into the job's. */
export function answerTable(
  path: string,
  columns: readonly Omit<WorldColumn, 'column'>[],
  answerRows: readonly AnswerRow[],
): Pick<JobDraft, 'deliverables' | 'rows'> & Pick<ReturnType<typeof newTable>, 'view'> {
  const listed = answerRows.flatMap(({ given }) => (given ? [given] : []));
  const { deliverable, view, rows: ids } = newTable(path, columns, listed);
  const { document } = deliverable;
  let next = 0;
  const rows = answerRows.map(({ given, answers, tolerated }, at): FactRow => {
    const row = given && ids[next++];
    const facts = answers.map(({ value, derivation, key, unknowable, ...form }, position): Fact => {
      const column = (given?.length ?? 0) + position;
      const type = columns[column]?.type ?? 'text';
      const state = unknowable ? 'unknowable' : derivation ? 'graded' : 'open';
      return { column, type, value, state, key, derivation, ...form };
    });
    return { id: row ?? derivedId('row', document, 'added', at), document, table: 0, row, tolerated, facts };
  });
  return { deliverables: [deliverable], view, rows: rows.filter(({ facts }) => facts.length > 0) };
}
