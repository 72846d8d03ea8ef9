import { z } from 'zod';
import type { Entry } from '../../model/checks.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import {
  AMOUNT_FORM,
  itemArgument,
  minorUnits,
  optional,
  requireVisible,
  subjectOf,
  textArgument,
} from './arguments.js';

/** One entry for each transfer: `payee`, `amount` and, if it was given, `account`. */
export const PAYMENTS = 'payments';
/** One entry for each `invoice` that a transfer covers. */
export const PAID_INVOICES = 'paid_invoices';

export const pay = defineTool({
  name: 'pay',
  description: 'Prepares one bank transfer.',
  input: z.strictObject({
    item: itemArgument,
    payee: textArgument('The name of the firm or person to be paid.'),
    account: optional(
      textArgument("The payee's IBAN, or the account number alone, where the brief asks for it."),
    ),
    amount: textArgument(`The money to be sent. ${AMOUNT_FORM}`),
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
    const fields = { payee, amount, ...(account && { account: account.replace(/[\s-]/g, '') }) };
    const covered = invoices.map((invoice): Entry => ({ book: PAID_INVOICES, item, fields: { invoice } }));
    return desk.log.add([{ book: PAYMENTS, item, fields }, ...covered]);
  },
});
