import type { Catalogue, RecordType } from '../model/catalogue.js';
import type { IsoDate } from '../model/dates.js';
import { type Extraction, recordId } from '../model/extraction.js';
import type { SourceDocument } from '../model/private/document.js';
import { type BusinessRecord, isMisdated, type TextField } from '../model/records.js';
import { type Fingerprint, fingerprintOf } from './duplicates/fingerprint.js';
import { type Envelope, envelopeOf } from './envelope.js';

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

/** A record with its id, its type and the document that holds it. */
export interface Placed<Record extends BusinessRecord = BusinessRecord> {
  id: string;
  record: Record;
  type?: RecordType;
  document: LinkInput;
}

export function placeRecords(inputs: readonly LinkInput[], { records }: Catalogue): Placed[] {
  return inputs.flatMap((document) =>
    document.extraction.records.map((record, position) => ({
      id: recordId(document.id, position),
      record,
      type: records[record.type],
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

export const namesOn = ({ record, type }: Placed): { role: string; name?: TextField }[] =>
  type?.parties?.(record) ?? [];

export const isRow = ({ type }: Placed): boolean => type?.row !== undefined;

/** A book, such as a ledger or a log, runs through the year and serves every case, so it belongs to none. */
export function isBook({ extraction }: LinkInput, { kinds, records }: Catalogue): boolean {
  return kinds[extraction.kind]?.shared ?? extraction.records.some(({ type }) => records[type]?.row);
}
