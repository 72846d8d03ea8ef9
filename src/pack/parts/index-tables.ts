import Database from 'better-sqlite3';
import { DOMAINS } from '../../domains/index.js';
import { unique } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import { distinctRecords } from '../../tasks/distinct-records.js';
import type { EvidenceData, EvidenceRecord } from '../../tasks/evidence.js';

// `position` is a row's place in the evidence's own table. `owner` is whose work it is: a party, a series or a case.
// A case's `weight` is its number of records and documents.
const TABLES = `
CREATE TEMP TABLE document_index (position INTEGER PRIMARY KEY, id TEXT UNIQUE, case_id TEXT, kind TEXT, day TEXT,
  format TEXT, first TEXT, last TEXT, segments INTEGER, tables TEXT, copies TEXT, thread INTEGER, owner TEXT);
CREATE TEMP TABLE record_index (position INTEGER PRIMARY KEY, id TEXT, document TEXT, case_id TEXT, row TEXT, type TEXT,
  day TEXT, series TEXT, side TEXT, is_distinct INTEGER DEFAULT 1, party INTEGER, role TEXT, owner TEXT);
CREATE TEMP TABLE key_index (key TEXT, day TEXT, position INTEGER);
CREATE TEMP TABLE link_index AS SELECT position, data ->> 'from' AS source, data ->> 'to' AS target FROM links;
CREATE TEMP TABLE case_index (id TEXT PRIMARY KEY, side TEXT, last TEXT, weight INTEGER) WITHOUT ROWID;
CREATE TEMP TABLE party_index (position INTEGER PRIMARY KEY, id TEXT, trained INTEGER);
CREATE TEMP TABLE mention_index (party INTEGER, record INTEGER, role TEXT, spelling TEXT, is_first INTEGER)`;

const INDEXES = `
CREATE UNIQUE INDEX temp.record_by_id ON record_index (id);
CREATE INDEX temp.record_by_document ON record_index (document, day);
CREATE INDEX temp.record_by_case ON record_index (case_id);
CREATE INDEX temp.record_by_row ON record_index (row);
CREATE INDEX temp.record_by_day ON record_index (day);
CREATE INDEX temp.document_by_case ON document_index (case_id);
CREATE INDEX temp.document_by_kind ON document_index (kind);
CREATE INDEX temp.document_by_day ON document_index (day);
CREATE INDEX temp.key_by_day ON key_index (key, day, position);
CREATE INDEX temp.link_by_source ON link_index (source);
CREATE INDEX temp.link_by_target ON link_index (target)`;

const CASES = `
INSERT INTO case_index (id, side) SELECT data ->> 'id', data ->> 'side' FROM cases;
UPDATE case_index SET last = found.last, weight = found.weight FROM (
  SELECT case_id, max(day) AS last, count(*) AS weight
  FROM (SELECT case_id, day FROM record_index UNION ALL SELECT case_id, day FROM document_index) GROUP BY case_id
) AS found WHERE id = case_id`;

// The first mention with each spelling lets any part tell a party's names without holding all of its records.
const PARTIES = `
INSERT INTO party_index (position, id) SELECT position, data ->> 'id' FROM parties WHERE NOT data ->> 'own';
INSERT INTO mention_index (party, record, role, spelling)
  SELECT party.position, record.position, mention.value ->> 'role', record.type || ' ' || coalesce(
    records.data ->> ('$.record."' || (mention.value ->> 'role') || '".value'), records.data ->> '$.record.party.value', '')
  FROM party_index AS party CROSS JOIN parties USING (position) CROSS JOIN json_each(parties.data, '$.mentions') AS mention
  CROSS JOIN record_index AS record ON record.id = mention.value ->> 'record'
  CROSS JOIN records ON records.position = record.position;
UPDATE mention_index SET is_first = 1 WHERE rowid IN (SELECT min(rowid) FROM mention_index GROUP BY party, role, spelling);
CREATE INDEX temp.mention_by_record ON mention_index (record);
CREATE INDEX temp.mention_by_party ON mention_index (party, is_first);
UPDATE record_index SET party = sole.party, role = sole.role
  FROM (SELECT record, party, role FROM mention_index GROUP BY record HAVING count(*) = 1) AS sole WHERE position = record`;

const TRAINED = `
UPDATE party_index SET trained = EXISTS (
  SELECT 1 FROM mention_index AS mention CROSS JOIN record_index AS record ON record.position = mention.record
  LEFT JOIN case_index ON case_index.id = case_id
  WHERE mention.party = party_index.position AND case_index.side IS NOT 'heldout' AND coalesce(day < ?, 1))`;

