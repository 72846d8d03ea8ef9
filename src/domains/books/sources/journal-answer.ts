import type { Rule } from '../../../model/checks.js';
import { formatMoney } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import type { Nets } from '../solvers/journal.js';
import { JOURNAL } from '../tools/post-journal.js';
import type { Ledger } from './ledgers.js';

export function journalCall(item: string, nets: Nets, currency: string): Call {
  const lines = [...nets].map(([account, net]) => ({
    account,
    [net > 0 ? 'debit' : 'credit']: formatMoney({ minor: Math.abs(net), currency }),
  }));
  return { tool: 'post_journal', arguments: { item, lines } };
}

/** Only the net movement counts, so a reversal and a fresh entry are as right as one journal for the difference. */
export function journalRule(nets: Nets, { spellings }: Pick<Ledger, 'spellings'>): Rule {
  return {
    type: 'sums',
    book: JOURNAL,
    by: 'account',
    expected: [...nets].map(([account, amount]) => ({
      key: { match: 'text', anyOf: spellings(account) },
      amount,
    })),
  };
}
