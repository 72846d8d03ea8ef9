import { z } from 'zod';
import type { Decided, ReviewStore } from '../../../../workspace/review-store.js';
import { UNSURE } from '../../../decisions/questions.js';
import { notFound } from '../../server/requests.js';
import { countOf, holding, type Index, type Listing, listQuery, PAGE } from '../indexed.js';

type Queue = 'values' | 'links';

export interface QuestionRow<Detail> {
  slot: string;
  risk: number;
  why: string;
  title: string;
  document: string;
  path: string;
  detail: Detail;
  decided?: Decided;
}

export const questionsQuery = listQuery.extend({
  queue: z.enum(['values', 'links']),
  show: z.enum(['open', 'decided', 'all']).default('open'),
});

const DECIDED = 'IN (SELECT slot FROM review.decisions)';
const STATES = {
  open: `questions.risk >= ${UNSURE} AND slot NOT ${DECIDED}`,
  decided: `slot ${DECIDED}`,
  all: '1',
};
const FROM =
  'FROM questions CROSS JOIN documents ON documents.n = document WHERE cause IS NULL AND queue = ?';
const COLUMNS = 'slot, questions.risk, questions.why, title, id AS document, path, detail';

export function countOpenQuestions(index: Index, queue: Queue): number {
  return countOf(index, `${FROM} AND ${STATES.open}`, queue);
}

export function listQuestions(
  index: Index,
  store: ReviewStore,
  query: z.infer<typeof questionsQuery>,
): Listing<QuestionRow<unknown>> {
  const { queue, show, search, offset } = query;
  const found = search ? holding(['path', 'title'], search) : { sql: '1', patterns: [] };
  const from = `${FROM} AND ${STATES[show]} AND ${found.sql}`;
  const rows = index
    .prepare<unknown[], QuestionRow<string>>(
      `SELECT ${COLUMNS} ${from} ORDER BY questions.risk DESC, questions.n LIMIT ${PAGE} OFFSET ?`,
    )
    .all(queue, ...found.patterns, offset);
  return {
    rows: rows.map((row) => ({ ...row, detail: JSON.parse(row.detail), decided: store.at(row.slot) })),
    total: countOf(index, from, queue, ...found.patterns),
    limit: PAGE,
  };
}

export function questionAt<Detail>(index: Index, queue: Queue, slot: string): QuestionRow<Detail> {
  const row = index
    .prepare<[Queue, string], QuestionRow<string>>(`SELECT ${COLUMNS} ${FROM} AND slot = ?`)
    .get(queue, slot);
  if (!row) throw notFound('This batch does not ask that. Reload the page.');
  return { ...row, detail: JSON.parse(row.detail) };
}
