import type { Evidence } from '../../../tasks/evidence.js';
import type { Item } from '../../../tasks/items/index.js';
import type { Paper } from '../sources/evidence.js';

/** The item for a paper, or for a copy of it, that lies in the inbox. */
export function inInbox(paper: Paper, evidence: Evidence, id = paper.document): Item {
  return {
    id,
    facts: { document: id },
    currency: paper.record.total?.value.currency,
    inInbox: true,
    subjects: [id],
    case: id === paper.document ? paper.case : evidence.document(id)?.case,
    party: evidence.counterparty(paper.id)?.party,
  };
}

/** How a brief points at a document. */
export const titleOf = (id: string | undefined, evidence: Evidence): string =>
  `"${evidence.document(id ?? '')?.path}" (${id})`;
