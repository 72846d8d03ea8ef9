import { applyCash } from '../../domains/books/families/apply-cash.js';
import { billCustomer } from '../../domains/books/families/bill-customer.js';
import { bookEntry } from '../../domains/books/families/book-entry.js';
import { claimExpenses } from '../../domains/books/families/claim-expenses.js';
import { closeMonth } from '../../domains/books/families/close-month.js';
import { fileDocuments } from '../../domains/books/families/file-documents.js';
import { fillBudget } from '../../domains/books/families/fill-budget.js';
import { fixError } from '../../domains/books/families/fix-error.js';
import { keepRegister } from '../../domains/books/families/keep-register.js';
import { preparePayment } from '../../domains/books/families/prepare-payment.js';
import { purchaseToPayment } from '../../domains/books/families/purchase-to-payment.js';
import { reconcile } from '../../domains/books/families/reconcile.js';
import { runPayroll } from '../../domains/books/families/run-payroll.js';
import { taxReturn } from '../../domains/books/families/tax-return.js';
import { threeWayMatch } from '../../domains/books/families/three-way-match.js';
import { whoOwesWhat } from '../../domains/books/families/who-owes-what.js';
import { answerRequest } from '../../domains/mail/families/answer-request.js';
import { routeInbox } from '../../domains/mail/families/route-inbox.js';
import { traceThread } from '../../domains/mail/families/trace-thread.js';
import { nextVersion } from '../../domains/workbooks/families/next-version.js';
import { restoreFormulas } from '../../domains/workbooks/families/restore-formulas.js';
import type { Family } from '../family.js';
import { curiosity, toolGraph } from '../generate/index.js';
import { MAKER_FAMILIES } from '../makers/index.js';

export const FAMILIES: readonly Family[] = [
  applyCash,
  bookEntry,
  keepRegister,
  restoreFormulas,
  nextVersion,
  fileDocuments,
  preparePayment,
  whoOwesWhat,
  threeWayMatch,
  billCustomer,
  purchaseToPayment,
  answerRequest,
  routeInbox,
  reconcile,
  fixError,
  taxReturn,
  closeMonth,
  runPayroll,
  traceThread,
  claimExpenses,
  fillBudget,
  toolGraph,
  curiosity,
  ...MAKER_FAMILIES,
];
