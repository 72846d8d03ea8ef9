import { factFamily } from '../../../tasks/items/index.js';
import { ledgersOf } from '../sources/ledgers.js';
import { reconciliationsOf } from './reconcile/months.js';

export const reconcile = factFamily({
  id: 'reconcile',
  title: 'Reconcile the month',
  divides: 'month',
  needs: 'bank statements, and a ledger with the same account for the same months',
  *queues(context) {
    for (const ledger of ledgersOf(context.evidence))
      for (const { month, items, unposted, candidates, request } of reconciliationsOf(ledger, context))
        yield {
          origin: 'derived',
          items,
          hardestApart: true,
          view: { before: month.next, hide: unposted.flatMap(({ rows }) => rows), show: ledger.charts },
          tools: ['match', 'mark_outstanding', 'post_journal'],
          choice: { argument: 'row', options: candidates },
          brief: ({ counted }) =>
            `The statement for ${month.name} is in. Your share of the bank reconciliation is ${counted('item')}.\n\n` +
            `${request} The ledger is in ${ledger.title}.`,
        };
  },
});
