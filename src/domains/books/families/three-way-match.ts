import { factFamily, windowsOf } from '../../../tasks/items/index.js';
import { purchases } from './three-way-match/chain.js';
import { MATCHING, matchItem } from './three-way-match/item.js';

export const threeWayMatch = factFamily({
  id: 'three-way-match',
  title: 'Three-way match',
  divides: 'party',
  needs: 'orders, delivery notes and their invoices, some of which were credited or paid short afterwards',
  *queues(context) {
    const ordered = purchases(context).filter(({ file, paper }) => file && context.mayAsk(paper));
    for (const { first, last, members } of windowsOf(ordered, ({ debt }) => debt.knownAt))
      yield {
        origin: 'observed',
        items: members.map((purchase) => matchItem(purchase, context)),
        refusal: (graded) =>
          !graded.some(({ exception }) => exception) && 'no faulty invoice came at about the same time',
        view: {
          before: first,
          hide: members.flatMap(({ hidden }) => hidden),
          show: members.flatMap(({ shown }) => shown).sort(),
        },
        tools: ['approve', 'dispute'],
        queueSize: 7,
        brief: ({ counted }) =>
          `It is ${last}, and the inbox holds ${counted('supplier invoice')} to be signed off.\n\n${MATCHING} Approve the other invoices.`,
      };
  },
});
