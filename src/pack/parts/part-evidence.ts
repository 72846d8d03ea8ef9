import { obtained } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import type { DocumentKind } from '../../model/extraction.js';
import type { Link, LinkType, Party, Side } from '../../model/linkage.js';
import type { BusinessRecord } from '../../model/records.js';
import type { TimeWindow } from '../../model/task.js';
import {
  Evidence,
  type EvidenceDocument,
  type EvidenceRecord,
  type Mention,
  type RecordOf,
  type Search,
} from '../../tasks/evidence.js';
import type { HeldRows } from './held-rows.js';

const RECORDS = 'SELECT data FROM record_index JOIN records USING (position)';
const DOCUMENTS = 'SELECT data FROM document_index JOIN documents USING (position)';
const LINKS = 'SELECT data FROM link_index JOIN links USING (position)';

// A book without a case is on the side of its last row that has one, as in `subjectOf`.
const SIDE_OF_LAST_ROW = `SELECT last.side FROM record_index CROSS JOIN case_index AS last ON last.id = record_index.case_id
  WHERE document = document_index.id AND row NOT NULL AND last.side IN ('train', 'heldout')
  ORDER BY day DESC, position DESC LIMIT 1`;

const TRAINED_ELSEWHERE = `${DOCUMENTS} LEFT JOIN case_index ON case_index.id = case_id
  WHERE tables NOT NULL AND side IS NOT 'heldout' AND (position NOT IN held_documents OR (
    document_index.id IN (SELECT value FROM json_each(?)) AND coalesce(side, (${SIDE_OF_LAST_ROW})) IS NOT 'heldout'))`;

/**
 * The evidence of a part whose tasks show the whole half. Its lists are the part's. Whatever is asked for by id or by
 * key is found in all of the half, so that an item's rivals and echoes do not depend on how the half was divided.
 */
export class PartEvidence extends Evidence {
  readonly #held: HeldRows;
  readonly #window?: TimeWindow;
  /** Records from outside that were asked for by id. Families compare records by identity, so each is read once. */
  readonly #fetched = new Map<string, EvidenceRecord>();
  readonly #kinds = new Map<string, EvidenceDocument[]>();

  constructor(held: HeldRows, window?: TimeWindow) {
    const data = held.load('with outside');
    const repeated = new Set(
      held.column<string>('SELECT id FROM held JOIN record_index USING (position) WHERE NOT is_distinct'),
    );
    super(
      data,
      data.records.filter(({ id }) => !repeated.has(id)),
    );
    this.#held = held;
    this.#window = window;
  }

  override document(id: string): EvidenceDocument | undefined {
    return super.document(id) ?? this.#held.parsed<EvidenceDocument>(`${DOCUMENTS} WHERE id = ?`, id)[0];
  }

  override documentsOfKind(kind: DocumentKind): readonly EvidenceDocument[] {
    return obtained(this.#kinds, kind, () =>
      this.#held.parsed(`${DOCUMENTS} WHERE kind = ? ORDER BY position`, kind),
    );
  }

  override sampleOfDocuments(most: number): EvidenceDocument[] {
    const sql = `SELECT data FROM (
      SELECT position, row_number() OVER (PARTITION BY kind ORDER BY id) AS rank FROM document_index
    ) JOIN documents USING (position) WHERE rank <= ? ORDER BY position`;
    return this.#held.parsed<EvidenceDocument>(sql, most).map((found) => super.document(found.id) ?? found);
  }

  override record(id: string): EvidenceRecord | undefined {
    const known = this.#known(id);
    if (known) return known;
    const [found] = this.#held.parsed<EvidenceRecord>(`${RECORDS} WHERE id = ?`, id);
    if (found) this.#fetched.set(id, found);
    return found;
  }

