import { segmentsRead } from '../../../../verifiers/derivations/index.js';
import { unique } from '../../../model/collections.js';
import type { TypedTable } from '../../../model/derivation.js';
import { View } from '../../../runtime/world/view.js';
import { sourcesOf } from '../../derive/sources.js';
import type { MiningContext } from '../../family.js';
import { isMostlyGraded } from '../../jobs/facts.js';
import type { JobDraft, Maker } from '../../jobs/maker.js';
import { type Book, booksOf, type History } from './books.js';
import { complete } from './complete.js';
import { layoutOf } from './draft.js';
import { joined, type Period, periodsOf } from './periods.js';
import { writeUp } from './write-up.js';

/** A way of asking is given up for a book once it has made nothing of so many entries in a row. */
const MOST_TRIED = 100;
const SCOUTING_JOBS = 2;
/** A half's books share these, since each period costs a search and a proof, and more of one book teach little. */
const PERIODS = 18;
const FEWEST_PERIODS = 3;

export const continueMaker: Maker = {
  id: 'continue',
  title: 'Continue the book',
  needs:
    'a table or a journal of 20 or more dated rows, which follow from earlier rows or from other records',
  *make(context, { kinds }) {
    const view = new View(context.world, { filledBefore: '0001-01-01', hide: [], show: [], inbox: [] });
    const history = { view, sources: sourcesOf(view, context.evidence) };
    const books = booksOf(context, history, kinds);
    const most = Math.max(FEWEST_PERIODS, Math.floor(PERIODS / books.length));
    for (const book of books) yield* jobsOf(book, periodsOf(book.entries, most), context, history);
  },
};

function* jobsOf(
  book: Book,
  periods: Period[],
  context: MiningContext,
  history: History,
): Iterable<JobDraft> {
  const { evidence } = context;
  const own = new Set(book.parts.flatMap(({ deliverable }) => evidence.copiesOf(deliverable.document)));
  let tables = unique(evidence.documents.map(({ id }) => evidence.copiesOf(id)[0] ?? id))
    .filter((id) => !own.has(id))
    .flatMap((id) => history.sources.tablesOf(id));
  // The whole of the work comes first. Only a book that has no source on the desk keeps its given columns.
  const ways = [writeUp, complete].map((make) => ({ make, tried: 0 }));
  const draftOf = (period: Period): JobDraft | undefined => {
    for (const way of ways.filter(({ tried }) => tried < MOST_TRIED)) {
      const draft = way.make({ context, history, book, period, others: knownBy(period.to, tables) });
      const isSound = draft !== undefined && isMostlyGraded(draft.rows);
      way.tried = isSound ? 0 : way.tried + period.entries.length;
      if (isSound) return draft;
    }
    return undefined;
  };
  const drop = (period: Period | undefined): void => {
    for (const _ of period?.entries ?? []) context.drop('too little of its period follows from the desk');
  };
  // The latest periods have the most precedent, so they show best whether a way can work.
  const read = new Set<string>();
  let made = 0;
  let barren: Period | undefined;
  for (const next of periods.toReversed()) {
    const longer = barren && joined(next, barren, book.entries);
    if (!longer) drop(barren);
    const draft = draftOf(longer ?? next);
    barren = draft ? undefined : (longer ?? next);
    if (!draft) continue;
    yield draft;
    // To look through every table of an estate is most of the search's cost, and a book keeps to its sources.
    for (const layout of layoutsRead(draft, context, history)) read.add(layout);
    if (++made === SCOUTING_JOBS) tables = tables.filter((table) => read.has(layoutOf(table)));
  }
  drop(barren);
}

function layoutsRead({ rows }: JobDraft, { world }: MiningContext, { sources }: History): string[] {
  const derivations = rows.flatMap(({ facts }) => facts.flatMap(({ derivation }) => derivation ?? []));
  const segments = unique(derivations.flatMap((derivation) => segmentsRead(derivation, sources)));
  return unique(segments.map((id) => world.documentOf(id) ?? id)).flatMap((id) =>
    sources.tablesOf(id).map(layoutOf),
  );
}

function knownBy(day: string, tables: readonly TypedTable[]): TypedTable[] {
  return tables
    .map((table) => ({ ...table, rows: table.rows.filter((row) => row.day !== undefined && row.day <= day) }))
    .filter(({ rows }) => rows.length > 0);
}
