import { z } from 'zod';
import type { Entry } from '../../../model/checks.js';
import { sum } from '../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../model/money.js';
import { extend, thousandths } from '../../../model/quantities.js';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import {
  amountArgument,
  calendarDate,
  itemArgument,
  minorUnits,
  optional,
  subjectOf,
  textArgument,
} from '../../../runtime/tools/arguments.js';

/** One entry for each invoice: `customer`, `tax` and `due`. */
export const INVOICES = 'invoices';
/** One entry for each line: its `price`, and as `amount` its quantity in thousandths. */
export const INVOICE_LINES = 'invoice_lines';

const lineSchema = z.strictObject({
  description: optional(textArgument('Any wording.')),
  quantity: textArgument('A plain decimal such as 7.5.'),
  price: amountArgument('For one unit, before tax.'),
});

export const createInvoice = defineTool({
  name: 'create_invoice',
  lists: { [INVOICE_LINES]: { by: 'price' } },
  description: 'Raises a sales invoice, and gives its total.',
  input: z.strictObject({
    item: itemArgument,
    customer: textArgument("The customer's name."),
    lines: z.array(lineSchema).min(1).max(200).describe('What is charged for.'),
    tax: amountArgument('The tax on the whole invoice; 0 if there is none.'),
    due: textArgument('The date by which it must be paid, as YYYY-MM-DD.'),
  }),
  run({ item: id, customer, lines, tax: typedTax, due }, desk) {
    const { item, currency = NO_CURRENCY } = subjectOf(id, desk);
    const charges = lines.map(({ quantity, price }) => {
      const amount = thousandths(quantity);
      if (!amount)
        throw new ToolError(`"${quantity}" is not a quantity. Write a plain decimal other than zero.`);
      return { amount, price: minorUnits(price, currency) };
    });
    const tax = minorUnits(typedTax, currency);
    const total = sum(charges.map(({ amount, price }) => extend(amount, price))) + tax;
    const written = desk.log.add([
      { book: INVOICES, item, fields: { customer, tax, due: calendarDate(due) } },
      ...charges.map((fields): Entry => ({ book: INVOICE_LINES, item, fields })),
    ]);
    return { ...written, total: formatMoney({ minor: total, currency }) };
  },
});
