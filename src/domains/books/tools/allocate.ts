import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import {
  amountArgument,
  halves,
  minorUnits,
  requireVisible,
  subjectOf,
  textArgument,
} from '../../../runtime/tools/arguments.js';

export const ALLOCATIONS = 'allocations';

export const allocate = defineTool({
  name: 'allocate',
  lists: { [ALLOCATIONS]: { by: 'invoice' } },
  description: 'Sets part or all of a payment against one invoice or credit note. Call it once for each.',
  input: z.strictObject({
    line: textArgument('The id of the payment, from list_items.'),
    invoice: textArgument("The id of the invoice's document, or of its ledger row where the brief says so."),
    amount: amountArgument('Positive for an invoice, negative for a credit note that was netted off.'),
  }),
  inParts: (args) => halves(args.amount).map((amount) => ({ ...args, amount })),
  run({ line, invoice, amount: typed }, desk) {
    const { item, currency } = subjectOf(line, desk);
    requireVisible(invoice, desk);
    const amount = minorUnits(typed, currency);
    if (amount === 0) throw new ToolError('The amount cannot be zero.');
    return desk.log.add([{ book: ALLOCATIONS, item, fields: { invoice, amount } }]);
  },
});
