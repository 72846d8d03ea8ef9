import type { Family, Wording } from '../family.js';
import { type Ledger, ledgersOf, type Month } from '../sources/ledgers.js';
import { REVIEW_RULES, reviewsOf } from './fix-error/review.js';

const FEWEST_RIGHT_ENTRIES = 8;
const MOST_RIGHT_ENTRIES = 26;

export const fixError: Family = {
  id: 'fix-error',
  title: 'Find and fix the error',
  needs: 'invoices, and a ledger in which some of their entries were later reversed or reclassified',
  *mine(context) {
    for (const ledger of ledgersOf(context.evidence)) {
      for (const { month, reviewed, hide } of reviewsOf(ledger, context)) {
        const all = reviewed.map(({ item }) => item);
        const wrong = all.filter(({ exception }) => exception);
        // Every queue needs a wrong entry, or confirming everything would pay.
        const right = all.filter(({ exception }) => !exception).slice(0, wrong.length * MOST_RIGHT_ENTRIES);
        for (let left = all.length - wrong.length - right.length; left > 0; left--)
          context.drop('its month has too few corrected entries to mix it with');
        if (wrong.length === 0) continue;
        const queues = Math.max(
          1,
          Math.ceil(right.length / MOST_RIGHT_ENTRIES),
          Math.min(wrong.length, Math.floor(right.length / FEWEST_RIGHT_ENTRIES)),
        );
        yield {
          origin: 'observed',
          items: [...right, ...wrong],
          view: { before: month.next, hide, show: ledger.charts },
          tools: ['confirm_entry', 'reverse', 'post_journal'],
          queueSize: Math.max(1, Math.ceil(right.length / queues)),
          bystander: ledger.entries.find(({ date }) => date < month.first)?.id,
          brief: (wording) => brief(wording, ledger, month),
        };
      }
    }
  },
};

function brief(wording: Wording, { title }: Ledger, { name, last }: Month): string {
  const entries = wording.counted('entry', 'entries');
  const opening = wording.oneOf(
    `Before we close ${name}, please go over ${entries} for invoices and credit notes. I doubt that all are right.`,
    `It is ${last}. The figures for the month look odd to me, so I have picked ${entries} for you to check.`,
    `Please review ${entries} posted in ${name}, and put right whatever is wrong.`,
  );
  return `${opening}\n\n${REVIEW_RULES} The queue shows each entry's lines, debits positive. The ledger is in ${title}.`;
}
