import type { DocumentType, RecordType } from '../../model/catalogue.js';
import type { IsoDate } from '../../model/dates.js';
import type { DocumentKind } from '../../model/extraction.js';
import type { BusinessRecord } from '../../model/records.js';
import type { LinkInput } from '../input.js';
import type { LinkStore } from './index.js';

// Linking holds one of these small objects for each document and each record. Their getters read the rest from the store.

/** What is stored of a document, besides its records. */
export interface DocumentDetails
  extends Pick<LinkInput, 'hash' | 'format' | 'messageIds' | 'envelope' | 'fingerprint'> {
  notBefore?: IsoDate;
  /** The day of its first part, for a thread or a ticket. */
  begun?: IsoDate;
  misdated: boolean;
  /** How many of its rows have the field that people fill in later. */
  filledCells: number;
}

export interface StoredRecord {
  record: BusinessRecord;
  /** Only rows have a name. It follows from what the row says, so it stays the same when the book is saved again with more rows. */
  name?: string;
}

export class LinkDocument {
  recordCount = 0;
  /** A book, such as a ledger or a log, runs through the year and serves every case, so it belongs to none. */
  isBook = false;

  constructor(
    readonly store: LinkStore,
    /** Its number in the store. Its records have the next ones. */
    readonly n: number,
    readonly id: string,
    readonly parentId: string | undefined,
    readonly path: string,
    readonly kind: DocumentKind,
    readonly date: IsoDate | undefined,
    readonly isMessage: boolean,
  ) {}

  get type(): DocumentType | undefined {
    return this.store.catalogue.kinds[this.kind];
  }

  get details(): DocumentDetails {
    return this.store.detailsOf(this);
  }

  get records(): Placed[] {
    return this.store.members.slice(this.n + 1, this.n + 1 + this.recordCount) as Placed[];
  }
}

type Place<Record extends BusinessRecord> = Pick<
  Placed<Record>,
  'n' | 'id' | 'document' | 'typeName' | 'date' | 'misdated'
>;

/** A record with its id, its type and the document that holds it. */
export class Placed<Record extends BusinessRecord = BusinessRecord> {
  readonly n: number;
  readonly id: string;
  readonly document: LinkDocument;
  readonly typeName: Record['type'];
  readonly date: IsoDate | undefined;
  readonly misdated: boolean;

  constructor({ n, id, document, typeName, date, misdated }: Place<Record>) {
    this.n = n;
    this.id = id;
    this.document = document;
    this.typeName = typeName;
    this.date = date;
    this.misdated = misdated;
  }

  get type(): RecordType | undefined {
    return this.document.store.catalogue.records[this.typeName];
  }

  /** The record's fields, without their positions. Hold on to the `Placed` and not to this, or all records end up in memory. */
  get record(): Record {
    return this.document.store.fieldsOf(this).record as Record;
  }

  get rowName(): string | undefined {
    return this.document.store.fieldsOf(this).name;
  }
}

export type Member = LinkDocument | Placed;
