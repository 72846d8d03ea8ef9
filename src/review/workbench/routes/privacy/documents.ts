import { z } from 'zod';
import { EXCLUSION_CAUSES, type ExclusionCause } from '../../../../pack/report/schema.js';
import { countOf, decidedSql, holding, type Index, type Listing, listQuery, PAGE } from '../indexed.js';

export interface DocumentRow {
  n: number;
  /** Null for a file that gave no document. */
  id: string | null;
  path: string;
  hash: string;
  kind: string | null;
  /** Null for one that was never pseudonymised, and so has no text here. */
  deliveredPath: string | null;
  risk: number;
  why: string | null;
  /** Why it is not in the pack. */
  leftOut?: string;
}

export const documentsQuery = listQuery.extend({
  show: z.enum(['open', 'decided', 'all', 'left-out']).default('open'),
});

/** A search reads the delivered text itself, and stops here. */
const MOST_FOUND = 1000;

const DECIDED = decidedSql(['read', 'withhold']);
const STATES = {
  open: `cause IS NULL AND hash NOT IN ${DECIDED}`,
  decided: `hash IN ${DECIDED}`,
  all: 'cause IS NULL',
  'left-out': 'cause IS NOT NULL',
};

export function documentAt(
  index: Index,
  column: 'n' | 'id',
  value: number | string,
): DocumentRow | undefined {
  const sql = `SELECT n, id, path, hash, kind, delivered_path AS deliveredPath, risk, why, cause, reason FROM documents WHERE ${column} = ?`;
  const found = index
    .prepare<[unknown], DocumentRow & { cause: ExclusionCause | null; reason: string }>(sql)
    .get(value);
  if (!found) return undefined;
  const { cause, reason, ...row } = found;
  return { ...row, leftOut: cause ? `${EXCLUSION_CAUSES[cause]}. ${reason}` : undefined };
}

/** The delivered documents in whose text or path this stands. */
export function countStanding(index: Index, text: string): number {
  const { sql, patterns } = holding(['delivered_path', 'delivered'], text);
  const found = `SELECT 1 FROM documents JOIN texts ON document = n WHERE cause IS NULL AND ${sql} LIMIT ${MOST_FOUND}`;
  return countOf(index, `FROM (${found})`, ...patterns);
}

export function listDocuments(
  index: Index,
  { show, search, offset }: z.infer<typeof documentsQuery>,
): Listing<DocumentRow> {
  const order = `ORDER BY ${show === 'left-out' ? 'cause, ' : ''}risk DESC, n`;
  const numbers = (sql: string, ...parameters: unknown[]): number[] =>
    index
      .prepare<unknown[], number>(sql)
      .pluck()
      .all(...parameters);
  const listing = (shown: number[], total: number): Listing<DocumentRow> => ({
    rows: shown.flatMap((n) => documentAt(index, 'n', n) ?? []),
    total,
    limit: PAGE,
  });
  if (!search) {
    const from = `FROM documents WHERE ${STATES[show]}`;
    return listing(numbers(`SELECT n ${from} ${order} LIMIT ${PAGE} OFFSET ?`, offset), countOf(index, from));
  }
  const { sql, patterns } = holding(['path', 'delivered_path', 'delivered'], search);
  const from = `FROM documents LEFT JOIN texts ON document = n WHERE ${STATES[show]} AND ${sql}`;
  const found = numbers(`SELECT n ${from} ${order} LIMIT ${MOST_FOUND}`, ...patterns);
  return listing(found.slice(offset, offset + PAGE), found.length);
}
