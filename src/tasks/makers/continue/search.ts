import { segmentsRead } from '../../../../verifiers/derivations/index.js';
import type { Catalogue } from '../../../model/catalogue.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { TypedRow, TypedTable } from '../../../model/derivation.js';
import { View } from '../../../runtime/world/view.js';
import { rowsOfAll } from '../../derive/matching.js';
import { sourcesOf } from '../../derive/sources.js';
import type { MiningContext } from '../../family.js';
import { shared } from '../../findings.js';
import { isMostlyGraded } from '../../jobs/facts.js';
import type { JobDraft } from '../../jobs/maker.js';
import { type Book, booksOf, type History, sourceDocuments } from './books.js';
import { layoutOf, type Setting } from './draft.js';
import type { Period } from './periods.js';

/** One way of asking for a period of a book. */
export type Way = (setting: Setting) => JobDraft | undefined;

/** A way of asking is given up for a book once it has made nothing of so many entries in a row. */
const MOST_TRIED = 100;
const SCOUTING_JOBS = 2;

/** A search for each book of a half. The books are read once for all the makers that use them. */
export function bookSearches(
  context: MiningContext,
  { kinds, records }: Catalogue,
  ways: readonly Way[],
): BookSearch[] {
  const { history, books } = shared(context.evidence, 'kept books', () => {
    const view = new View(context.world, { filledBefore: '0001-01-01', hide: [], show: [], inbox: [] });
    const history = { view, sources: sourcesOf(view, context.evidence) };
    return { history, books: booksOf(context, history, kinds) };
  });
  const { all, withFigures } = sourceDocuments(context, records);
  return books.map((book) => {
    const hasFigures = book.parts.some(({ typed }) => typed.columns.some(({ type }) => type === 'number'));
    return new BookSearch(book, context, history, ways, hasFigures ? withFigures : all);
  });
}

/** Drafts jobs on one book. From the first of them it learns which ways work, and which other tables matter. */
export class BookSearch {
  readonly #ways: { make: Way; tried: number }[];
  readonly #read = new Set<string>();
  #tables: TypedTable[];
  #made = 0;

  constructor(
    readonly book: Book,
    readonly context: MiningContext,
    readonly history: History,
    ways: readonly Way[],
    documents: readonly string[],
  ) {
    const { evidence } = context;
    const own = new Set(book.parts.flatMap(({ deliverable }) => evidence.copiesOf(deliverable.document)));
    this.#tables = documents.filter((id) => !own.has(id)).flatMap((id) => history.sources.tablesOf(id));
    this.#ways = ways.map((make) => ({ make, tried: 0 }));
  }

  /** By the first way that works. */
  draft(period: Period): JobDraft | undefined {
    const { context, history, book } = this;
    const ways = this.#ways.filter(({ tried }) => tried < MOST_TRIED);
    const others = ways.length > 0 ? knownBy(period.to, this.#tables) : [];
    for (const way of ways) {
      const draft = searchable(way.make, { context, history, book, period, others });
      way.tried = draft ? 0 : way.tried + period.entries.length;
      if (!draft) continue;
      if (++this.#made <= SCOUTING_JOBS) this.#scout(draft);
      return draft;
    }
    return undefined;
  }

  /** To look through every table of an estate is most of the search's cost, and a book keeps to its sources. */
  #scout({ rows }: JobDraft): void {
    const { sources } = this.history;
    const derivations = rows.flatMap(({ facts }) => facts.flatMap(({ derivation }) => derivation ?? []));
    const segments = unique(derivations.flatMap((derivation) => segmentsRead(derivation, sources)));
    for (const id of unique(segments.map((id) => this.context.world.documentOf(id) ?? id)))
      for (const table of sources.tablesOf(id)) this.#read.add(layoutOf(table));
    if (this.#made === SCOUTING_JOBS)
      this.#tables = this.#tables.filter((table) => this.#read.has(layoutOf(table)));
  }
}

/** A way's draft, which can be made again with less evidence. */
function searchable(make: Way, setting: Setting): JobDraft | undefined {
  const draft = make(setting);
  if (!draft || !isMostlyGraded(draft.rows)) return undefined;
  const { context, book, period, others, withheld = new Set<string>() } = setting;
  const tables = (): TypedRow[][] => [
    rowsOfAll(book.entries.filter(({ day }) => day <= period.to)).filter(
      ({ segment }) => !withheld.has(segment),
    ),
    ...[...groupBy(others, layoutOf).values()].map(rowsOfAll),
  ];
  const without = (segments: ReadonlySet<string>): JobDraft | undefined => {
    // An entry goes whole, so that the book still balances.
    const entries = book.entries.filter(({ rows }) => rows.some(({ segment }) => segments.has(segment)));
    const gone = new Set([
      ...withheld,
      ...segments,
      ...entries.flatMap((entry) => entry.segments.map(({ id }) => id)),
    ]);
    return searchable(make, {
      ...setting,
      // The first draft has counted the period's drops.
      context: { ...context, drop: () => undefined },
      others: others.map((table) => ({
        ...table,
        rows: table.rows.filter(({ segment }) => !gone.has(segment)),
      })),
      withheld: gone,
    });
  };
  return { ...draft, search: { from: period.from, tables, without } };
}

function knownBy(day: string, tables: readonly TypedTable[]): TypedTable[] {
  return tables
    .map((table) => ({ ...table, rows: table.rows.filter((row) => row.day !== undefined && row.day <= day) }))
    .filter(({ rows }) => rows.length > 0);
}
