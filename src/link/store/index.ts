import type { Catalogue } from '../../model/catalogue.js';
import { compareText } from '../../model/collections.js';
import { earliest } from '../../model/dates.js';
import { recordId } from '../../model/extraction.js';
import { type AnyField, type BusinessRecord, isField, isMisdated } from '../../model/records.js';
import { rowNamer } from '../duplicates/rows.js';
import type { LinkInput } from '../input.js';
import { StoredValues, TemporaryDatabase } from './database.js';
import { type DocumentDetails, LinkDocument, type Member, Placed, type StoredRecord } from './members.js';

export interface StoreOptions {
  /** The folder for the database's file. Without one, the database is in memory. */
  folder?: string;
  /** About this much of what comes first stays in memory, so that a small estate is never read back. */
  heldBytes?: number;
}

const HELD_BYTES = 24 * 2 ** 20;
// These are rough sizes in V8's heap.
const [FIELD_BYTES, RECORD_BYTES, DETAILS_BYTES] = [80, 250, 1000];
// A text is compared with many others. Records are mostly read in order, and a small cache lets them be collected young.
const [RECENT_DOCUMENTS, RECENT_RECORDS] = [4000, 250];
const NO_WITNESSES: AnyField['confirmedBy'] = [];

/** An estate's documents and records, in SQLite. The order in which they are given does not matter. */
export class LinkStore {
  readonly database: TemporaryDatabase;
  /** The documents are sorted by path. */
  readonly documents: LinkDocument[] = [];
  /** The records are in the order of their documents. */
  readonly records: readonly Placed[];
  /** Documents and records, each at its `n`. */
  readonly members: Member[] = [];
  readonly #byId = new Map<string, Member>();
  readonly #words = new Map<string, string>();
  readonly #details: StoredValues<DocumentDetails>;
  readonly #fields: StoredValues<StoredRecord>;
  readonly #held: (DocumentDetails | StoredRecord)[] = [];
  #room: number;

  constructor(
    inputs: Iterable<LinkInput>,
    readonly catalogue: Catalogue,
    { folder, heldBytes = HELD_BYTES }: StoreOptions = {},
  ) {
    this.database = new TemporaryDatabase(folder);
    this.#room = heldBytes;
    try {
      this.#details = new StoredValues(this.database, RECENT_DOCUMENTS);
      this.#fields = new StoredValues(this.database, RECENT_RECORDS);
      for (const input of inputs) if (!input.container) this.#addDocument(input);
    } catch (error) {
      this.close();
      throw error;
    }
    this.documents.sort((a, b) => compareText(a.path, b.path) || compareText(a.id, b.id));
    this.records = this.documents.flatMap(({ records }) => records);
  }

  member(id: string): Member | undefined {
    return this.#byId.get(id);
  }

  document(id = ''): LinkDocument | undefined {
    const member = this.#byId.get(id);
    return member instanceof LinkDocument ? member : undefined;
  }

  record(id: string): Placed | undefined {
    const member = this.#byId.get(id);
    return member instanceof Placed ? member : undefined;
  }

  detailsOf({ n }: LinkDocument): DocumentDetails {
    return (this.#held[n] as DocumentDetails | undefined) ?? this.#details.cached(n);
  }

  fieldsOf({ n }: Placed): StoredRecord {
    return (this.#held[n] as StoredRecord | undefined) ?? this.#fields.cached(n);
  }

  close(): void {
    this.database.close();
  }

  #addDocument(input: LinkInput): void {
    const { id, parentId, path, hash, format, messageIds, envelope, fingerprint, extraction } = input;
    const { kind, notBefore } = extraction;
    const [n, date] = [this.members.length, this.#shared(input.date)];
    const document = new LinkDocument(this, n, id, parentId, path, kind, date, envelope !== undefined);
    this.documents.push(document);
    this.#register(document);
    const details: DocumentDetails = {
      hash,
      format,
      messageIds,
      envelope,
      fingerprint,
      notBefore,
      misdated: false,
      filledCells: 0,
    };
    const nameOf = rowNamer();
    for (const record of extraction.records) {
      const { row, part } = this.catalogue.records[record.type] ?? {};
      this.#addRecord(document, record, row && nameOf(record, row));
      if (part) details.begun = earliest([details.begun, record.date?.value]);
      if (row?.filledLater && Reflect.get(record, row.filledLater.field)) details.filledCells++;
      details.misdated ||= isMisdated(record);
      document.isBook ||= row !== undefined;
    }
    document.isBook = document.type?.shared ?? document.isBook;
    this.#keep(this.#details, n, details, DETAILS_BYTES);
  }

  #addRecord(document: LinkDocument, record: BusinessRecord, name: string | undefined): void {
    const [n, id] = [this.members.length, recordId(document.id, document.recordCount++)];
    const date = this.#shared(record.date?.value);
    this.#register(
      new Placed({ n, id, document, typeName: record.type, date, misdated: isMisdated(record) }),
    );
    this.#keep(
      this.#fields,
      n,
      { record: this.#withoutPlaces(record) as BusinessRecord, name },
      RECORD_BYTES,
    );
  }

  #register(member: Member): void {
    this.members.push(member);
    this.#byId.set(member.id, member);
  }

  #keep<Value extends DocumentDetails | StoredRecord>(
    table: StoredValues<Value>,
    n: number,
    value: Value,
    bytes: number,
  ): void {
    this.#room -= bytes;
    if (this.#room > 0) this.#held[n] = value;
    else table.put(n, value);
  }

  /** Copies a record without the positions of its fields, and takes their size off the room left in memory. */
  #withoutPlaces(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.#withoutPlaces(item));
    if (isField(value)) {
      this.#room -= FIELD_BYTES + (value.kind === 'text' ? value.value.length : 0);
      const confirmedBy = value.confirmedBy.length > 0 ? value.confirmedBy : NO_WITNESSES;
      return value.kind === 'date' && (value.stray || value.through)
        ? value
        : { kind: value.kind, value: value.value, confirmedBy };
    }
    const copy: Record<string, unknown> = { ...value };
    for (const name in copy) copy[name] = this.#withoutPlaces(copy[name]);
    return copy;
  }

  /** Interns a string, so that equal dates take memory only once. */
  #shared(word: string | undefined): string | undefined {
    if (word !== undefined && !this.#words.has(word)) this.#words.set(word, word);
    return word && this.#words.get(word);
  }
}
