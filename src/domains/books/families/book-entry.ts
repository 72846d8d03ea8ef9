import { factFamily } from '../../../tasks/items/index.js';
import { lineQueues } from './book-entry/lines.js';
import { paperQueues } from './book-entry/papers.js';

export const bookEntry = factFamily({
  id: 'book-entry',
  title: 'Book the entry',
  divides: 'party',
  needs:
    'a ledger, cash book or spend list with accounts or categories, dated over long enough for parties to recur',
  *queues(context) {
    yield* paperQueues(context);
    yield* lineQueues(context);
  },
});
