import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { amountArgument, itemArgument, minorUnits, subjectOf } from '../../../runtime/tools/arguments.js';

const DISPUTES = 'disputes';
const DISPUTE_REASONS = ['quantity', 'price'] as const;

export const dispute = defineTool({
  name: 'dispute',
  lists: { [DISPUTES]: 'rows' },
  description: "Disputes one line of a supplier's invoice. Call it once for each line that is wrong.",
  input: z.strictObject({
    item: itemArgument,
    line: z.preprocess(
      (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
      z.int().min(1).max(10_000).describe("The line's place among the invoice's charges, from 1."),
    ),
    reason: z
      .enum(DISPUTE_REASONS)
      .describe(
        'quantity: more was billed than was delivered. price: the unit price is above the agreed one.',
      ),
    amount: amountArgument('How much too much the line charges, before tax.'),
  }),
  run({ item: id, line, reason, amount: typed }, desk) {
    const { item, currency } = subjectOf(id, desk);
    const amount = minorUnits(typed, currency);
    if (amount <= 0) throw new ToolError('The amount must be more than zero.');
    return desk.log.add([{ book: DISPUTES, item, fields: { line, reason, amount } }]);
  },
});
