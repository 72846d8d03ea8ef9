import type { Family } from '../family.js';
import { curiosity, toolGraph } from '../generate/index.js';
import { answerRequest } from './answer-request.js';
import { applyCash } from './apply-cash.js';
import { billCustomer } from './bill-customer.js';
import { bookEntry } from './book-entry.js';
import { claimExpenses } from './claim-expenses.js';
import { closeMonth } from './close-month.js';
import { fileDocuments } from './file-documents.js';
import { fillBudget } from './fill-budget.js';
import { fixError } from './fix-error.js';
import { keepRegister } from './keep-register.js';
import { nextVersion } from './next-version.js';
import { preparePayment } from './prepare-payment.js';
import { purchaseToPayment } from './purchase-to-payment.js';
import { reconcile } from './reconcile.js';
import { restoreFormulas } from './restore-formulas.js';
import { routeInbox } from './route-inbox.js';
import { runPayroll } from './run-payroll.js';
import { taxReturn } from './tax-return.js';
import { threeWayMatch } from './three-way-match.js';
import { traceThread } from './trace-thread.js';
import { whoOwesWhat } from './who-owes-what.js';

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
];
