import { allocate } from '../../domains/books/tools/allocate.js';
import { approve } from '../../domains/books/tools/approve.js';
import { bookLine } from '../../domains/books/tools/book-line.js';
import { createInvoice } from '../../domains/books/tools/create-invoice.js';
import { dispute } from '../../domains/books/tools/dispute.js';
import { reportBalance, setBox } from '../../domains/books/tools/figures.js';
import { move } from '../../domains/books/tools/move.js';
import { pay } from '../../domains/books/tools/pay.js';
import { postJournal } from '../../domains/books/tools/post-journal.js';
import { markOutstanding, match } from '../../domains/books/tools/reconcile.js';
import { confirmEntry, reverse } from '../../domains/books/tools/review.js';
import { setBalance } from '../../domains/books/tools/set-balance.js';
import { forward, send } from '../../domains/mail/tools/mail.js';
import { recalculate } from '../../domains/workbooks/tools/recalculate.js';
import { insertRow, setCell } from '../../domains/workbooks/tools/set-cell.js';
import { fill, setFormula } from '../../domains/workbooks/tools/set-formula.js';
import type { Tool } from '../tool.js';
import { appendRow } from './append-row.js';
import { askColleague } from './ask-colleague.js';
import { calculate } from './calculate.js';
import { EDIT_TOOLS } from './edit.js';
import { finish } from './finish.js';
import { flag } from './flag.js';
import { listDocuments } from './list-documents.js';
import { listItems } from './list-items.js';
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
  [...SHARED_TOOLS, ...FAMILY_TOOLS, ...EDIT_TOOLS, viewPage].map((tool) => [tool.name, tool]),
);
