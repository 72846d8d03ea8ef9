import Database from 'better-sqlite3';
import { z } from 'zod';
import { groupBy, remembering } from '../../model/collections.js';
import { InputError, messageOf } from '../../model/errors.js';
import type { TimeWindow } from '../../model/task.js';
import type { Segment, SegmentLayout, WorldFile } from '../../model/world.js';
import type { Tool } from '../tool.js';
import type { Folder } from './folders.js';
import { decodePage, mailLayoutSchema } from './layouts.js';
import { HAS_FORMULA, WORLD_FORMAT } from './schema.js';
import { type Hit, SearchIndex } from './search-index.js';
import type { SearchTerm } from './search-terms.js';
import { SegmentCache } from './segment-cache.js';
import { liesIn, type Narrowing, narrowTo } from './window.js';

const json = <T>(schema: z.ZodType<T>): z.ZodType<T, string> =>
  z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);

const columnSchema = z.object({
  column: z.int(),
  name: z.string(),
  type: z.enum(['text', 'number', 'date']),
});
const widthsSchema = z.record(z.string(), z.number()).optional();
const fileSchema = z.object({
  id: z.string(),
  path: z.string(),
  format: z.string(),
  tables: json(z.array(z.object({ name: z.string(), columns: z.array(columnSchema), widths: widthsSchema }))),
});

const cellSchema = z.object({
  column: z.int(),
  text: z.string(),
  value: z.string().optional(),
  formula: z.string().optional(),
  format: z.string().optional(),
  type: z.enum(['number', 'date', 'boolean', 'error']).optional(),
  filledOn: z.string().optional(),
});
const rowSchema = z.compile(
  z.object({ table: z.int(), index: z.int(), data: z.boolean(), cells: z.array(cellSchema) }),
);
const SEGMENT_COLUMNS = 'position, id, document, known_at, line, text, row';
const segmentSchema = z.compile(
  z.tuple([
    z.int(),
    z.string(),
    z.string(),
    z.string().nullable(),
    z.number(),
    z.string(),
    z.string().nullable(),
  ]),
);

function readSegment(columns: unknown): [position: number, Segment] {
  const [position, id, document, knownAt, line, text, stored] = segmentSchema.parse(columns);
  const row = stored === null ? undefined : rowSchema.parse(JSON.parse(stored));
  return [
    position,
    {
      id,
      document: shared(document),
      text,
      line: line === 1,
      knownAt: knownAt === null ? undefined : shared(knownAt),
      row,
    },
  ];
}

/** One copy of a text that many segments have. */
const shared = remembering((text) => text, 5000);

const layoutSchema = z.object({
  page: z.instanceof(Buffer).transform(decodePage).nullable(),
  mail: json(mailLayoutSchema).nullable(),
});

const datingSchema = z.object({
  first_id: z.string(),
  known_at: z.string().nullable(),
  last: z.string().nullable(),
});

interface CatalogueEntry {
  file: WorldFile;
  first: Pick<Segment, 'id' | 'document' | 'knownAt'>;
  last: string | null;
}

const CATALOGUE = `SELECT files.*, segments.id AS first_id, known_at,
  (SELECT max(known_at) FROM segments WHERE document = files.id) AS last FROM files CROSS JOIN segments ON position =
  (SELECT position FROM segments WHERE document = files.id ORDER BY known_at NULLS LAST LIMIT 1)`;
const FILES_READ_AT_ONCE = 10_000;

/** The system caches the file too, once for all threads. */
const PAGE_CACHE_KB = 4000;

/** One half's read-only documents, whole. Tools never touch it except through a `View`. */
export class World {
  /** Those that `folderOf` has arranged. */
  readonly folders = new Map<string, Folder>();
  readonly #database: Database.Database;
  #cache = new SegmentCache();
  readonly #search: SearchIndex;
  #files?: Map<string, CatalogueEntry>;
  #isLarge?: boolean;
  readonly #statements = new Map<string, Database.Statement>();

