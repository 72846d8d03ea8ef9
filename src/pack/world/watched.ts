import Database from 'better-sqlite3';
import { perObject, remembering } from '../../model/collections.js';
import { digestOf, EVERYTHING, noteRead, type StateOf } from '../../model/reads.js';
import type { WorldFile } from '../../model/world.js';
import { queryOf } from '../../runtime/world/search-index.js';
import type { SearchTerm } from '../../runtime/world/search-terms.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence, EvidenceRecord } from '../../tasks/evidence.js';

// All work counts as having read a half's outline: its files, with their paths and first days, and its links,
// parties and cases. A document's text, its records, its tables' names and columns, the records of a type and the hits of
// a search count only once they are read.

/** For each member, the names that a call reads beyond the outline. A new member does not compile until it is listed. */
type Rules<Watched> = {
  [Member in keyof Watched]: Watched[Member] extends (...args: infer Arguments) => infer Result
    ? 'outline' | ((result: Result, ...args: Arguments) => void)
    : 'outline';
};

/** These begin the names. A document's id alone names its text. */
const [SEARCH, TYPE, RECORDS, TABLES] = ['?', '=', '+', '|'];

const RECENT_STATES = 30_000;

const recordsName = remembering((document) => RECORDS + document);

const readsDocument = (_: unknown, document: string): void => noteRead(document);
const readsRecords = (_: unknown, document: string): void => noteRead(recordsName(document));
const readsTypes = (_: unknown, ...types: string[]): void => {
  for (const type of types) noteRead(TYPE + type);
};

const readsSearch = (_: unknown, terms: readonly SearchTerm[]): void => noteRead(SEARCH + queryOf(terms));

/** A name can head a column, and much work lists a file without looking at its tables. */
const watchedTables = perObject(({ tables, ...file }: WorldFile): WorldFile => {
  const name = TABLES + file.id;
  return {
    ...file,
    get tables() {
      noteRead(name);
      return tables;
    },
  };
});

/** That a file has no tables is part of the outline. */
const watchedFile = (file: WorldFile): WorldFile => (file.tables.length > 0 ? watchedTables(file) : file);

/**
 * Stand-ins that note whatever is read through them. Each family and each proof gets its own, so that a cache which is
 * keyed by the world or the evidence cannot hand it what earlier work read.
 */
export function watched(world: World, evidence: Evidence): [World, Evidence] {
  const ofWorld: Rules<World> = {
    tools: 'outline',
    folders: 'outline',
    meta: 'outline',
    close: 'outline',
    documentOf: 'outline',
    file: 'outline',
    filesUnder: 'outline',
    firstKnownOf: 'outline',
    liesIn: 'outline',
    hasMoreSegments: 'outline',
    segmentsOf: readsDocument,
    headingsOf: readsDocument,
    rowIdsOf: readsDocument,
    segmentsWithFormulas: readsDocument,
    segmentsAbove: (_, { document }) => noteRead(document),
    textOf: readsDocument,
    textsOf: readsDocument,
    segment: (segment) => segment && noteRead(segment.document),
    layoutOf: (_, segment) => noteRead(world.documentOf(segment) ?? ''),
    hitsFor: readsSearch,
    hasMoreHits: readsSearch,
    segmentsWith(segments, terms) {
      readsSearch(segments, terms);
      for (const { document } of segments) noteRead(document);
    },
  };
  const ofEvidence: Rules<Evidence> = {
    documents: 'outline',
    document: 'outline',
    threads: 'outline',
    copiesOf: 'outline',
    outline: 'outline',
    linksFrom: 'outline',
    linksTo: 'outline',
    counterparty: 'outline',
    sideOf: 'outline',
    documentsOfKind: 'outline',
    sampleOfDocuments: 'outline',
    trainedElsewhere: 'outline',
    rowsBefore: readsRecords,
    partiesElsewhere: 'outline',
    rowsBeside: (rows, row) => readsRecords(rows, row.document),
    elsewhere: (found, types) => readsTypes(found, ...types),
    typesIn: 'outline',
    listsRecords: 'outline',
    record: (record) => record && readsRecords(record, record.document),
    recordsIn: readsRecords,
    records: readsTypes,
  };
  const files: Pick<World, 'file' | 'filesUnder'> = {
    file(id) {
      const file = world.file(id);
      return file && watchedFile(file);
    },
    filesUnder: (prefix) => world.filesUnder(prefix).map(watchedFile),
  };
  return [Object.assign(standIn(world, ofWorld), files), standIn(evidence, ofEvidence)];
}

/** Of the parts that the stand-ins name. `file` is the world's. */
export function stateOfHalf(
  file: string,
  evidence: {
    documents: readonly { id: string }[];
    outline(): Iterable<unknown>;
    recordsIn(document: string): Iterable<unknown>;
    records(type: EvidenceRecord['record']['type']): Iterable<unknown>;
  },
): { stateOf: StateOf; close(): void } {
  const database = new Database(file, { readonly: true });
  database.pragma('cache_size = -1000');
  const column = (sql: string): Database.Statement<unknown[], unknown> =>
    database.prepare(`SELECT ${sql}`).pluck();
  const text = column(
    'json_array(line, text, row, hex(page), mail) FROM segments LEFT JOIN layouts USING (position) WHERE document = ? ORDER BY position',
  );
  const tables = column('tables FROM files WHERE id = ?');
  // The outline has all else that a hit shows, by its position.
  const hits = column('group_concat(rowid) FROM search WHERE search MATCH ?');
  function* outline(): Iterable<unknown> {
    for (const sql of [
      'json_array(key, value) FROM meta',
      'json_array(id, path, format, json_array_length(tables)) FROM files',
      `json_array(position, id, document, known_at, instr(row, '"filledOn"') > 0) FROM segments ORDER BY position`,
    ])
      yield* column(sql).iterate();
    yield* asJson(evidence.outline());
  }
  const partsOf = (name: string): Iterable<unknown> => {
    if (name === '') return outline();
    if (name === EVERYTHING)
      return evidence.documents.map(({ id }) => stateOf(id) + stateOf(RECORDS + id) + stateOf(TABLES + id));
    const [kind, rest] = [name[0], name.slice(1)];
    if (kind === SEARCH) return hits.all(rest);
    if (kind === TABLES) return tables.all(rest);
    if (kind === TYPE) return asJson(evidence.records(rest as EvidenceRecord['record']['type']));
    return kind === RECORDS ? asJson(evidence.recordsIn(rest)) : text.iterate(name);
  };
  // The few states that go through the whole half are kept. Documents and searches are many, so only recent ones are.
  const digested = (name: string): string => digestOf(partsOf(name));
  const [ofWhole, ofRecent] = [remembering(digested), remembering(digested, RECENT_STATES)];
  const stateOf: StateOf = (name) =>
    (name === '' || name === EVERYTHING || name.startsWith(TYPE) ? ofWhole : ofRecent)(name);
  return { stateOf, close: () => database.close() };
}

function* asJson(values: Iterable<unknown>): Iterable<string> {
  for (const value of values) yield JSON.stringify(value);
}

function standIn<Watched extends object>(real: Watched, rules: Rules<Watched>): Watched {
  const members = Object.entries(rules).map(([name, note]) => {
    const member: unknown = Reflect.get(real, name);
    if (typeof member !== 'function') return [name, member];
    if (typeof note !== 'function') return [name, member.bind(real)];
    const noting = (...args: unknown[]): unknown => {
      const result = member.apply(real, args);
      note(result, ...args);
      return result;
    };
    return [name, noting];
  });
  return Object.fromEntries(members);
}
