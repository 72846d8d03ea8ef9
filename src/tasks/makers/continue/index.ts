import { unique } from '../../../model/collections.js';
import type { TypedTable } from '../../../model/derivation.js';
import { View } from '../../../runtime/world/view.js';
import { sourcesOf } from '../../derive/sources.js';
import type { MiningContext } from '../../family.js';
import type { JobDraft, Maker } from '../../jobs/maker.js';
import { type Book, booksOf, type History } from './books.js';
import { complete } from './complete.js';
import type { Setting } from './draft.js';
import { periodsOf } from './periods.js';
import { writeUp } from './write-up.js';

/** A way of asking is given up for a book after so many periods in a row that it makes nothing of. */
const MOST_FAILURES = 3;

export const continueMaker: Maker = {
  id: 'continue',
  title: 'Continue the book',
  needs:
    'a table or a journal of 20 or more dated rows, which follow from earlier rows or from other records',
  *make(context) {
    const view = new View(context.world, { filledBefore: '0001-01-01', hide: [], show: [], inbox: [] });
    const history = { view, sources: sourcesOf(view, context.evidence) };
    for (const book of booksOf(context, history)) yield* jobsOf(book, context, history);
  },
};

function* jobsOf(book: Book, context: MiningContext, history: History): Iterable<JobDraft> {
  const { evidence } = context;
  const own = new Set(book.parts.flatMap(({ deliverable }) => evidence.copiesOf(deliverable.document)));
  const tables = unique(evidence.documents.map(({ id }) => evidence.copiesOf(id)[0] ?? id))
    .filter((id) => !own.has(id))
    .flatMap((id) => history.sources.tablesOf(id));
  // The whole of the work comes first. Only a book that has no source on the desk keeps its given columns.
  const ways = [writeUp, complete].map((make) => ({ make, failures: 0 }));
  // The latest periods have the most precedent, so they show best whether a way can work.
  for (const period of periodsOf(book.entries).reverse()) {
    const setting: Setting = { context, history, book, period, others: knownBy(period.to, tables) };
    let draft: JobDraft | undefined;
    for (const way of ways.filter(({ failures }) => failures < MOST_FAILURES)) {
      draft = way.make(setting);
      way.failures = draft ? 0 : way.failures + 1;
      if (draft) break;
    }
    if (draft) yield draft;
    else for (const _ of period.entries) context.drop('too little of its period follows from the desk');
  }
}

function knownBy(day: string, tables: readonly TypedTable[]): TypedTable[] {
  return tables
    .map((table) => ({ ...table, rows: table.rows.filter((row) => row.day !== undefined && row.day <= day) }))
    .filter(({ rows }) => rows.length > 0);
}
