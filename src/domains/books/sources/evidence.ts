import { groupBy, unique } from '../../../model/collections.js';
import type { Party } from '../../../model/linkage.js';
import type { Evidence, EvidenceRecord } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import { isTrade, nameAs, type PostingRecord, TRADE_TYPES, type TradeRecord } from '../records.js';

export type Paper = EvidenceRecord<TradeRecord>;
export type Posting = EvidenceRecord<PostingRecord>;

export const isPaper = (found: EvidenceRecord): found is Paper => isTrade(found.record);
export const isPosting = (found: EvidenceRecord): found is Posting => found.record.type === 'posting';

/** Each once, and without those that only declare tax, which nobody logs or pays. */
export function papersIn(evidence: Evidence): Paper[] {
  return evidence
    .records(...TRADE_TYPES)
    .filter(isPaper)
    .filter(({ record }) => !record.taxOnly);
}

/** All the lines of a posting's journal entry. */
export function entryOf(evidence: Evidence, line: Posting): readonly Posting[] {
  const { document, record } = line;
  const outside = evidence.rowsBeside(line)?.filter(isPosting);
  if (outside) return outside.filter((posting) => posting.record.entry === record.entry);
  const entries = shared(evidence, `entries of ${document}`, () =>
    groupBy(evidence.recordsIn(document).filter(isPosting), (posting) => posting.record.entry),
  );
  return entries.get(record.entry) ?? [];
}

/** The ways in which a party's own papers and the ledger spell its name. */
export function namesOf(evidence: Evidence, party: Party): string[] {
  const nameIn = ({ record: id, role }: Party['mentions'][number]): string | undefined => {
    const record = evidence.record(id)?.record;
    if (record && isTrade(record)) return nameAs(role, record)?.value;
    return record?.type === 'bank_line' ? undefined : record?.party?.value;
  };
  return [
    ...shared(evidence, `names of ${party.id}`, () =>
      unique(party.mentions.flatMap((mention) => nameIn(mention) ?? [])),
    ),
  ];
}
