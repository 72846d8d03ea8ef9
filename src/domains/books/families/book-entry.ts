import { factFamily } from '../../../tasks/items/index.js';
import { lineQueues } from './book-entry/lines.js';
import { paperQueues } from './book-entry/papers.js';

export const bookEntry = factFamily({
  id: 'book-entry',
  title: 'Book the entry',
  // A paper follows its party's earlier entries. A line without one follows the habits of the whole book.
  divides: ['party', 'month'],
  needs:
    'a ledger, cash book or spend list with accounts or categories, dated over long enough for parties to recur',
  *queues(context) {
    if (context.division !== 'month') yield* paperQueues(context);
    if (context.division !== 'party') yield* lineQueues(context);
  },
});
