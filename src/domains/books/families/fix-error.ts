import { groupBy } from '../../../model/collections.js';
import type { Family, WorkItem } from '../../../tasks/family.js';
import { worklistOf } from '../../../tasks/items/index.js';
import { ledgersOf } from '../sources/ledgers.js';
import { POSTED_TO } from '../tools/review.js';
import { REVIEWING, reviewsOf } from './fix-error/review.js';

const FEWEST_LOOK_ALIKES = 2;
const MOST_RIGHT_ENTRIES = 26;

export const fixError: Family = {
  id: 'fix-error',
  title: 'Find and fix the error',
  divides: 'party',
  needs: 'invoices, and a ledger in which some of their entries were later reversed or reclassified',
  *mine(context) {
    const keep = <T>(some: readonly T[], stays: (one: T, at: number) => boolean, reason: string): T[] =>
      some.filter((one, at) => stays(one, at) || context.drop(reason));
    for (const ledger of ledgersOf(context.evidence))
      for (const { month, reviewed, hide } of reviewsOf(ledger, context)) {
        const byPaper = groupBy(reviewed, ({ booking }) => booking.paper);
        const shown = keep(
          reviewed,
          (one) => byPaper.get(one.booking.paper)?.at(-1) === one,
          'beside its double, it would show the error in the queue',
        );
        const worklist = worklistOf(
          {
            origin: 'observed',
            items: shown.map(({ item }) => item),
            view: { before: month.next, hide, show: ledger.charts },
            tools: ['confirm_entry', 'reverse', 'post_journal'],
            brief: ({ counted }) =>
              `Before we close ${month.name}, please go over ${counted('entry', 'entries')} for invoices and credit ` +
              `notes. I doubt that all are right.\n\n${REVIEWING} The ledger is in ${ledger.title}.`,
          },
          context,
        );
        const sound = worklist.items.filter(({ exception }) => !exception);
        const byShape = groupBy(sound, linesIn);
        const lookAlikes = (one: WorkItem): WorkItem[] =>
          byShape.get(linesIn(one))?.slice(0, FEWEST_LOOK_ALIKES) ?? [];
        const wrong = keep(
          worklist.items.filter(({ exception }) => exception),
          (one) => lookAlikes(one).length === FEWEST_LOOK_ALIKES,
          'its number of lines would mark it out as wrong',
        );
        // Every queue needs a wrong entry, or confirming everything would earn the reward.
        const right = keep(
          [...new Set([...wrong.flatMap(lookAlikes), ...sound])],
          (_, at) => at < wrong.length * MOST_RIGHT_ENTRIES,
          'its month has too few corrected entries to mix it with',
        );
        // A month's errors share a queue where they fit, so that spotting one kind is not the whole task.
        const queueSize = Math.ceil(right.length / Math.ceil(right.length / MOST_RIGHT_ENTRIES));
        if (wrong.length > 0) yield { ...worklist, items: [...right, ...wrong], queueSize };
      }
  },
};

const linesIn = ({ facts }: WorkItem): number =>
  Object.keys(facts).filter((name) => name.startsWith(POSTED_TO)).length;
