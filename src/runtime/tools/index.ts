import type { Tool } from '../tool.js';
import { appendRow } from './append-row.js';
import { askColleague } from './ask-colleague.js';
import { calculate } from './calculate.js';
import { EDIT_TOOLS } from './edit.js';
import { finish } from './finish.js';
import { flag } from './flag.js';
import { listDocuments } from './list-documents.js';
import { listItems } from './list-items.js';
import { nextPeriod } from './next-period.js';
import { queryTable } from './query-table.js';
import { readDocument } from './read-document.js';
import { readRange } from './read-range.js';
import { reportAnswer } from './report-answer.js';
import { search } from './search.js';
import { undo } from './undo.js';
import { viewPage } from './view-page.js';

/** Every task has these. */
export const SHARED_TOOLS: readonly Tool[] = [
  listItems,
  listDocuments,
  search,
  readDocument,
  queryTable,
  readRange,
  calculate,
  flag,
  undo,
  finish,
];

/** A family names those that its tasks have. */
const FAMILY_TOOLS: readonly Tool[] = [askColleague, reportAnswer, appendRow];

/** The tools that belong to no domain. A world is handed those of the domains. */
export const GENERAL_TOOLS: ReadonlyMap<string, Tool> = new Map(
  [...SHARED_TOOLS, ...FAMILY_TOOLS, ...EDIT_TOOLS, viewPage, nextPeriod].map((tool) => [tool.name, tool]),
);
