import { groupBy, unique } from '../model/collections.js';
import type { IsoDate } from '../model/dates.js';
import type { ColumnReading, DocumentKind } from '../model/extraction.js';
import type { DuplicateSet, Link, LinkType, Party, Side } from '../model/linkage.js';
import type { BusinessRecord } from '../model/records.js';
import { distinctRecords } from './distinct-records.js';

export interface EvidenceDocument {
  id: string;
  path: string;
  format: string;
  parent?: string;
  kind: DocumentKind;
  /** When all of it that this half holds was known. */
  knownAt?: IsoDate;
  columns: { table: number; columns: ColumnReading[] }[];
  case?: string;
}

export interface EvidenceRecord<R extends BusinessRecord = BusinessRecord> {
  id: string;
  document: string;
  /** The id by which the tools name it, if it is a row or an entry of its own. */
  row?: string;
  knownAt?: IsoDate;
  case?: string;
  /** How a paper spells its date. */
  printedDate?: string;
  record: R;
}

export interface EvidenceData {
  documents: EvidenceDocument[];
  records: EvidenceRecord[];
  parties: Party[];
  links: Link[];
  duplicates: DuplicateSet[];
  threads: string[][];
  cases: { id: string; side: Side }[];
}

/** Which of the records under a key are wanted, by the day on which they became known. */
export interface Search {
  since?: IsoDate;
  before?: IsoDate;
  /** Only so many for each key, the latest. */
  latest?: number;
}

export type RecordOf<T extends BusinessRecord['type']> = EvidenceRecord<BusinessRecord & { type: T }>;

/** The row that holds a record, or else its document. */
export function sourceOf({ row, document }: EvidenceRecord): string {
  return row ?? document;
}

export type Mention = { party: Party; role: string };

/** What was read and linked in one half, in pseudonymised form. Miners see it; agents never do. */
export class Evidence {
  readonly documents: readonly EvidenceDocument[];
  /** Message documents, oldest first. */
  readonly threads: readonly string[][];
  readonly #distinct: readonly EvidenceRecord[];
  readonly #data: EvidenceData;
  readonly #documents: ReadonlyMap<string, EvidenceDocument>;
  readonly #records: ReadonlyMap<string, EvidenceRecord>;
  readonly #recordsIn: ReadonlyMap<string, EvidenceRecord[]>;
  readonly #linksFrom: ReadonlyMap<string, Link[]>;
  readonly #linksTo: ReadonlyMap<string, Link[]>;
  readonly #counterparties: ReadonlyMap<string, Mention | undefined>;
  readonly #copies = new Map<string, string[]>();
  readonly #byType: ReadonlyMap<string, EvidenceRecord[]>;
  readonly #cases: ReadonlyMap<string, EvidenceData['cases'][number]>;

  /** `distinct` is for a part of a half, which cannot tell by itself which of its records repeat others. */
  constructor(data: EvidenceData, distinct?: readonly EvidenceRecord[]) {
    this.#data = data;
    this.documents = data.documents;
    this.threads = data.threads;
    this.#documents = new Map(data.documents.map((document) => [document.id, document]));
    this.#records = new Map(data.records.map((record) => [record.id, record]));
    this.#recordsIn = indexBy(data.records, (record) => record.document);
    this.#linksFrom = indexBy(data.links, (link) => link.from);
    this.#linksTo = indexBy(data.links, (link) => link.to);
    this.#counterparties = counterpartiesOf(data.parties);
    for (const { documents } of data.duplicates) {
      const all = [...new Set(documents.flatMap((id) => [...this.copiesOf(id)]))];
      for (const id of all) this.#copies.set(id, all);
    }
    this.#cases = new Map(data.cases.map((found) => [found.id, found]));
    this.#distinct = distinct ?? distinctRecords(data.records, (document) => this.copiesOf(document));
    this.#byType = groupBy(this.#distinct, ({ record }) => record.type);
  }

  document(id: string): EvidenceDocument | undefined {
    return this.#documents.get(id);
  }

  record(id: string): EvidenceRecord | undefined {
    return this.#records.get(id);
  }

