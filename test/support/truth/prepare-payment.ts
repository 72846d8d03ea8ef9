import { derivedId } from '../../../src/model/ids.js';
import { sameSet } from './context.js';

/** The rules of a transfer name just these papers, and come to their amounts. */
export function paysJust(rules, allocations, { paperOf }) {
  const expected = (book) => rules.find((rule) => rule.book === book)?.expected;
  const named = expected('paid_invoices')?.map(({ invoice }) =>
    [...new Set(invoice.anyOf.map((id) => paperOf(id)?.id))].join(),
  );
  return (
    named !== undefined &&
    sameSet(
      named,
      allocations.map(({ paper }) => paper),
    ) &&
    expected('payments').amount.anyOf[0] === allocations.reduce((total, { amount }) => total + amount, 0)
  );
}

const isDebit = (world, row) => world.segment(row).text.split('\t')[1] === 'DD';

export function preparePayment({ item, exception, rules }, task, context) {
  const row = task.subjects.find((id) => derivedId('item', 'payment', id) === item);
  const line = row && context.bankLineOf(row);
  if (!line || isDebit(context.world, row) !== Boolean(exception)) return false;
  return exception || paysJust(rules, line.allocations, context);
}
