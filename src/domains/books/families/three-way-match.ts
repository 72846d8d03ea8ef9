import type { IsoDate } from '../../../model/dates.js';
import type { Family, Wording } from '../../../tasks/family.js';
import { windowsOf } from '../../../tasks/windows.js';
import { purchases } from './three-way-match/chain.js';
import { MATCHING_CONVENTIONS, matchItem } from './three-way-match/item.js';

/** The number of correct invoices in a queue. Faulty ones are added to it. */
const QUEUE_SIZE = 7;

export const threeWayMatch: Family = {
  id: 'three-way-match',
  title: 'Three-way match',
  needs: 'orders, delivery notes and their invoices, some of which were credited or paid short afterwards',
  *mine(context) {
    const ordered = purchases(context).filter(({ file, paper }) => file && context.mayAsk(paper));
    for (const { first, last, members } of windowsOf(ordered, ({ debt }) => debt.knownAt)) {
      const items = members.flatMap((purchase) => matchItem(purchase, context) ?? []);
      if (!items.some(({ exception }) => exception)) {
        for (const _ of items) context.drop('no faulty invoice came at about the same time');
        continue;
      }
      yield {
        origin: 'observed',
        items,
        view: {
          before: first,
          hide: members.flatMap(({ hidden }) => hidden),
          show: members.flatMap(({ shown }) => shown).sort(),
        },
        tools: ['approve', 'dispute'],
        queueSize: QUEUE_SIZE,
        bystander: members[0]?.shown[0],
        brief: (wording) => brief(wording, last),
      };
    }
  },
};

function brief(wording: Wording, today: IsoDate): string {
  const invoices = wording.counted('supplier invoice');
  const opening = wording.oneOf(
    `It is ${today}, and ${invoices} in the inbox are waiting for sign-off. I do not want to pay for anything that we did not get.`,
    `As of ${today} the inbox holds ${invoices}. Please check each against its order and what arrived.`,
    `Today is ${today}. Before the next payment run, tell me which of the ${invoices} in the inbox we can pass.`,
  );
  return `${opening}\n\n${MATCHING_CONVENTIONS} Approve the others.`;
}
