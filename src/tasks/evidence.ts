import { groupBy } from '../model/collections.js';
import type { IsoDate } from '../model/dates.js';
import type { ColumnReading, DocumentKind } from '../model/extraction.js';
import type { DuplicateSet, Link, LinkType, Party, Side } from '../model/linkage.js';
import { type BusinessRecord, isTrade, type PostingRecord, type TradeRecord } from '../model/records.js';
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

export type RecordOf<T extends BusinessRecord['type']> = EvidenceRecord<Extract<BusinessRecord, { type: T }>>;
export type Paper = EvidenceRecord<TradeRecord>;
export type Posting = EvidenceRecord<PostingRecord>;

export const isPaper = (found: EvidenceRecord): found is Paper => isTrade(found.record);
export const isPosting = (found: EvidenceRecord): found is Posting => found.record.type === 'posting';

/** The row that holds a record, or else its document. */
export function sourceOf({ row, document }: EvidenceRecord): string {
  return row ?? document;
}

type Mention = { party: Party; role: Party['mentions'][number]['role'] };

/** What was read and linked in one half, in pseudonymised form. Miners see it; agents never do. */
export class Evidence {
  readonly documents: readonly EvidenceDocument[];
  /** Message documents, oldest first. */
  readonly threads: readonly string[][];
  readonly #documents: ReadonlyMap<string, EvidenceDocument>;
  readonly #records: ReadonlyMap<string, EvidenceRecord>;
  readonly #recordsIn: ReadonlyMap<string, EvidenceRecord[]>;
  readonly #entries: ReadonlyMap<string, Posting[]>;
  readonly #linksFrom: ReadonlyMap<string, Link[]>;
  readonly #linksTo: ReadonlyMap<string, Link[]>;
  readonly #counterparties: ReadonlyMap<string, Mention | undefined>;
  readonly #copies = new Map<string, string[]>();
  readonly #distinct: readonly EvidenceRecord[];
  readonly #byType: ReadonlyMap<string, EvidenceRecord[]>;
  readonly #names = new Map<Party, string[]>();
  readonly #sides: ReadonlyMap<string, Side>;

  constructor(data: EvidenceData) {
    this.documents = data.documents;
    this.threads = data.threads;
    this.#documents = new Map(data.documents.map((document) => [document.id, document]));
    this.#records = new Map(data.records.map((record) => [record.id, record]));
    this.#recordsIn = indexBy(data.records, (record) => record.document);
    this.#entries = indexBy(data.records.filter(isPosting), entryKey);
    this.#linksFrom = indexBy(data.links, (link) => link.from);
    this.#linksTo = indexBy(data.links, (link) => link.to);
    this.#counterparties = counterpartiesOf(data.parties);
    for (const { documents } of data.duplicates) {
      const all = [...new Set(documents.flatMap((id) => [...this.copiesOf(id)]))];
      for (const id of all) this.#copies.set(id, all);
    }
    this.#sides = new Map(data.cases.map(({ id, side }) => [id, side]));
    this.#distinct = distinctRecords(data.records, (document) => this.copiesOf(document));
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

  /** Each once: what a document's copies and other versions repeat is left out. */
  records<T extends BusinessRecord['type']>(type: T): RecordOf<T>[] {
    return [...(this.#byType.get(type) ?? [])] as RecordOf<T>[];
  }

  /** Without those that only declare tax, which nobody logs or pays. */
  papers(): Paper[] {
    return this.#distinct.filter(isPaper).filter(({ record }) => !record.taxOnly);
  }

  /** All the lines of a posting's journal entry. */
  entryOf(posting: Posting): readonly Posting[] {
    return this.#entries.get(entryKey(posting)) ?? [];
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

  /** The ways in which a party's own papers and the ledger spell its name. */
  namesOf(party: Party): string[] {
    const names = this.#names.get(party) ?? this.#spellingsOf(party);
    this.#names.set(party, names);
    return [...names];
  }

  sideOf(member: { case?: string }): Side | undefined {
    return this.#sides.get(member.case ?? '');
  }

  #spellingsOf(party: Party): string[] {
    const names = party.mentions.map(({ record: id, role }) => {
      const record = this.record(id)?.record;
      if (!record) return undefined;
      if (isTrade(record)) return role === 'party' ? undefined : record[role]?.value;
      return record.type === 'posting' || record.type === 'list_row' ? record.party?.value : undefined;
    });
    return [...new Set(names.filter((name) => name !== undefined))];
  }
}

/** A list that has grown keeps room for more, which is most of an index of short lists. */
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

function entryKey({ document, record }: Posting): string {
  return `${document}/${record.entry}`;
}
