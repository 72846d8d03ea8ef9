import { groupBy } from '../../../model/collections.js';
import type { Family, MiningContext, Wording, WorkItem } from '../../../tasks/family.js';
import { type Ledger, ledgersOf, type Month } from '../sources/ledgers.js';
import { REVIEW_RULES, type Reviewed, reviewsOf } from './fix-error/review.js';

const FEWEST_LOOK_ALIKES = 2;
const MOST_RIGHT_ENTRIES = 26;

export const fixError: Family = {
  id: 'fix-error',
  title: 'Find and fix the error',
  needs: 'invoices, and a ledger in which some of their entries were later reversed or reclassified',
  *mine(context) {
    for (const ledger of ledgersOf(context.evidence)) {
      for (const { month, reviewed, hide } of reviewsOf(ledger, context)) {
        const { right, wrong } = withoutTells(reviewed, context);
        if (wrong.length === 0) continue;
        // A month's errors share a queue where they fit, so that spotting one kind is not the whole job.
        const queues = Math.max(1, Math.ceil(right.length / MOST_RIGHT_ENTRIES));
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

/** The entries of a month in which the queue alone does not show which are wrong. */
function withoutTells(
  reviewed: readonly Reviewed[],
  { drop }: MiningContext,
): Record<'right' | 'wrong', WorkItem[]> {
  const keep = (
    some: readonly Reviewed[],
    stays: (one: Reviewed, at: number) => boolean,
    reason: string,
  ): Reviewed[] =>
    some.filter((one, at) => {
      if (stays(one, at)) return true;
      drop(reason);
      return false;
    });
  const shapeOf = ({ booking }: Reviewed): number => booking.entry.nets.size;
  const byPaper = groupBy(reviewed, ({ booking }) => booking.paper);
  const shown = keep(
    reviewed,
    (one) => byPaper.get(one.booking.paper)?.at(-1) === one,
    'beside its double, it would show the error in the queue',
  );
  const sound = shown.filter(({ item }) => !item.exception);
  const byShape = groupBy(sound, shapeOf);
  const lookAlikes = (one: Reviewed): Reviewed[] =>
    byShape.get(shapeOf(one))?.slice(0, FEWEST_LOOK_ALIKES) ?? [];
  const wrong = keep(
    shown.filter(({ item }) => item.exception),
    (one) => lookAlikes(one).length === FEWEST_LOOK_ALIKES,
    'its number of lines would mark it out as wrong',
  );
  // Every queue needs a wrong entry, or confirming everything would earn the reward.
  const right = keep(
    [...new Set([...wrong.flatMap(lookAlikes), ...sound])],
    (_, at) => at < wrong.length * MOST_RIGHT_ENTRIES,
    'its month has too few corrected entries to mix it with',
  );
  return { right: right.map(({ item }) => item), wrong: wrong.map(({ item }) => item) };
}

function brief(wording: Wording, { title }: Ledger, { name, last }: Month): string {
  const entries = wording.counted('entry', 'entries');
  const opening = wording.oneOf(
    `Before we close ${name}, please go over ${entries} for invoices and credit notes. I doubt that all are right.`,
    `It is ${last}. The figures for the month look odd to me, so I have picked ${entries} for you to check.`,
    `Please review ${entries} posted in ${name}, and put right whatever is wrong.`,
  );
  return `${opening}\n\n${REVIEW_RULES} The queue shows each entry's lines, debits positive. The ledger is in ${title}.`;
}
