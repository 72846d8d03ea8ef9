import { z } from 'zod';
import type { Entry } from '../../../model/checks.js';
import { type Desk, defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import {
  amountArgument,
  itemArgument,
  minorUnits,
  optional,
  requireVisible,
  subjectOf,
  textArgument,
} from '../../../runtime/tools/arguments.js';
import { APPROVALS, approve } from './approve.js';
import { JOURNAL } from './post-journal.js';

/** One entry for each transfer: `payee`, `amount` and, if it was given, `account`. */
export const PAYMENTS = 'payments';
/** One entry for each `invoice` that a transfer covers. */
const PAID_INVOICES = 'paid_invoices';

export const pay = defineTool({
  name: 'pay',
  lists: { [PAID_INVOICES]: 'rows' },
  description: 'Prepares one bank transfer.',
  input: z.strictObject({
    item: itemArgument,
    payee: textArgument('The name of the firm or person to be paid.'),
    account: optional(
      textArgument("The payee's IBAN, or the account number alone, where the brief asks for it."),
    ),
    amount: amountArgument('The money to be sent.'),
    invoices: optional(
      z
        .array(textArgument('The id of a document, or of a ledger row where the brief says so.'))
        .max(100)
        .describe('The invoices that it pays and the credit notes that it takes, if there are any.'),
    ),
  }),
  run({ item: id, payee, account, amount: typed, invoices = [] }, desk) {
    const { item, currency } = subjectOf(id, desk);
    const amount = minorUnits(typed, currency);
    if (amount <= 0) throw new ToolError('The amount must be more than zero.');
    for (const invoice of invoices) requireVisible(invoice, desk);
    // Where the desk approves invoices, each item is one, and the bank takes it only after the earlier steps.
    const controlled = desk.task.tools.includes(approve.name);
    const paid = controlled && invoices.length === 0 ? [item] : invoices;
    if (controlled) requireReleased(item, desk);
    const fields = { payee, amount, ...(account && { account: account.replace(/[\s-]/g, '') }) };
    const covered = paid.map((invoice): Entry => ({ book: PAID_INVOICES, item, fields: { invoice } }));
    return desk.log.add([{ book: PAYMENTS, item, fields }, ...covered]);
  },
});

function requireReleased(item: string, { log }: Desk): void {
  const books = new Set(log.about(item).flatMap(({ entries }) => entries.map(({ book }) => book)));
  if (!books.has(APPROVALS)) throw new ToolError('An invoice must be approved before it is paid.');
  if (!books.has(JOURNAL)) throw new ToolError('An invoice must be posted before it is paid.');
}
