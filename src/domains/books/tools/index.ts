import { allocate } from './allocate.js';
import { approve } from './approve.js';
import { bookLine } from './book-line.js';
import { createInvoice } from './create-invoice.js';
import { dispute } from './dispute.js';
import { reportBalance, setBox } from './figures.js';
import { move } from './move.js';
import { pay } from './pay.js';
import { postJournal } from './post-journal.js';
import { markOutstanding, match } from './reconcile.js';
import { confirmEntry, reverse } from './review.js';
import { setBalance } from './set-balance.js';

export const TOOLS = [
  allocate,
  postJournal,
  bookLine,
  move,
  pay,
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
