import type { Coverage } from '../../domains/books/money-lines/index.js';
import { coverageOf } from '../../domains/books/money-lines/index.js';
import { groupBy, sum } from '../../model/collections.js';
import type { Entry } from '../../model/private/entry.js';
import type { ExclusionCause, MoneyFacts } from '../../pack/report/schema.js';
import type { Running } from '../context.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Estate } from '../revise/estate.js';
import { mapDocuments } from '../revise/map-documents.js';
import { type StoredDocument, viewOf } from '../revise/stored.js';
import type { Exclusion } from '../scope/files.js';
import type { Selection } from '../screen/selection.js';

/** A document with money lines. It quotes an original. */
export interface Book extends Coverage {
  entry: Entry;
  /** Set unless it, or a copy of it, is delivered. */
  withheld?: Exclusion;
}

/** A book, as the workbench's index keeps it. */
export interface ListedBook extends Coverage {
  id: string;
  path: string;
  /** Why it is not delivered. */
  withheld?: string;
}

/** What the consent leaves out is no loss, and is not looked at. */
const NOT_OURS: ReadonlySet<ExclusionCause | undefined> = new Set(['out-of-scope', 'withdrawn'] as const);
/** These documents are left out of the pack on purpose, so they do not count as lost. */
const NO_LOSS: ReadonlySet<ExclusionCause | undefined> = new Set(['split', 'reenactment'] as const);
const BOOK_FILE =
  /\.(?:xls[xmb]?|ods|numbers|csv|tsv|ofx|qfx|qif|iif|sta|mt940|qb[wbmo]|qdf|mny|gnucash|kmy|mdb|accdb|dbf|ledger|journal|beancount)$/i;

export const linesLost = ({ lines, recorded }: Coverage): number => lines - recorded;

export interface BookCoverage {
  /** There is one entry for each set of identical files that has money lines. */
  coverage: { copies: Entry[]; coverage: Coverage }[];
}

export const coverageJob = defineKeptJob(import.meta.url, 'coverageJob', () => ({
  run: (documents: StoredDocument[]) =>
    documents.map((stored) => {
      const { document, extraction } = viewOf(stored);
      return coverageOf(document, extraction);
    }),
}));

export async function measureBooks(
  batch: Running & { estate: Estate; selection: Selection },
): Promise<BookCoverage> {
  const { estate, selection } = batch;
  const readable = estate.entries.filter(
    (entry) =>
      !entry.container &&
      !entry.empty &&
      estate.stated.factsOf(entry.path)?.kind !== 'other' &&
      !NOT_OURS.has(selection.excluded.get(entry)?.cause),
  );
  const copies = groupBy(readable, ({ hash }) => hash);
  const measured = await mapDocuments(batch, {
    stage: 'Counting money lines',
    entries: [...copies.values()].flatMap((set) => set.slice(0, 1)),
    kind: coverageJob,
    setup: undefined,
    inputOf: (stored) => stored,
  });
  const found: BookCoverage['coverage'] = [];
  for (const [{ hash }, coverage] of measured)
    if (coverage.lines > 0) found.push({ copies: [...(copies.get(hash) ?? [])], coverage });
  return { coverage: found };
}

/** What became of an estate's money lines, document by document. */
export class Books {
  readonly #estate: Estate;
  readonly #selection: Selection;
  readonly #measured: BookCoverage['coverage'];

  constructor({ estate, selection, coverage }: BookCoverage & { estate: Estate; selection: Selection }) {
    this.#estate = estate;
    this.#selection = selection;
    this.#measured = coverage;
  }

  /** Those that lost most come first. */
  all(): Book[] {
    const { excluded } = this.#selection;
    return this.#measured
      .map(({ copies, coverage }) => {
        const entry = copies.find((copy) => !excluded.has(copy)) ?? (copies[0] as Entry);
        const exclusion = excluded.get(entry);
        return { ...coverage, entry, withheld: NO_LOSS.has(exclusion?.cause) ? undefined : exclusion };
      })
      .sort((a, b) => linesLost(b) - linesLost(a));
  }

  listed(): ListedBook[] {
    return this.all().flatMap(({ entry: { id, path }, withheld, ...coverage }) =>
      coverage.isBook ? { ...coverage, id, path, withheld: withheld?.reason } : [],
    );
  }

  unread(): Book[] {
    return this.all().filter(({ isBook, recorded }) => isBook && recorded === 0);
  }

  /** This includes books whose reader stopped early, since the lines that it did not reach cannot be counted. */
  partlyRead(): Book[] {
    return this.all().filter(
      (book) =>
        book.isBook &&
        book.recorded > 0 &&
        (linesLost(book) > 0 || (book.entry.status === 'partial' && book.inPapers === 0)),
    );
  }

  withheld(): Book[] {
    return this.all().filter(({ isBook, withheld }) => isBook && withheld);
  }

  unopened(): (Exclusion & { path: string })[] {
    const read = [...this.#selection.excluded].map(([{ path }, exclusion]) => ({ path, ...exclusion }));
    return [...this.#estate.skipped, ...read].filter(
      ({ path, cause }) => (cause === 'unreadable' || cause === 'unsupported') && BOOK_FILE.test(path),
    );
  }

  /** The lab sees these facts, so they hold only counts. */
  facts(): MoneyFacts {
    const all = this.all();
    const loss = (books: Book[], linesOf: (book: Book) => number): MoneyFacts['unread'] => ({
      documents: books.length,
      lines: sum(books.map(linesOf)),
    });
    const byCause = groupBy(this.withheld(), ({ withheld }) => withheld?.cause);
    return {
      lines: sum(all.map(({ lines }) => lines)),
      recorded: sum(all.map(({ recorded }) => recorded)),
      inPapers: sum(all.map(({ inPapers }) => inPapers)),
      delivered: sum(all.map(({ recorded, entry }) => (this.#selection.excluded.has(entry) ? 0 : recorded))),
      unread: loss(this.unread(), linesLost),
      partlyRead: loss(this.partlyRead(), linesLost),
      recoverable: loss(
        [...this.unread(), ...this.partlyRead()].filter(({ withheld }) => !withheld),
        linesLost,
      ),
      unopened: this.unopened().length,
      withheld: Object.fromEntries(
        [...byCause].map(([cause, books]) => [cause, loss(books, ({ lines }) => lines)]),
      ),
    };
  }
}
