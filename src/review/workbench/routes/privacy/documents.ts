import { z } from 'zod';
import type { PrivacyNotes } from '../../../../anonymise/review/notes.js';
import type { TextRange } from '../../../../model/content.js';
import { viewJson } from '../../../../model/packed.js';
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
  /** After a search: where the first hit stands in the original, and the delivered words around it. */
  hit?: TextRange;
  context?: string;
}

export const documentsQuery = listQuery.extend({
  show: z.enum(['open', 'decided', 'all', 'paths', 'left-out']).optional(),
});

/** A search reads the delivered text itself, and stops here. */
const MOST_FOUND = 1000;
const CONTEXT = 30;

const DECIDED = decidedSql(['read', 'withhold']);
const STATES = {
  open: `cause IS NULL AND hash NOT IN ${DECIDED}`,
  decided: `hash IN ${DECIDED}`,
  all: 'cause IS NULL',
  paths: '1',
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

interface Hit {
  n: number;
  context: string;
  /** In the delivered text. A hit in the path has none. */
  range?: TextRange;
}

/** The documents whose delivered text or path has these words, also across a line break or an underscore. */
function hitsOf(index: Index, search: string, state: string): Hit[] {
  const words = search.split(/\s+/);
  const pattern = new RegExp(
    words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[\\s>_.-]+'),
    'iu',
  );
  const [longest = ''] = words.toSorted((a, b) => b.length - a.length);
  const { sql, patterns } = holding(['delivered_path', 'delivered'], longest);
  const candidates = index.prepare<unknown[], { n: number; path: string; text: string }>(
    `SELECT n, delivered_path AS path, delivered AS text FROM documents JOIN texts ON document = n
     WHERE cause IS NULL AND ${state} AND ${sql} ORDER BY risk DESC, n`,
  );
  const hits: Hit[] = [];
  for (const { n, path, text } of candidates.iterate(...patterns)) {
    const found = pattern.exec(text);
    const range = found ? { start: found.index, end: found.index + found[0].length } : undefined;
    if (range)
      hits.push({
        n,
        range,
        context: `…${text.slice(Math.max(0, range.start - CONTEXT), range.end + CONTEXT)}…`,
      });
    else if (pattern.test(path)) hits.push({ n, context: `Delivered as ${path}` });
    if (hits.length === MOST_FOUND) break;
  }
  return hits;
}

/** Where a stretch of a document's delivered text stands in its original. */
function inOriginal(index: Index, n: number, { start, end }: TextRange): TextRange {
  const stored = index.prepare<[number], string>('SELECT notes FROM texts WHERE document = ?').pluck().get(n);
  const { replacements, removed }: PrivacyNotes = viewJson(stored ?? '');
  const changes = [...replacements, ...removed.map((range) => ({ ...range, surrogate: '' }))].sort(
    (a, b) => a.start - b.start,
  );
  let shift = 0;
  for (const change of changes) {
    if (start + shift < change.start) break;
    if (start + shift < change.start + change.surrogate.length)
      return { start: change.start, end: change.end };
    shift += change.end - change.start - change.surrogate.length;
  }
  return { start: start + shift, end: end + shift };
}

/** Counts the delivered documents in whose text or path this stands. */
export function countStanding(index: Index, text: string): number {
  return hitsOf(index, text, STATES.all).length;
}

export function listDocuments(index: Index, query: z.infer<typeof documentsQuery>): Listing<DocumentRow> {
  const { search, offset, show = search ? 'all' : 'open' } = query;
  if (search && show !== 'paths' && show !== 'left-out') {
    const hits = hitsOf(index, search, STATES[show]);
    const rows = hits.slice(offset, offset + PAGE).flatMap(({ n, range, context }) => {
      const row = documentAt(index, 'n', n);
      return row ? { ...row, context, hit: range && inOriginal(index, n, range) } : [];
    });
    return { rows, total: hits.length, limit: PAGE };
  }
  const { sql, patterns } = search ? holding(['path'], search) : { sql: '1', patterns: [] };
  const from = `FROM documents WHERE ${STATES[show]} AND ${sql}`;
  const order = `ORDER BY ${show === 'left-out' ? 'cause, ' : ''}risk DESC, n`;
  const shown = index
    .prepare<unknown[], number>(`SELECT n ${from} ${order} LIMIT ${PAGE} OFFSET ?`)
    .pluck()
    .all(...patterns, offset);
  return {
    rows: shown.flatMap((n) => documentAt(index, 'n', n) ?? []),
    total: countOf(index, from, ...patterns),
    limit: PAGE,
  };
}