  recordsIn(document: string): readonly EvidenceRecord[] {
    return this.#recordsIn.get(document) ?? [];
  }

  /** The types of a document's records, without reading them. */
  typesIn(document: string): BusinessRecord['type'][] {
    return unique((this.#recordsIn.get(document) ?? []).map(({ record }) => record.type));
  }

  /** Whether any of a document's records is a row or an entry of its own, without reading them. */
  listsRecords(document: string): boolean {
    return (this.#recordsIn.get(document) ?? []).some(({ row }) => row);
  }

  /** The records of these types, each once: what a document's copies and other versions repeat is left out. */
  records<T extends BusinessRecord['type']>(...types: T[]): RecordOf<T>[] {
    const found = types.length === 1 ? (this.#byType.get(types[0] as T) ?? []) : this.#distinct;
    return found.filter(({ record }) => types.includes(record.type as T)) as RecordOf<T>[];
  }

  /** All that it holds, but for the values of the records. */
  *outline(): Iterable<unknown> {
    const { records, ...lists } = this.#data;
    for (const { record, printedDate: _, ...place } of records) yield [place, record.type];
    for (const { id } of this.#distinct) yield id;
    for (const list of Object.values(lists)) yield* list;
  }

  linksFrom(record: string, type: LinkType): Link[] {
    return (this.#linksFrom.get(record) ?? []).filter((link) => link.type === type);
  }

  linksTo(record: string, type: LinkType): Link[] {
    return (this.#linksTo.get(record) ?? []).filter((link) => link.type === type);
  }

  /** The document and all that say the same thing. The first stands for the rest. */
  copiesOf(document: string): readonly string[] {
    return this.#copies.get(document) ?? [document];
  }

  /** The one party of a record that is not the company itself, with its role there. */
  counterparty(record: string): Mention | undefined {
    return this.#counterparties.get(record);
  }

  sideOf(member: { case?: string }): Side | undefined {
    return this.#cases.get(member.case ?? '')?.side;
  }

  /** It looks in the whole half, whereas `documents` may list only a part's. */
  documentsOfKind(kind: DocumentKind): readonly EvidenceDocument[] {
    return this.documents.filter((document) => document.kind === kind);
  }

  // The rest concern what lies outside a part of a large half, and find nothing in a half that is held whole.

  /** The records outside with any of these keys, which their type's `keys` gives. They come oldest first for each key. */
  elsewhere<T extends BusinessRecord['type']>(
    _types: readonly T[],
    _keys: readonly string[],
    _search?: Search,
  ): RecordOf<T>[] {
    return [];
  }

  /** The parties with work outside that had this role before a day. */
  partiesElsewhere(_role: string, _before: IsoDate): Party[] {
    return [];
  }

  /** Up to so many documents of each kind, evenly spread over the half, on which to test a habit of all of it. */
  sampleOfDocuments(_most: number): EvidenceDocument[] | undefined {
    return undefined;
  }

  /** The rows of a long book from before the period that the desk shows of it, read one at a time. */
  rowsBefore(_document: string): Iterable<EvidenceRecord> {
    return [];
  }

  /** The documents with tables that the training half may have, and that the part lacks or has only some rows of. */
  trainedElsewhere(): Iterable<EvidenceDocument> {
    return [];
  }

  /** For a row outside the part, the rows of its book that are in the same case. `recordsIn` does not give them. */
  rowsBeside(_row: EvidenceRecord): readonly EvidenceRecord[] | undefined {
    return undefined;
  }
}

/** Each list is copied, since an array that was pushed to keeps spare room, which is most of a short one's memory. */
function indexBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = groupBy(items, keyOf);
  for (const [key, group] of groups) if (group.length > 1) groups.set(key, group.slice());
  return groups;
}

/** By record. A record that names several has none. */
function counterpartiesOf(parties: readonly Party[]): Map<string, Mention | undefined> {
  const found = new Map<string, Mention | undefined>();
  for (const party of parties.filter(({ own }) => !own)) {
    for (const { record, role } of party.mentions)
      found.set(record, found.has(record) ? undefined : { party, role });
  }
  return found;
}
