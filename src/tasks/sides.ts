import { latest } from '../model/dates.js';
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
