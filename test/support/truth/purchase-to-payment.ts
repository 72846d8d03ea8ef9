import { bookEntry } from './book-entry.js';
import { paysJust } from './prepare-payment.js';
import { threeWayMatch } from './three-way-match.js';

export function purchaseToPayment(check, task, context) {
  if (!threeWayMatch(check, task, context)) return false;
  if (check.exception) return true;
  const [, journal, ...transfer] = check.rules;
  const invoice = context.paperOf(check.item).id;
  const line = context.truth.bankLines.find(({ allocations }) =>
    allocations.some(({ paper }) => paper === invoice),
  );
  const statement = context.world.segmentsOf(context.idOf(line.file));
  const collected = statement.find(({ row }) => row?.index === line.row).text.split('\t')[1] === 'DD';
  const share = line.allocations.filter(({ paper }) => paper === invoice);
  return (
    bookEntry({ ...check, rules: [journal] }, task, context) &&
    (collected ? transfer.length === 0 : paysJust(transfer, share, context))
  );
}