const RECORDS_AT_ONCE = 1000;

/**
 * Opens a half's evidence with indexes by id, party, case, day and key. They are temporary tables on disk, so the
 * file keeps its bytes, and memory does not grow with the half.
 */
export function openIndexed(evidence: string, world: Database.Database, cut?: IsoDate): Database.Database {
  const database = new Database(evidence, { readonly: true, fileMustExist: true });
  try {
    database.exec('PRAGMA temp_store = FILE; PRAGMA cache_size = -4000; PRAGMA temp.cache_size = -16000');
    // Otherwise the file is locked and unlocked for each of many small queries.
    database.pragma('main.locking_mode = EXCLUSIVE');
    database.transaction(() => {
      database.exec(TABLES);
      indexDocuments(database, world);
      indexRecords(database);
      for (const step of [INDEXES, CASES, PARTIES]) database.exec(step);
      database.prepare(TRAINED).run(cut ?? null);
      indexCopies(database);
    })();
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function indexDocuments(database: Database.Database, world: Database.Database): void {
  database.exec(`
    INSERT INTO document_index (position, id, case_id, kind, day, format)
      SELECT position, data ->> 'id', data ->> 'case', data ->> 'kind', data ->> 'knownAt', data ->> 'format' FROM documents;
    UPDATE document_index SET thread = found.position
      FROM (SELECT position, value FROM threads, json_each(data)) AS found WHERE id = found.value`);
  const update = database.prepare(
    'UPDATE document_index SET first = ?, last = ?, segments = ?, tables = ? WHERE id = ?',
  );
  const spans = world.prepare<[], unknown[]>(`
    SELECT min(known_at), max(known_at), count(*), (SELECT nullif(tables, '[]') FROM files WHERE id = document), document
    FROM segments GROUP BY document`);
  for (const span of spans.raw().iterate()) update.run(span);
}

function indexRecords(database: Database.Database): void {
  const next = database
    .prepare<[number], [number, string]>(
      `SELECT position, data FROM records WHERE position > ? ORDER BY position LIMIT ${RECORDS_AT_ONCE}`,
    )
    .raw();
  const addRecord = database.prepare(
    'INSERT INTO record_index (position, id, document, case_id, row, type, day, series, side) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
  );
  const addKey = database.prepare('INSERT INTO key_index VALUES (?, ?, ?)');
  // A connection cannot write while it steps through a query.
  for (let rows = next.all(0); rows.length > 0; rows = next.all(rows.at(-1)?.[0] ?? 0))
    for (const [position, data] of rows) {
      const { id, document, case: member, row, knownAt, record }: EvidenceRecord = JSON.parse(data);
      const type = DOMAINS.records[record.type];
      addRecord.run(
        position,
        id,
        document,
        member,
        row,
        record.type,
        knownAt,
        type?.series?.(record),
        type?.side?.(record),
      );
      for (const key of new Set(type?.keys?.(record)))
        addKey.run(`${record.type} ${key}`, knownAt ?? '', position);
    }
}

/** Joins the sets of duplicates as `Evidence` does, and marks the records that only repeat another copy's. */
function indexCopies(database: Database.Database): void {
  const copies = new Map<string, string[]>();
  const sets = database.prepare<[], string>('SELECT data FROM duplicates ORDER BY position').pluck();
  for (const data of sets.iterate()) {
    const { documents }: EvidenceData['duplicates'][number] = JSON.parse(data);
    const all = unique(documents.flatMap((id) => copies.get(id) ?? id));
    for (const id of all) copies.set(id, all);
  }
  const setCopies = database.prepare('UPDATE document_index SET copies = ? WHERE id = ?');
  const setRepeated = database.prepare('UPDATE record_index SET is_distinct = 0 WHERE position = ?');
  const figuresIn = database.prepare<[string], [number, string | null, string]>(`
    SELECT position, row, json_object('date', data -> '$.record.date', 'amount', data -> '$.record.amount')
    FROM record_index JOIN records USING (position) WHERE document = ? ORDER BY position`);
  for (const group of new Set(copies.values())) {
    const records = group.flatMap((document) => {
      setCopies.run(JSON.stringify(group), document);
      return Array.from(figuresIn.raw().iterate(document), ([position, row, figures]) => ({
        position,
        document,
        row: row ?? undefined,
        record: JSON.parse(figures),
      }));
    });
    const distinct = new Set(distinctRecords(records, () => group));
    for (const record of records) if (!distinct.has(record)) setRepeated.run(record.position);
  }
}
