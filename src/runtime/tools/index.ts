import type { Tool } from '../tool.js';
import { allocate } from './allocate.js';
import { appendRow } from './append-row.js';
import { approve } from './approve.js';
import { askColleague } from './ask-colleague.js';
import { bookLine } from './book-line.js';
import { calculate } from './calculate.js';
import { createInvoice } from './create-invoice.js';
import { dispute } from './dispute.js';
import { reportBalance, setBox } from './figures.js';
import { finish } from './finish.js';
import { flag } from './flag.js';
import { listDocuments } from './list-documents.js';
import { listItems } from './list-items.js';
import { forward, send } from './mail.js';
import { move } from './move.js';
import { pay } from './pay.js';
import { postJournal } from './post-journal.js';
import { queryTable } from './query-table.js';
import { readDocument } from './read-document.js';
import { readRange } from './read-range.js';
import { recalculate } from './recalculate.js';
import { markOutstanding, match } from './reconcile.js';
import { reportAnswer } from './report-answer.js';
import { confirmEntry, reverse } from './review.js';
import { search } from './search.js';
import { setBalance } from './set-balance.js';
import { insertRow, setCell } from './set-cell.js';
import { fill, setFormula } from './set-formula.js';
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
const FAMILY_TOOLS: readonly Tool[] = [
  askColleague,
  reportAnswer,
  allocate,
  postJournal,
  bookLine,
  appendRow,
  move,
  forward,
  send,
  pay,
  setFormula,
  fill,
  recalculate,
  setCell,
  insertRow,
  approve,
  dispute,
  setBalance,
  createInvoice,
  match,
  markOutstanding,
  confirmEntry,
  reverse,
  setBox,
  reportBalance,
];

export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  [...SHARED_TOOLS, ...FAMILY_TOOLS, viewPage].map((tool) => [tool.name, tool]),
);
