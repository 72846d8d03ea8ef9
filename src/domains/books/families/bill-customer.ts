import type { Family } from '../../../tasks/family.js';
import { hourWorklists } from './bill-customer/hours.js';
import { sales } from './bill-customer/item.js';
import { orderWorklists } from './bill-customer/orders.js';

export const billCustomer: Family = {
  id: 'bill-customer',
  title: 'Bill the customer',
  needs:
    "sales invoices with the customers' orders or our quotes, or with a timesheet and the contracts that give its rates",
  *mine(context) {
    const all = sales(context);
    yield* hourWorklists(all, context);
    yield* orderWorklists(all, context);
  },
};
