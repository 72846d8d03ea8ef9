import { join } from 'node:path';
import { openWorld } from '../../../src/pack/world/open.js';
import { applyCash } from './apply-cash.js';
import { billCustomer } from './bill-customer.js';
import { bookEntry } from './book-entry.js';
import { closeMonth, fixError, reconcile, taxReturn } from './closing.js';
import { truthContext } from './context.js';
import { fileDocuments } from './file-documents.js';
import { keepRegister } from './keep-register.js';
import { answerRequest, routeInbox, traceThread } from './mail.js';
import { nextVersion } from './next-version.js';
import { preparePayment } from './prepare-payment.js';
import { purchaseToPayment } from './purchase-to-payment.js';
import { restoreFormulas } from './restore-formulas.js';
import { threeWayMatch } from './three-way-match.js';
import { whoOwesWhat } from './who-owes-what.js';

/** By family: whether an item's check is what the generator knows really happened. */
const AGREES = {
  'answer-request': answerRequest,
  'route-inbox': routeInbox,
  'trace-thread': traceThread,
  'prepare-payment': preparePayment,
  'who-owes-what': whoOwesWhat,
  'three-way-match': threeWayMatch,
  'bill-customer': billCustomer,
  'purchase-to-payment': purchaseToPayment,
  'apply-cash': applyCash,
  'book-entry': bookEntry,
  'restore-formulas': restoreFormulas,
  'next-version': nextVersion,
  'keep-register': keepRegister,
  'file-documents': fileDocuments,
  reconcile,
  'fix-error': fixError,
  'tax-return': taxReturn,
  'close-month': closeMonth,
};

export function keyFaults(half, keyed, truth, key) {
  const world = openWorld(join(half, 'world.sqlite'));
  const context = truthContext(world, truth, key);
  const faults = keyed.flatMap(({ task, key: { checks } }) =>
    checks
      .filter((check) => check.type === 'item' && !AGREES[task.family]?.(check, task, context))
      .map((check) => ({ family: task.family, task: task.id, ...check })),
  );
  world.close();
  return faults;
}
