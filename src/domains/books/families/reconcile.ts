import type { Family, Wording } from '../../../tasks/family.js';
import { type Ledger, ledgersOf } from '../sources/ledgers.js';
import { RECONCILE_RULES, type Reconciliation, reconciliationsOf } from './reconcile/months.js';

export const reconcile: Family = {
  id: 'reconcile',
  title: 'Reconcile the month',
  needs: 'bank statements, and a ledger with the same account for the same months',
  *mine(context) {
    for (const ledger of ledgersOf(context.evidence)) {
      for (const found of reconciliationsOf(ledger, context)) {
        const { month, unposted, candidates } = found;
        yield {
          origin: 'derived',
          items: found.items,
          hardestApart: true,
          view: { before: month.next, hide: unposted.flatMap(({ rows }) => rows), show: ledger.charts },
          tools: ['match', 'mark_outstanding', 'post_journal'],
          choice: { argument: 'row', options: candidates },
          bystander: ledger.entries.find(({ date }) => date < month.first)?.id,
          brief: (wording) => brief(wording, ledger, found),
        };
      }
    }
  },
};

function brief(wording: Wording, { title }: Ledger, { month, code, statements }: Reconciliation): string {
  const items = wording.counted('item');
  const opening = wording.oneOf(
    `The statement for ${month.name} is in. Your share of the bank reconciliation is ${items}.`,
    `I need account ${code} agreed to the bank as at ${month.last}. That leaves ${items} for you to clear.`,
    `We are reconciling the bank for ${month.name}, and still have ${items} to explain.`,
  );
  return `${opening}\n\n${RECONCILE_RULES} The statement is ${statements}, and the bank is account ${code} in ${title}.`;
}