  /** Of a book, only the part's rows, unless the part lists no records at all. */
  override recordsIn(document: string): readonly EvidenceRecord[] {
    if (this.#held.hasRecords && super.document(document)) return super.recordsIn(document);
    const window = this.#window ?? {};
    const { from = '', until = '~' } = window.books?.includes(document) ? window : {};
    const sql = `${RECORDS} WHERE document = ? AND coalesce(day >= ? AND day < ?, 1) ORDER BY position`;
    return this.#held
      .parsed<EvidenceRecord>(sql, document, from, until)
      .map((record) => this.#known(record.id) ?? record);
  }

  override typesIn(document: string): BusinessRecord['type'][] {
    return this.#held.column('SELECT DISTINCT type FROM record_index WHERE document = ?', document);
  }

  override listsRecords(document: string): boolean {
    return (
      this.#held.column('SELECT 1 FROM record_index WHERE document = ? AND +row NOT NULL LIMIT 1', document)
        .length > 0
    );
  }

  override rowsBeside(row: EvidenceRecord): readonly EvidenceRecord[] | undefined {
    if (super.record(row.id)) return undefined;
    const sql = `${RECORDS} WHERE case_id = ? AND +document = ? ORDER BY position`;
    return this.#held.parsed<EvidenceRecord>(sql, row.case, row.document).map((other) => {
      const same = other.id === row.id ? row : (this.#known(other.id) ?? other);
      if (this.#fetched.has(row.id)) this.#fetched.set(same.id, same);
      return same;
    });
  }

  override elsewhere<T extends BusinessRecord['type']>(
    types: readonly T[],
    keys: readonly string[],
    { since = '', before = '~', latest = -1 }: Search = {},
  ): RecordOf<T>[] {
    const sql = `SELECT data FROM key_index AS filed CROSS JOIN record_index USING (position) CROSS JOIN records USING (position)
      WHERE key = ? AND filed.day >= ? AND filed.day < ? AND filed.position NOT IN held AND is_distinct
      ORDER BY filed.day DESC, filed.position DESC LIMIT ?`;
    const found = types.flatMap((type) =>
      keys.flatMap((key) =>
        this.#held.parsed<RecordOf<T>>(sql, `${type} ${key}`, since, before, latest).reverse(),
      ),
    );
    return [...new Map(found.map((record) => [record.id, record])).values()];
  }

  override partiesElsewhere(role: string, before: IsoDate): Party[] {
    const sql = `SELECT DISTINCT party.position FROM party_index AS party
      CROSS JOIN mention_index AS mention ON mention.party = party.position AND is_first = 1
      CROSS JOIN record_index AS record ON record.position = mention.record WHERE mention.role = ? AND day < ?`;
    const parties = this.#held
      .column<number>(sql, role, before)
      .map((position) => this.#held.party(position));
    return parties.filter(({ isPartial }) => isPartial);
  }

  override linksFrom(record: string, type: LinkType): Link[] {
    return super.record(record) ? super.linksFrom(record, type) : this.#links('source', record, type);
  }

  override linksTo(record: string, type: LinkType): Link[] {
    return super.record(record) ? super.linksTo(record, type) : this.#links('target', record, type);
  }

  override copiesOf(document: string): readonly string[] {
    if (super.document(document)) return super.copiesOf(document);
    const sql = 'SELECT copies FROM document_index WHERE id = ? AND copies NOT NULL';
    return this.#held.parsed<string[]>(sql, document)[0] ?? [document];
  }

  override counterparty(record: string): Mention | undefined {
    if (super.record(record)) return super.counterparty(record);
    const sql = 'SELECT json_array(party, role) FROM record_index WHERE id = ? AND party NOT NULL';
    const [found] = this.#held.parsed<[number, string]>(sql, record);
    return found && { party: this.#held.party(found[0]), role: found[1] };
  }

  override sideOf(member: { case?: string }): Side | undefined {
    return (
      super.sideOf(member) ??
      this.#held.column<Side>('SELECT side FROM case_index WHERE id = ?', member.case)[0]
    );
  }

  override trainedElsewhere(): Iterable<EvidenceDocument> {
    return this.#held.streamed(TRAINED_ELSEWHERE, JSON.stringify(this.#window?.books ?? []));
  }

  #known(id: string): EvidenceRecord | undefined {
    return super.record(id) ?? this.#fetched.get(id);
  }

  #links(end: 'source' | 'target', record: string, type: LinkType): Link[] {
    const links = this.#held.parsed<Link>(`${LINKS} WHERE ${end} = ? ORDER BY position`, record);
    return links.filter((link) => link.type === type);
  }
}

/**
 * The evidence of a part whose tasks show one period. Of the rest of the half it knows only what books bring forward,
 * and which tables a model may have been trained on.
 */
export class PeriodEvidence extends Evidence {
  constructor(
    private readonly held: HeldRows,
    private readonly window: TimeWindow,
  ) {
    super(held.load('alone'));
  }

  override trainedElsewhere(): Iterable<EvidenceDocument> {
    return this.held.streamed(TRAINED_ELSEWHERE, JSON.stringify(this.window.books ?? []));
  }

  override *rowsBefore(document: string): Iterable<EvidenceRecord> {
    const { from, books } = this.window;
    if (!from || !books?.includes(document)) return;
    yield* this.held.streamed<EvidenceRecord>(`${RECORDS} WHERE document = ? AND day < ?`, document, from);
  }
}
