import type Database from 'better-sqlite3';
import { obtained } from '../../model/collections.js';
import { compactor } from '../../model/compact.js';
import type { Link, Party } from '../../model/linkage.js';
import type { EvidenceData } from '../../tasks/evidence.js';

const HELD_DOCUMENTS = 'held_documents JOIN document_index USING (position)';
const HELD_IDS = `SELECT id FROM held JOIN record_index USING (position) UNION ALL SELECT id FROM ${HELD_DOCUMENTS}`;

const MENTIONS = `SELECT json_object('record', id, 'role', mention.role)
  FROM mention_index AS mention CROSS JOIN record_index ON position = record WHERE mention.rowid IN (
    SELECT mention FROM held_mentions WHERE party = @party
    UNION SELECT rowid FROM mention_index WHERE party = @party AND is_first = 1 AND @withOutside
  ) ORDER BY mention.rowid`;

/** The rows of an indexed half that one part holds. A connection has one such choice at a time. */
export class HeldRows {
  readonly #statements = new Map<string, Database.Statement>();
  readonly #parties = new Map<number, Party>();
  #withOutside = false;
  hasRecords = false;

  /** `ownsParty` says whether the part has all of the work of the party at a position. */
  constructor(
    private readonly database: Database.Database,
    private readonly ownsParty: (position: number) => boolean = () => false,
  ) {
    database.exec(`
      DROP TABLE IF EXISTS temp.held; CREATE TEMP TABLE held (position INTEGER PRIMARY KEY);
      DROP TABLE IF EXISTS temp.held_documents; CREATE TEMP TABLE held_documents (position INTEGER PRIMARY KEY);
      DROP TABLE IF EXISTS temp.held_mentions`);
  }

  /** `where` is an SQL condition on `record_index` here, and on `document_index` in `holdDocuments`. */
  holdRecords(where: string, ...values: unknown[]): void {
    this.hasRecords = true;
    this.#prepared(`INSERT OR IGNORE INTO held SELECT position FROM record_index WHERE ${where}`).run(values);
  }

  holdDocuments(where: string, ...values: unknown[]): void {
    const sql = `INSERT OR IGNORE INTO held_documents SELECT position FROM document_index WHERE ${where}`;
    this.#prepared(sql).run(values);
  }

  /** The cases that a query names, whole, and the books and charts, which belong to no case. */
  holdCases(query: string, ...values: unknown[]): void {
    const where = `case_id IS NULL OR case_id IN (${query})`;
    this.holdRecords(where, ...values);
    this.holdDocuments(where, ...values);
    // Tables that stand side by side have two records in a row, and a family must see that they do.
    this.holdRecords(`case_id IN (SELECT other.case_id FROM held CROSS JOIN record_index AS own USING (position)
      CROSS JOIN record_index AS other ON other.row = own.row AND other.position != own.position)`);
  }

  /** `with outside` keeps the links, copies and mentions that name rows outside the part. `alone` leaves them out. */
  load(reach: 'with outside' | 'alone'): EvidenceData {
    this.#withOutside = reach === 'with outside';
    this.database.exec(`CREATE TEMP TABLE held_mentions AS
      SELECT party, mention_index.rowid AS mention FROM held CROSS JOIN mention_index ON record = position;
      CREATE INDEX temp.held_mention_by_party ON held_mentions (party)`);
    const compact = compactor();
    const rows = <Row>(table: string, positions: string): Row[] => {
      const sql = `SELECT data FROM ${table} WHERE position IN (${positions}) ORDER BY position`;
      return Array.from(this.#prepared(sql).pluck().iterate(), (data) => compact(JSON.parse(String(data))));
    };
    const ids = this.#withOutside ? undefined : new Set(this.column<string>(HELD_IDS));
    const has = (id: string): boolean => ids?.has(id) ?? true;
    const ends = `SELECT position FROM link_index WHERE source IN (${HELD_IDS})
      UNION SELECT position FROM link_index WHERE target IN (${HELD_IDS})`;
    return {
      documents: rows('documents', 'SELECT position FROM held_documents'),
      records: rows('records', 'SELECT position FROM held'),
      parties: this.column<number>('SELECT DISTINCT party FROM held_mentions ORDER BY party').map(
        (position) => compact(this.party(position)),
      ),
      links: rows<Link>('links', ends)
        .filter(({ from, to }) => has(from) && has(to))
        .map((link) => (link.shownBy.every(has) ? link : { ...link, shownBy: link.shownBy.filter(has) })),
      duplicates: this.parsed<string[]>(`SELECT DISTINCT copies FROM ${HELD_DOCUMENTS} WHERE copies NOT NULL`)
        .map((copies) => ({ relation: 'twin' as const, documents: copies.filter(has) }))
        .filter(({ documents }) => documents.length > 1),
      threads: rows<string[]>('threads', `SELECT thread FROM ${HELD_DOCUMENTS}`).map((thread) =>
        thread.filter(has),
      ),
      cases: compact(
        this.parsed(`SELECT json_object('id', id, 'side', side) FROM case_index WHERE id IN (
          SELECT case_id FROM held JOIN record_index USING (position) UNION SELECT case_id FROM ${HELD_DOCUMENTS})`),
      ),
    };
  }

  /** With the mentions that the part holds, and one for each other spelling of its name. */
  party(position: number): Party {
    const known = this.#parties.get(position);
    if (known) return known;
    const sql = 'SELECT json_array(id, trained) FROM party_index WHERE position = ?';
    const [[id, trained] = ['', 0]] = this.parsed<[string, number]>(sql, position);
    const party: Party = {
      id,
      own: false,
      mentions: this.parsed(MENTIONS, { party: position, withOutside: Number(this.#withOutside) }),
      trained: trained === 1,
      isPartial: this.#withOutside && !this.ownsParty(position),
    };
    this.#parties.set(position, party);
    return party;
  }

  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#prepared(sql)
      .pluck()
      .all(...values) as Value[];
  }

  parsed<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.column<string>(sql, ...values).map((data) => JSON.parse(data));
  }

  *streamed<Value>(sql: string, ...values: unknown[]): Iterable<Value> {
    for (const data of this.#prepared(sql)
      .pluck()
      .iterate(...values))
      yield JSON.parse(String(data));
  }

  #prepared(sql: string): Database.Statement {
    return obtained(this.#statements, sql, () => this.database.prepare(sql));
  }
}
