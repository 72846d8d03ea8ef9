import type Database from 'better-sqlite3';
import type { Segment } from '../../model/world.js';
import type { SearchTerm } from './search-terms.js';

/** A segment that a search found, without its text. */
export interface Hit extends Pick<Segment, 'id' | 'document' | 'knownAt'> {
  /** It may have cells that were filled in after its day. */
  filledLater: boolean;
}

const HITS = `SELECT id, document, known_at, instr(row, '"filledOn"') FROM segments
  WHERE position IN (SELECT rowid FROM search WHERE search MATCH ?) ORDER BY position`;

/** The rollouts of one task search for much the same, and each page of results is a search of its own. */
const MOST_REMEMBERED_HITS = 30_000;

/** A world's full-text index. */
export class SearchIndex {
  readonly #remembered = new Map<string, Hit[]>();
  #size = 0;

  /** `isNarrowed` says that the index has hits in segments which the connection leaves out. */
  constructor(
    private readonly prepared: (sql: string) => Database.Statement,
    private readonly isNarrowed = false,
  ) {}

  hitsFor(terms: readonly SearchTerm[]): readonly Hit[] {
    const query = queryOf(terms);
    return this.#remembered.get(query) ?? this.#remember(query, this.#find(query));
  }

  hasMoreHits(terms: readonly SearchTerm[], count: number): boolean {
    const query = queryOf(terms);
    const known = this.#remembered.get(query)?.length;
    if (known !== undefined) return known > count;
    const tables = this.isNarrowed ? 'search CROSS JOIN segments ON position = search.rowid' : 'search';
    const beyond = this.prepared(`SELECT 1 FROM ${tables} WHERE search MATCH ? LIMIT 1 OFFSET ?`);
    // A prefix is dear to look up, since all of its hits are merged first. Whole words often settle it.
    const words = queryOf(terms.map((term) => ({ ...term, prefix: false })));
    return [...new Set([words, query])].some((asked) => beyond.get(asked, count) !== undefined);
  }

  #find(query: string): Hit[] {
    const rows = this.prepared(HITS).raw().all(query) as unknown[][];
    return rows.map(([id, document, knownAt, filledLater]) => ({
      id: String(id),
      document: String(document),
      knownAt: typeof knownAt === 'string' ? knownAt : undefined,
      filledLater: Boolean(filledLater),
    }));
  }

  #remember(query: string, hits: Hit[]): Hit[] {
    if (this.#size > MOST_REMEMBERED_HITS) {
      this.#remembered.clear();
      this.#size = 0;
    }
    this.#remembered.set(query, hits);
    this.#size += hits.length + 1;
    return hits;
  }
}

/** Folded words hold no quotes, so they cannot become syntax. */
export function queryOf(terms: readonly SearchTerm[]): string {
  return terms.map(({ words, prefix }) => `"${words.join(' ')}"${prefix ? '*' : ''}`).join(' ');
}
