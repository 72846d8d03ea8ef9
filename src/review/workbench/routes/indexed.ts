import type Database from 'better-sqlite3';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { openIndex } from '../../../workspace/review-index.js';
import type { Workbench } from '../server/workbench.js';

export type Index = Database.Database;

export interface Listing<Row> {
  rows: Row[];
  total: number;
  limit: number;
}

export const PAGE = 50;
export const listQuery = z.object({
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  search: z.string().trim().max(200).default(''),
});

/** The index is opened for each request, so that no build or withdrawal ever finds it held. */
export function tryIndex<Result>(workbench: Workbench, work: (index: Index) => Result): Result | undefined {
  const index = openIndex(workbench.output.private, workbench.manifest.digest);
  try {
    return index && work(index);
  } finally {
    index?.close();
  }
}

export function withIndex<Result>(workbench: Workbench, work: (index: Index) => Result): Result {
  const done = tryIndex(workbench, (index) => ({ result: work(index) }));
  if (!done) throw new HTTPException(409, { message: 'This batch has no review index yet. Rebuild once.' });
  return done.result;
}

/** A subquery for the terms or hashes that have a decision of these kinds. A slot is written `kind:subject`. */
export function decidedSql(kinds: readonly string[]): string {
  const tests = kinds.map((kind) => `slot GLOB '${kind}:*'`).join(' OR ');
  return `(SELECT substr(slot, instr(slot, ':') + 1) FROM review.decisions WHERE ${tests})`;
}

/** SQL and parameters for "one of the columns holds the text". SQLite folds the case of ASCII letters only. */
export function holding(columns: string[], text: string): { sql: string; patterns: string[] } {
  const lower = text.toLowerCase();
  const titled = lower.replace(/(?<!\p{L})\p{L}/gu, (initial) => initial.toUpperCase());
  const spellings = /^[ -~]*$/.test(text) ? [text] : [...new Set([text, lower, titled, text.toUpperCase()])];
  const patterns = spellings.map((spelling) => `%${spelling.replace(/[\\%_]/g, '\\$&')}%`);
  const tests = columns.flatMap((column) => patterns.map(() => `${column} LIKE ? ESCAPE '\\'`));
  return { sql: `(${tests.join(' OR ')})`, patterns: columns.flatMap(() => patterns) };
}

export function countOf(index: Index, from: string, ...parameters: unknown[]): number {
  return (
    index
      .prepare<unknown[], number>(`SELECT count(*) ${from}`)
      .pluck()
      .get(...parameters) ?? 0
  );
}
