import type { Family } from '../../../tasks/family.js';
import { lineWorklists } from './book-entry/lines.js';
import { paperWorklists } from './book-entry/papers.js';

export const bookEntry: Family = {
  id: 'book-entry',
  title: 'Book the entry',
  needs:
    'a ledger, cash book or spend list with accounts or categories, dated over long enough for parties to recur',
  *mine(context) {
    yield* paperWorklists(context);
    yield* lineWorklists(context);
  },
};
