import { type FactRow, isScored } from '../../../model/job.js';
import type { Edition } from '../../derive/figures/edition.js';
import type { Figure } from '../../derive/figures/sheets.js';
import type { JobDraft } from '../../jobs/maker.js';

/** The part of a job that depends on its deliverable. */
export interface EditionJob extends Pick<JobDraft, 'brief' | 'view' | 'deliverables' | 'rows' | 'lazy'> {
  baselines?: JobDraft['baselines'];
  /** Those that are asked for. */
  figures: Figure[];
  /** The documents that the derivations read. */
  sources: string[];
}

function inLastEdition({ own, previous }: Edition, figure: Figure): Figure | undefined {
  return previous?.own.named(own.nameOf(figure));
}

export function repeatsTheLast(edition: Edition, figure: Figure): boolean {
  const last = inLastEdition(edition, figure);
  return (
    last !== undefined && Math.abs(last.number - figure.number) < 0.005 * Math.min(1, Math.abs(figure.number))
  );
}

/** What an agent hands in that copies the last edition. */
export function copyOfTheLast(
  edition: Edition,
  rows: readonly FactRow[],
  figureAt: (row: FactRow, column: number) => Figure | undefined,
): JobDraft['lazy'] {
  const copied = rows.filter(isScored).map((row) => ({
    ...row,
    facts: row.facts.map(({ column, type }) => {
      const figure = figureAt(row, column);
      const value = figure ? (inLastEdition(edition, figure)?.value ?? '0') : '';
      return { column, type, value, state: 'open' as const };
    }),
  }));
  return { 'copies the last edition': copied };
}
