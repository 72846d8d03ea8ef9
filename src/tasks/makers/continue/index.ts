import { HARDENING } from '../../jobs/harden.js';
import type { JobDraft, Maker } from '../../jobs/maker.js';
import { complete } from './complete.js';
import { joined, type Period, periodsOf } from './periods.js';
import { type BookSearch, bookSearches } from './search.js';
import { writeUp } from './write-up.js';

/** A half's books share these, since each period costs a search and a proof, and more of one book teach little. */
const PERIODS = 14;
const FEWEST_PERIODS = 2;

export const continueMaker: Maker = {
  id: 'continue',
  title: 'Continue the book',
  divides: 'period',
  needs:
    'a table or a journal of 20 or more dated rows, which follow from earlier rows or from other records',
  settings: HARDENING,
  *make(context, catalogue) {
    const { seed, tasks = Number.POSITIVE_INFINITY } = context.generate?.continue ?? {};
    // The whole of the work comes first. Only a book that has no source on the desk keeps its given columns.
    const searches = bookSearches(context, catalogue, [writeUp, complete]);
    const most = Math.max(FEWEST_PERIODS, Math.floor(PERIODS / searches.length));
    for (const search of searches)
      yield* jobsOf(search, periodsOf(search.book.entries, Math.min(most, tasks), seed));
  },
};

function* jobsOf(search: BookSearch, periods: Period[]): Iterable<JobDraft> {
  const drop = (period: Period | undefined): void => {
    for (const _ of period?.entries ?? [])
      search.context.drop('too little of its period follows from the desk');
  };
  // The latest periods have the most precedent, so they show best whether a way can work.
  let barren: Period | undefined;
  for (const next of periods.toReversed()) {
    const longer = barren && joined(next, barren, search.book.entries);
    if (!longer) drop(barren);
    const draft = search.draft(longer ?? next);
    barren = draft ? undefined : (longer ?? next);
    if (draft) yield draft;
  }
  drop(barren);
}
