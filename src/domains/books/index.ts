import type { Domain } from '../domain.js';
import { extractAccountStatement } from './extract/account-statement.js';
import { extractBooks } from './extract/books/index.js';
import { extractContract } from './extract/contract.js';
import { extractEInvoice } from './extract/einvoice/index.js';
import { checkEmbeddedInvoices } from './extract/embedded.js';
import { extractPapers } from './extract/paper/index.js';
import { REVISIONS } from './extract/revisions/index.js';
import { applyCash } from './families/apply-cash.js';
import { billCustomer } from './families/bill-customer.js';
import { bookEntry } from './families/book-entry.js';
import { claimExpenses } from './families/claim-expenses.js';
import { closeMonth } from './families/close-month.js';
import { fileDocuments } from './families/file-documents.js';
import { fillBudget } from './families/fill-budget.js';
import { fixError } from './families/fix-error.js';
import { keepRegister } from './families/keep-register.js';
import { preparePayment } from './families/prepare-payment.js';
import { purchaseToPayment } from './families/purchase-to-payment.js';
import { reconcile } from './families/reconcile.js';
import { runPayroll } from './families/run-payroll.js';
import { taxReturn } from './families/tax-return.js';
import { threeWayMatch } from './families/three-way-match.js';
import { whoOwesWhat } from './families/who-owes-what.js';
import { linker } from './links/index.js';
import { KINDS, RECORDS } from './records.js';
import { TOOLS } from './tools/index.js';

/** Bookkeeping: invoices and other papers, bank statements, ledgers and registers. */
export const books: Domain = {
  name: 'books',
  version: 1,
  records: RECORDS,
  kinds: KINDS,
  extractors: [extractEInvoice, extractPapers, extractContract, extractAccountStatement, extractBooks],
  crossChecks: [checkEmbeddedInvoices],
  revisions: REVISIONS,
  linkers: [linker],
  families: [
    applyCash,
    bookEntry,
    keepRegister,
    fileDocuments,
    preparePayment,
    whoOwesWhat,
    threeWayMatch,
    billCustomer,
    purchaseToPayment,
    reconcile,
    fixError,
    taxReturn,
    closeMonth,
    runPayroll,
    claimExpenses,
    fillBudget,
  ],
  tools: TOOLS,
};