  /** `tools` are the domains', which its tasks may name beside the general ones. With `narrowing`, it has only that window. */
  constructor(
    file: string,
    readonly tools: readonly Tool[],
    narrowing?: Narrowing,
  ) {
    this.#search = new SearchIndex((sql) => this.#prepared(sql), narrowing !== undefined);
    let format: unknown;
    try {
      this.#database = new Database(file, { readonly: true, fileMustExist: true });
      format = this.#database.pragma('user_version', { simple: true });
      this.#database.pragma(`cache_size = -${PAGE_CACHE_KB}`);
      // It keeps the lock for reading, which would otherwise be taken and given back for each row that is looked up.
      this.#database.pragma('locking_mode = EXCLUSIVE');
    } catch (error) {
      throw new InputError(`${file} cannot be opened as a world (${messageOf(error)}). Copy the pack again.`);
    }
    if (format !== WORLD_FORMAT) {
      this.#database.close();
      throw new InputError(
        `${file} has format ${format}, and this Deskwork reads ${WORLD_FORMAT}. Upgrade Deskwork.`,
      );
    }
    if (narrowing) narrowTo(narrowing, this.#database);
  }

  meta(key: string): string | undefined {
    return z
      .string()
      .optional()
      .parse(this.#prepared('SELECT value FROM meta WHERE key = ?').pluck().get(key));
  }

  file(id: string): WorldFile | undefined {
    return this.#entryOf(id)?.file;
  }

  /** In path order. */
  filesUnder(prefix: string): WorldFile[] {
    // No byte of UTF-8 is FF, so this is the range of the paths that begin so.
    const sql = "SELECT id FROM files WHERE path >= @prefix AND path < @prefix || x'ff' ORDER BY path, id";
    const ids = this.#prepared(sql).pluck().all({ prefix });
    return ids.flatMap((id) => this.file(String(id)) ?? []);
  }

  /** The document's segment that was known first: nearly always enough to tell whether it can be seen. */
  firstKnownOf(document: string): Pick<Segment, 'id' | 'document' | 'knownAt'> | undefined {
    return this.#entryOf(document)?.first;
  }

  /** A document that the world lacks, such as one that a task adds, lies in every window. */
  liesIn(window: TimeWindow, document: string): boolean {
    const known = this.#entryOf(document);
    return (
      !known || liesIn(window, { format: known.file.format, first: known.first.knownAt, last: known.last })
    );
  }

  segment(id: string): Segment | undefined {
    // Tools ask for every id as a document and as a row.
    if (this.#files?.has(id)) return undefined;
    const known = this.#cache.byId(id);
    if (known) return known;
    const row = this.#prepared(`SELECT ${SEGMENT_COLUMNS} FROM segments WHERE id = ?`).raw().get(id);
    if (row === undefined) return undefined;
    const [position, segment] = readSegment(row);
    return this.#cache.add(this.#cache.of(segment.document), position, segment);
  }

  /** The document that a segment belongs to, without parsing it. */
  documentOf(segment: string): string | undefined {
    if (this.#files?.has(segment)) return undefined;
    const known = this.#cache.byId(segment);
    if (known) return known.document;
    const document = this.#prepared('SELECT document FROM segments WHERE id = ?').pluck().get(segment);
    return typeof document === 'string' ? document : undefined;
  }

  layoutOf(segment: string): SegmentLayout {
    const row = this.#prepared(
      'SELECT page, mail FROM layouts JOIN segments USING (position) WHERE id = ?',
    ).get(segment);
    if (row === undefined) return {};
    const { page, mail } = layoutSchema.parse(row);
    return { page: page ?? undefined, mail: mail ?? undefined };
  }

  /** In reading order; with `before`, only those known before that day. Callers share them, and must not change them. */
  segmentsOf(document: string, before?: string): Segment[] {
    const held = this.#cache.of(document);
    if (held.whole)
      return before
        ? held.whole.filter(({ knownAt }) => knownAt !== undefined && knownAt < before)
        : held.whole;
    const from = `FROM segments
      WHERE document = @document AND (@before IS NULL OR known_at < @before) ORDER BY position`;
    const wanted = { document, before: before ?? null };
    const segments =
      held.byPosition.size === 0
        ? Array.from(this.#prepared(`SELECT ${SEGMENT_COLUMNS} ${from}`).raw().iterate(wanted), (row) =>
            this.#cache.add(held, ...readSegment(row)),
          )
        : this.#prepared(`SELECT position ${from}`)
            .pluck()
            .all(wanted)
            .map(
              (position) =>
                held.byPosition.get(position) ?? this.#cache.add(held, position, this.#parse(position)),
            );
    if (before === undefined) held.whole = segments;
    return segments;
  }

  /** A document's segments that are not lines, such as headers and totals. */
  headingsOf(document: string): Segment[] {
    const sql = 'SELECT id FROM segments WHERE document = ? AND NOT line ORDER BY position';
    return this.#prepared(sql)
      .pluck()
      .all(document)
      .flatMap((id) => this.segment(String(id)) ?? []);
  }

  /** By table, the ids of a document's rows, so that one sheet can be parsed without the others. */
  rowIdsOf(document: string): Map<number, string[]> {
    const sql = `SELECT row ->> 'table', id FROM segments WHERE document = ? AND row NOT NULL ORDER BY position`;
    const rows = this.#prepared(sql).raw().all(document) as [table: number, id: string][];
    return new Map(
      Array.from(
        groupBy(rows, ([table]) => table),
        ([table, own]) => [table, own.map(([, id]) => id)],
      ),
    );
  }

  /** A workbook's rows that have a formula, which are often few of them. */
  segmentsWithFormulas(document: string): Segment[] {
    const sql = `SELECT id FROM segments WHERE document = ? AND ${HAS_FORMULA} ORDER BY position`;
    return this.#prepared(sql)
      .pluck()
      .all(document)
      .flatMap((id) => this.segment(String(id)) ?? []);
  }

  /** Up to so many segments just above one in its document, in reading order. */
  segmentsAbove({ id, document }: Segment, count: number): Segment[] {
    const sql = `SELECT above.id FROM segments AS own CROSS JOIN segments AS above
      ON above.position BETWEEN own.position - ? AND own.position - 1 WHERE own.id = ? AND +above.document = ? ORDER BY above.position`;
    return this.#prepared(sql)
      .pluck()
      .all(count, id, document)
      .flatMap((above) => this.segment(String(above)) ?? []);
  }

  /** All of a document that this half holds, whatever the day. */
  textOf(document: string): string {
    return this.textsOf(document).join('\n');
  }

  /** The same, a segment at a time. */
  textsOf(document: string): string[] {
    const sql = 'SELECT text FROM segments WHERE document = ? ORDER BY position';
    return this.#prepared(sql).pluck().all(document).map(String);
  }

  /** Segments whose whole text has every term. */
  segmentsWith(terms: readonly SearchTerm[]): Segment[] {
    return this.hitsFor(terms).flatMap(({ id }) => this.segment(id) ?? []);
  }

  /** The same without their text, in reading order. A common word has many, and few of them are ever read. */
  hitsFor(terms: readonly SearchTerm[]): readonly Hit[] {
    return this.#search.hitsFor(terms);
  }

  /** It stops at that count, so it costs little however many there are. */
  hasMoreHits(terms: readonly SearchTerm[], count: number): boolean {
    return this.#search.hasMoreHits(terms, count);
  }

  hasMoreSegments(document: string, count: number): boolean {
    return (
      this.#prepared('SELECT 1 FROM segments WHERE document = ? LIMIT 1 OFFSET ?').get(document, count) !==
      undefined
    );
  }

  close(): void {
    this.#cache = new SegmentCache();
    this.#files = undefined;
    this.#database.close();
  }

  /** Paths and first days only: every listing and every write asks for them. A large world's are read as they are wanted. */
  #entryOf(id: string): CatalogueEntry | undefined {
    this.#isLarge ??=
      this.#prepared('SELECT 1 FROM files LIMIT 1 OFFSET ?').get(FILES_READ_AT_ONCE) !== undefined;
    this.#files ??= new Map(this.#isLarge ? [] : this.#entries(CATALOGUE));
    if (this.#isLarge && !this.#files.has(id))
      for (const [, entry] of this.#entries(`${CATALOGUE} WHERE files.id = ?`, id))
        this.#files.set(id, entry);
    return this.#files.get(id);
  }

  #entries(sql: string, ...values: string[]): [id: string, CatalogueEntry][] {
    return Array.from(this.#prepared(sql).iterate(...values), (row) => {
      const [file, { first_id: id, known_at, last }] = [fileSchema.parse(row), datingSchema.parse(row)];
      return [file.id, { file, first: { id, document: file.id, knownAt: known_at ?? undefined }, last }];
    });
  }

  #parse(position: unknown): Segment {
    const row = this.#prepared(`SELECT ${SEGMENT_COLUMNS} FROM segments WHERE position = ?`)
      .raw()
      .get(position);
    return readSegment(row)[1];
  }

  #prepared(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
