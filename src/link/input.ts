import type { IsoDate } from '../model/dates.js';
import { type Extraction, recordId } from '../model/extraction.js';
import type { SourceDocument } from '../model/private/document.js';
import {
  type BankLineRecord,
  type BusinessRecord,
  isMisdated,
  type ListRowRecord,
  type PostingRecord,
} from '../model/records.js';
import { type Fingerprint, fingerprintOf } from './duplicates/fingerprint.js';
import { type Envelope, envelopeOf } from './threads.js';

/** What linking needs of a document. It is plain JSON and holds no running text. */
export interface LinkInput {
  id: string;
  parentId?: string;
  path: string;
  hash: string;
  format: string;
  container?: true;
  date?: IsoDate;
  extraction: Extraction;
  messageIds?: { own?: string; earlier: string[] };
  envelope?: Envelope;
  fingerprint: Fingerprint;
}

export function toLinkInput({ id, parentId, document, extraction }: SourceDocument): LinkInput {
  return {
    id,
    parentId,
    path: document.path,
    hash: document.hash,
    format: document.format,
    container: document.container,
    date: extraction.date ?? (extraction.records.some(isMisdated) ? undefined : document.mail?.date),
    extraction: { ...extraction, tables: [], warnings: [] },
    messageIds: document.messageIds,
    envelope: envelopeOf(document),
    fingerprint: fingerprintOf(document),
  };
}

/** A record with its id and the document that holds it. */
export interface Placed<Record extends BusinessRecord = BusinessRecord> {
  id: string;
  record: Record;
  document: LinkInput;
}

export type BookRow = BankLineRecord | PostingRecord | ListRowRecord;

export function placeRecords(inputs: readonly LinkInput[]): Placed[] {
  return inputs.flatMap((document) =>
    document.extraction.records.map((record, position) => ({
      id: recordId(document.id, position),
      record,
      document,
    })),
  );
}

export function ofType<Type extends BusinessRecord['type']>(
  placed: readonly Placed[],
  ...types: Type[]
): Placed<BusinessRecord & { type: Type }>[] {
  return placed.filter((item): item is Placed<BusinessRecord & { type: Type }> =>
    types.some((type) => type === item.record.type),
  );
}

export function isBookRow(record: BusinessRecord): record is BookRow {
  return record.type === 'bank_line' || record.type === 'posting' || record.type === 'list_row';
}

/** Books run through the year and serve every case, so they belong to none. */
export function isBook({ extraction }: LinkInput): boolean {
  return extraction.kind === 'chart_of_accounts' || extraction.records.some(isBookRow);
}
