import { type IsoDate, latest } from '../model/dates.js';
import type { Split } from '../model/linkage.js';
import type { World } from '../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from './evidence.js';

/**
 * What decides the half in which a workbook's formulas are asked for. A book has no case of its own, since
 * each of its rows has one, so it goes with the last of its rows that lies wholly in one half.
 */
export function subjectOf(
  document: EvidenceDocument,
  evidence: Evidence,
): Pick<EvidenceDocument, 'case' | 'knownAt'> {
  if (document.case) return document;
  const rows = evidence
    .recordsIn(document.id)
    .filter((record) => record.row && ['train', 'heldout'].includes(evidence.sideOf(record) ?? ''));
  const day = latest(rows.map(({ knownAt }) => knownAt));
  const last = rows.findLast(({ knownAt }) => knownAt === day);
  return last ? { case: last.case, knownAt: document.knownAt } : document;
}

/**
 * Whether the training half may hold a row of this workbook, and so its formulas. Of a book that runs across
 * the cut it has the earlier rows, but not the totals, which are known only with the last row.
 */
export function trainingHolds(document: EvidenceDocument, evidence: Evidence): (row: string) => boolean {
  if (evidence.sideOf(subjectOf(document, evidence)) !== 'heldout') return () => true;
  if (document.case) return () => false;
  const earlier = evidence
    .recordsIn(document.id)
    .filter((record) => record.row && evidence.sideOf(record) !== 'heldout');
  const rows = new Set(earlier.map(({ row }) => row));
  return (row) => rows.has(row);
}

export interface Half {
  split: Split;
  cut?: IsoDate;
  world: World;
  evidence: Evidence;
}

/** The half whose desk shows the morning of this day. */
export function splitOn(date: IsoDate, cut: IsoDate | undefined): Split | undefined {
  return cut === undefined ? undefined : date > cut ? 'heldout' : 'train';
}

export function caseOf(subject: string, { world, evidence }: Half): string | undefined {
  const document = world.segment(subject)?.document ?? subject;
  return (
    evidence.recordsIn(document).find(({ row }) => row === subject)?.case ?? evidence.document(document)?.case
  );
}

/** Why this half may have no task about a document or row. */
export function sideProblem(subject: string, half: Half): string | undefined {
  const { split, cut, world, evidence } = half;
  const side = evidence.sideOf({ case: caseOf(subject, half) });
  if (side === split) return undefined;
  if (side === 'straddler') return 'its case spans the held-out cut';
  if (side === undefined) {
    // A book, or a row that is no record, has no case. It is held out only if the training half lacks it.
    const known = (world.segment(subject) ?? world.firstKnownOf(subject))?.knownAt;
    if (split === 'train' || (cut && known && known >= cut)) return undefined;
  }
  return 'it belongs to the other half of the split than its date does';
}
