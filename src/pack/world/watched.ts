import Database from 'better-sqlite3';
import { digestOf, EVERYTHING, noteRead, type StateOf } from '../../model/reads.js';
import type { SearchTerm } from '../../runtime/world/search-terms.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence, EvidenceRecord } from '../../tasks/evidence.js';

// Every family counts as having read a half's outline: its files, with their paths and first days, and its links,
// parties and cases. What a document says, the records of a type and the hits of a search count only once they are read.

/** For each member, the names that a call reads beyond the outline. A new member does not compile until it is listed. */
type Rules<Watched> = {
  [Member in keyof Watched]: Watched[Member] extends (...args: infer Arguments) => infer Result
    ? 'outline' | ((result: Result, ...args: Arguments) => void)
    : 'outline';
};

const [SEARCH, TYPE] = ['?', '='];

const readsDocument = (_: unknown, document: string): void => noteRead(document);
const readsTypes = (_: unknown, ...types: string[]): void => {
  for (const type of types) noteRead(TYPE + type);
};

const readsSearch = (_: unknown, terms: readonly SearchTerm[]): void =>
  noteRead(SEARCH + JSON.stringify(terms));

/**
 * Stand-ins that note whatever is read through them. Each family gets its own, so that a cache which is keyed by the
 * world or the evidence cannot hand it what an earlier family read.
 */
export function watched(world: World, evidence: Evidence): [World, Evidence] {
  const ofWorld: Rules<World> = {
    tools: 'outline',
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
    partiesElsewhere: 'outline',
    rowsBeside: (_, row) => noteRead(row.document),
    elsewhere: (found, types) => readsTypes(found, ...types),
    typesIn: 'outline',
    listsRecords: 'outline',
    record: (record) => record && noteRead(record.document),
    recordsIn: readsDocument,
    records: readsTypes,
  };
  return [standIn(world, ofWorld), standIn(evidence, ofEvidence)];
}

/** Of the parts that the stand-ins name. `file` is the world's. */
export function stateOfHalf(
  file: string,
  world: World,
  evidence: {
    documents: readonly { id: string }[];
    outline(): Iterable<unknown>;
    recordsIn(document: string): Iterable<unknown>;
    records(type: EvidenceRecord['record']['type']): Iterable<unknown>;
  },
): { stateOf: StateOf; close(): void } {
  const database = new Database(file, { readonly: true });
  database.pragma('cache_size = -1000');
  const rows = (sql: string): Database.Statement<unknown[], unknown[]> =>
    database.prepare<unknown[], unknown[]>(sql).raw();
  const content = rows(
    'SELECT line, text, row, hex(page), mail FROM segments LEFT JOIN layouts USING (position) WHERE document = ? ORDER BY position',
  );
  function* outline(): Iterable<unknown> {
    for (const sql of [
      '* FROM meta',
      '* FROM files',
      'id, document, known_at FROM segments ORDER BY position',
    ])
      for (const row of rows(`SELECT ${sql}`).iterate()) yield JSON.stringify(row);
    yield* asJson(evidence.outline());
  }
  function* said(document: string): Iterable<string> {
    yield* asJson(content.iterate(document));
    yield* asJson(evidence.recordsIn(document));
  }
  const partsOf = (name: string): Iterable<unknown> => {
    if (name === '') return outline();
    if (name === EVERYTHING) return evidence.documents.map(({ id }) => stateOf(id));
    if (name.startsWith(SEARCH))
      return [JSON.stringify(world.hitsFor(JSON.parse(name.slice(1)) as SearchTerm[]))];
    if (name.startsWith(TYPE))
      return asJson(evidence.records(name.slice(1) as EvidenceRecord['record']['type']));
    return said(name);
  };
  const known = new Map<string, string>();
  const stateOf: StateOf = (name) => {
    const state = known.get(name) ?? digestOf(partsOf(name));
    known.set(name, state);
    return state;
  };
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
