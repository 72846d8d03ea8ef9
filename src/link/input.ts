import type { IsoDate } from '../model/dates.js';
import type { Extraction } from '../model/extraction.js';
import type { SourceDocument } from '../model/private/document.js';
import { type BusinessRecord, isMisdated, type TextField } from '../model/records.js';
import { type Fingerprint, fingerprintOf } from './duplicates/fingerprint.js';
import { type Envelope, envelopeOf } from './envelope.js';
import type { Placed } from './store/members.js';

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

export function ofType<Type extends BusinessRecord['type']>(
  placed: readonly Placed[],
  ...types: Type[]
): Placed<BusinessRecord & { type: Type }>[] {
  return placed.filter((item): item is Placed<BusinessRecord & { type: Type }> =>
    types.some((type) => type === item.typeName),
  );
}

export const namesOn = (placed: Placed): { role: string; name?: TextField }[] =>
  placed.type?.parties?.(placed.record) ?? [];

export const isRow = ({ type }: Placed): boolean => type?.row !== undefined;
