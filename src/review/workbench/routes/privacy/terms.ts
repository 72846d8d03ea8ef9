import { z } from 'zod';
import { termKey } from '../../../../anonymise/review/terms.js';
import { englishLevel } from '../../../../anonymise/words/english.js';
import type { Decided, ReviewStore } from '../../../../workspace/review-store.js';
import type { TermQueue } from '../../../decisions/index-writer.js';
import { SETTLING_SLOTS } from '../../../decisions/queues.js';
import { countOf, decidedSql, holding, type Index, type Listing, listQuery, PAGE } from '../indexed.js';

export interface TermRow {
  n: number;
  key: string;
  score: number;
  text: string;
  type: string;
  why: string;
  surrogate: string | null;
  places: number;
  documents: number;
  isCommonWord: boolean;
  decided?: Decided;
}

export interface TermPlace {
  document: string;
  path: string;
  delivered: number;
  /** Null in a path. */
  start: number | null;
  before: string;
  text: string;
  after: string;
}

export const termsQuery = listQuery.extend({
  queue: z.enum(['standing', 'replaced']),
  show: z.enum(['open', 'decided', 'all']).default('open'),
});

const COMMON_LEVEL = 35;
const PLACES = 40;

/** Replacing every use of such a word would spoil the text. */
export function isCommonWord(text: string): boolean {
  return englishLevel(termKey(text)) <= COMMON_LEVEL;
}

export function decisionOn(store: ReviewStore, queue: TermQueue, key: string): Decided | undefined {
  return SETTLING_SLOTS[queue]
    .flatMap((kind) => store.at(`${kind}:${key}`) ?? [])
    .sort((a, b) => b.id - a.id)[0];
}

export function countOpenTerms(index: Index, queue: TermQueue, leastScore = 0): number {
  const open = `key NOT IN ${decidedSql(SETTLING_SLOTS[queue])}`;
  return countOf(index, `FROM terms WHERE queue = ? AND score >= ? AND ${open}`, queue, leastScore);
}

export function listTerms(
  index: Index,
  store: ReviewStore,
  query: z.infer<typeof termsQuery>,
): Listing<TermRow> {
  const { queue, show, search, offset } = query;
  const found = search ? holding(['key'], termKey(search) || search) : { sql: '1', patterns: [] };
  const state =
    show === 'all' ? '1' : `key ${show === 'open' ? 'NOT ' : ''}IN ${decidedSql(SETTLING_SLOTS[queue])}`;
  const from = `FROM terms WHERE queue = ? AND ${state} AND ${found.sql}`;
  const rows = index
    .prepare<unknown[], TermRow>(
      `SELECT * ${from} ORDER BY score DESC, places DESC, n LIMIT ${PAGE} OFFSET ?`,
    )
    .all(queue, ...found.patterns, offset);
  return {
    rows: rows.map((row) => ({
      ...row,
      isCommonWord: isCommonWord(row.text),
      decided: decisionOn(store, queue, row.key),
    })),
    total: countOf(index, from, queue, ...found.patterns),
    limit: PAGE,
  };
}

export function placesOf(index: Index, term: number): TermPlace[] {
  const sql = `SELECT id AS document, path, cause IS NULL AS delivered, start, before, text, after
    FROM places JOIN documents ON n = document WHERE term = ? ORDER BY delivered DESC, score DESC, n LIMIT ${PLACES}`;
  return index.prepare<[number], TermPlace>(sql).all(term);
}
