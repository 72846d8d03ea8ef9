import type { IsoDate } from '../../../model/dates.js';
import type { Split } from '../../../model/linkage.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence } from '../../../tasks/evidence.js';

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
