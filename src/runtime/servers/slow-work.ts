import type { Origin } from '../origins.js';
import { queryTable } from '../tools/query-table.js';
import { readDocument } from '../tools/read-document.js';
import { readRange } from '../tools/read-range.js';
import { search } from '../tools/search.js';
import { viewPage } from '../tools/view-page.js';
import { searchTerms } from '../world/search-terms.js';

/** To go through this many hits or rows takes about as long as to hand the call to a thread. */
const MOST_QUICK_SEGMENTS = 200;
/** The tool refuses a longer query. */
const LONGEST_QUERY = 200;
const DOCUMENT_READERS = new Set([queryTable, readDocument, readRange].map(({ name }) => name));

/** Whether a call changes nothing and could take long. The arguments are as the agent sent them. */
export function isSlowRead({ world, task }: Origin, tool: string, args: unknown): boolean {
  if (!task.tools.includes(tool) || typeof args !== 'object' || args === null) return false;
  if (tool === viewPage.name) return true;
  if (tool === search.name && 'query' in args && typeof args.query === 'string') {
    const terms = args.query.length > LONGEST_QUERY ? [] : searchTerms(args.query);
    return terms.length > 0 && world.hasMoreHits(terms, MOST_QUICK_SEGMENTS);
  }
  const document = DOCUMENT_READERS.has(tool) && 'document' in args ? args.document : undefined;
  return typeof document === 'string' && world.hasMoreSegments(document.trim(), MOST_QUICK_SEGMENTS);
}

/** A job's grader reads whole books, and formulas are recalculated. Any other check only compares what was written. */
export function isSlowToGrade({ task, key }: Origin): boolean {
  const hasFormulas = key.checks.some(
    (check) => check.type === 'item' && check.rules.some(({ type }) => type === 'formulas'),
  );
  return task.handIn !== undefined || hasFormulas;
}
