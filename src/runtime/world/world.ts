import Database from 'better-sqlite3';
import { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import type { Segment, SegmentLayout, WorldFile } from '../../model/world.js';
import type { Tool } from '../tool.js';
import { decodePage, mailLayoutSchema } from './layouts.js';
import { WORLD_FORMAT } from './schema.js';
import { type Hit, SearchIndex } from './search-index.js';
import type { SearchTerm } from './search-terms.js';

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
const segmentSchema = z
  .object({
    id: z.string(),
    document: z.string(),
    known_at: z.string().nullable(),
    line: z.number(),
    text: z.string(),
    row: json(
      z.object({ table: z.int(), index: z.int(), data: z.boolean(), cells: z.array(cellSchema) }),
    ).nullable(),
  })
  .transform(
    ({ id, document, known_at, line, text, row }): Segment => ({
      id,
      document,
      text,
      line: line === 1,
      knownAt: known_at ?? undefined,
      row: row ?? undefined,
    }),
  );

const layoutSchema = z.object({
  page: z.instanceof(Buffer).transform(decodePage).nullable(),
  mail: json(mailLayoutSchema).nullable(),
});

const datingSchema = z.object({ first_id: z.string(), known_at: z.string().nullable() });

type Catalogue = Map<string, { file: WorldFile; first: Pick<Segment, 'id' | 'document' | 'knownAt'> }>;

/** Of text held parsed. Episodes read the same few books again and again, and parsing is most of a read. */
const MOST_PARSED_LENGTH = 2_000_000;
/** The system caches the file too, once for all threads. */
const PAGE_CACHE_KB = 4000;

/** One half's read-only documents, whole. Tools never touch it except through a `View`. */
export class World {
  readonly #database: Database.Database;
  readonly #parsed = new Map<unknown, Segment>();
  readonly #byId = new Map<string, Segment>();
  readonly #search = new SearchIndex((sql) => this.#prepared(sql));
  #parsedLength = 0;
  #files?: Catalogue;
  readonly #statements = new Map<string, Database.Statement>();

  /** `tools` are the domains', which its tasks may name beside the general ones. */
  constructor(
    file: string,
    readonly tools: readonly Tool[],
  ) {
    let format: unknown;
    try {
      this.#database = new Database(file, { readonly: true, fileMustExist: true });
      format = this.#database.pragma('user_version', { simple: true });
      this.#database.pragma(`cache_size = -${PAGE_CACHE_KB}`);
    } catch (error) {
      throw new InputError(`${file} cannot be opened as a world (${messageOf(error)}). Copy the pack again.`);
    }
    if (format !== WORLD_FORMAT) {
      this.#database.close();
      throw new InputError(
        `${file} has format ${format}, and this Deskwork reads ${WORLD_FORMAT}. Upgrade Deskwork.`,
      );
    }
  }

  meta(key: string): string | undefined {
    return z
      .string()
      .optional()
      .parse(this.#prepared('SELECT value FROM meta WHERE key = ?').pluck().get(key));
  }

  file(id: string): WorldFile | undefined {
    return this.#catalogue.get(id)?.file;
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
    return this.#catalogue.get(document)?.first;
  }

  segment(id: string): Segment | undefined {
    // Tools ask for every id as a document and as a row.
    if (this.#files?.has(id)) return undefined;
    return this.#byId.get(id) ?? this.#segments('id = ?', id)[0];
  }

  /** The document that a segment belongs to, without parsing it. */
  documentOf(segment: string): string | undefined {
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

  /** In reading order; with `before`, only those known before that day. */
  segmentsOf(document: string, before?: string): Segment[] {
    const condition = 'document = @document AND (@before IS NULL OR known_at < @before)';
    return this.#segments(condition, { document, before: before ?? null });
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

  close(): void {
    this.#forgetSegments();
    this.#files = undefined;
    this.#database.close();
  }

  /** Paths and first days only, read once: every listing and every write asks for them. */
  get #catalogue(): Catalogue {
    const sql = `SELECT files.*, segments.id AS first_id, known_at FROM files JOIN segments ON position =
      (SELECT position FROM segments WHERE document = files.id ORDER BY known_at NULLS LAST LIMIT 1)`;
    this.#files ??= new Map(
      Array.from(this.#prepared(sql).iterate(), (row) => {
        const [file, { first_id: id, known_at }] = [fileSchema.parse(row), datingSchema.parse(row)];
        return [file.id, { file, first: { id, document: file.id, knownAt: known_at ?? undefined } }];
      }),
    );
    return this.#files;
  }

  /** Callers share the segments, and must not change them. */
  #segments(condition: string, parameters: unknown): Segment[] {
    const sql = `SELECT position FROM segments WHERE ${condition} ORDER BY position`;
    if (this.#parsedLength > MOST_PARSED_LENGTH) this.#forgetSegments();
    return this.#prepared(sql)
      .pluck()
      .all(parameters)
      .map((position) => this.#parsed.get(position) ?? this.#parse(position));
  }

  #forgetSegments(): void {
    this.#parsed.clear();
    this.#byId.clear();
    this.#parsedLength = 0;
  }

  #parse(position: unknown): Segment {
    const segment = segmentSchema.parse(
      this.#prepared('SELECT * FROM segments WHERE position = ?').get(position),
    );
    this.#parsed.set(position, segment);
    this.#byId.set(segment.id, segment);
    this.#parsedLength += segment.text.length;
    return segment;
  }

  #prepared(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
