import { z } from 'zod';
import { sum } from '../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../model/money.js';
import { defineTool } from '../../../runtime/tool.js';
import {
  amountArgument,
  itemArgument,
  minorUnits,
  requireVisible,
  subjectOf,
  textArgument,
} from '../../../runtime/tools/arguments.js';

export const OPEN_ITEMS = 'open_items';

const openItemSchema = z.strictObject({
  invoice: textArgument(
    "The id of the invoice's or credit note's document, or of its ledger row where the brief says so.",
  ),
  amount: amountArgument('What is left of it, with tax; negative for a credit note.'),
});

export const setBalance = defineTool({
  name: 'set_balance',
  lists: { [OPEN_ITEMS]: { by: 'invoice' } },
  description: "Records all that is open on one party's account. Call it once for each party.",
  input: z.strictObject({
    item: itemArgument,
    open_items: z.array(openItemSchema).min(1).max(200).describe('Everything that is not fully settled.'),
  }),
  run({ item: id, open_items: listed }, desk) {
    const { item, currency = NO_CURRENCY } = subjectOf(id, desk);
    const open = listed.map(({ invoice, amount }) => {
      requireVisible(invoice, desk);
      return { invoice, amount: minorUnits(amount, currency) };
    });
    const balance = formatMoney({ minor: sum(open.map(({ amount }) => amount)), currency });
    const { write } = desk.log.add(open.map((fields) => ({ book: OPEN_ITEMS, item, fields })));
    return { write, balance };
  },
});
