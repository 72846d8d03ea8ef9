import { segmentsRead } from '../../../verifiers/derivations/index.js';
import type { ProofAids } from '../../model/task.js';
import type { View } from '../../runtime/world/view.js';
import { sourcesOf } from '../derive/sources.js';
import type { Evidence } from '../evidence.js';
import type { JobDraft } from './maker.js';

/** One place in each document that the derivations read, so that its withdrawal reaches the job. */
export function evidenceOf({ rows }: JobDraft, view: View, evidence: Evidence): ProofAids['evidence'] {
  const sources = sourcesOf(view, evidence);
  const read = rows.flatMap(({ facts }) =>
    facts.flatMap(({ derivation }) => (derivation ? segmentsRead(derivation, sources) : [])),
  );
  const places = new Map(
    [...new Set(read)].map((id) => {
      const { document = id, line, text } = view.segmentAt({ id }) ?? {};
      return [document, line && text ? id : document];
    }),
  );
  return [...places.values()].map((source) => ({ source, quotes: [] }));
}
