import { derivedId } from '../../../src/model/ids.js';
import { netsOf, sameSet } from './context.js';

export function billCustomer({ item, rules: [head, lines] }, task, { paperOf }) {
  const invoice = paperOf(task.subjects.find((id) => derivedId('item', 'invoice', id) === item));
  if (invoice?.side !== 'sale') return false;
  const hours = netsOf(
    invoice.lines.map(({ unitPrice, quantity }) => ({ account: unitPrice, amount: quantity * 1000 })),
  );
  return (
    head.expected.tax.anyOf[0] === invoice.tax &&
    head.expected.due.anyOf[0] === invoice.due &&
    sameSet(
      lines.expected.map(({ key, amount }) => [key.anyOf[0], amount]),
      hours,
    )
  );
}
