import { signOf, wordingOf } from '../../../../verifiers/derivations/conditions.js';
import { perObject, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import type { TypedRow, TypedTable } from '../../../model/derivation.js';
import type { Segment } from '../../../model/world.js';
import { rowsOfAll } from '../../derive/matching.js';
import type { MiningContext } from '../../family.js';
import type { JobDraft } from '../../jobs/maker.js';
import type { Book, Entry, History } from './books.js';
import type { Period } from './periods.js';

/** A period with fewer graded entries is too little work to be a job. */
export const FEWEST_GRADED = 4;
/** How many of a file's latest rows the baseline remembers. */
const RECALLED = 1000;

/** What one job is made from. */
export interface Setting {
  context: MiningContext;
  history: History;
  book: Book;
  period: Period;
  /** The other tables that are on the desk when the period has ended. */
  others: TypedTable[];
  /** Earlier segments that are taken off the desk. */
  withheld?: ReadonlySet<string>;
}

/** The book as it stood when the period began, with only the rows that pass `keep`. */
export function earlierTables(
  { book, period, withheld }: Setting,
  keep = (_: TypedRow): boolean => true,
): TypedTable[] {
  const isEarlier = (row: TypedRow): boolean =>
    row.day !== undefined && row.day < period.from && !withheld?.has(row.segment) && keep(row);
  return book.parts
    .map(({ typed }) => ({ ...typed, rows: typed.rows.filter(isEarlier) }))
    .filter(({ rows }) => rows.length > 0);
}

/** By file, what stands below a book's first row and is none of its dated rows. */
const undatedIn = perObject(({ view }: History) =>
  perObject(({ entries, parts }: Book) => {
    const rows = new Set(rowsOfAll(entries).map(({ segment }) => segment));
    const undated = (document: string): Segment[] => {
      const segments = view.segmentsOf(document);
      return segments.slice(segments.findIndex(({ id }) => rows.has(id))).filter(({ id }) => !rows.has(id));
    };
    const documents = unique(parts.map(({ deliverable }) => deliverable.document));
    return new Map(documents.map((document) => [document, undated(document)]));
  }),
);

/** What a job says of its desk and its subjects, whichever way it asks for `entries`. */
export function frameOf(
  { context, history, book, period, withheld = new Set() }: Setting,
  entries: readonly Entry[],
): Pick<JobDraft, 'name' | 'origin' | 'view' | 'deliverables' | 'subjects' | 'cases' | 'concealed'> & {
  paths: string;
} {
  const deliverables = [
    ...new Map(entries.map(({ part }) => [part.deliverable.document, part.deliverable])).values(),
  ];
  const documents = unique(book.parts.map(({ deliverable }) => deliverable.document));
  const copies = documents.flatMap((id) => context.evidence.copiesOf(id).filter((copy) => copy !== id));
  // Totals, summaries and notes have no date of their own, and may tell of any of the period's rows.
  const undated = deliverables
    .flatMap(({ document }) => undatedIn(history)(book).get(document) ?? [])
    .filter(({ knownAt = '' }) => knownAt >= period.from && knownAt <= period.to)
    .map(({ id }) => id);
  return {
    name: [deliverables[0]?.document ?? '', String(entries[0]?.part.table), period.from, period.to],
    origin: 'observed',
    view: { before: addDays(period.to, 1), hide: [...copies, ...undated, ...withheld], show: [] },
    deliverables,
    paths: listed(deliverables.map(({ path }) => `"${path}"`).sort()),
    subjects: entries.flatMap((entry) => entry.rows.map(({ segment }) => segment)),
    cases: entries.flatMap((entry) => entry.case ?? []),
    concealed: copies,
  };
}

/** At most so many of a list, evenly spaced, and in its order. */
export function spread<T>(all: readonly T[], most: number): T[] {
  const place = (at: number): number => Math.floor((at * Math.floor(most)) / all.length);
  return all.filter((_, at) => place(at) !== place(at + 1));
}

/** What tables of one kind have in common, such as a bank's monthly statements. */
export const layoutOf = ({ table, columns }: TypedTable): string =>
  typeof table === 'string' ? table : columns.map(({ name }) => name).join('\t');

export function listed(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(', ')} and ${words.at(-1)}` : words.join('');
}

/** The baseline's memory: the latest earlier row with the same words and the same sign. */
export function lastAlike(
  earlier: readonly TypedTable[],
  columns: readonly string[],
): (row: TypedRow) => TypedRow | undefined {
  const types = new Map(earlier.flatMap((table) => table.columns.map(({ name, type }) => [name, type])));
  const likeness = ({ cells }: TypedRow): string =>
    columns
      .map((name) => {
        const cell = cells[name] ?? '';
        return types.get(name) === 'text'
          ? wordingOf(cell)
          : types.get(name) === 'number' && Number(cell)
            ? signOf(cell)
            : '';
      })
      .join('\t');
  const latest = new Map(
    earlier.flatMap(({ rows }) => rows.slice(-RECALLED)).map((row) => [likeness(row), row]),
  );
  return (row) => latest.get(likeness(row));
}

/** An amount in the manner of another one of the same journal, such as `$12.50` or `12.50 USD`. */
export function styledLike(entry: Entry, amount: string): string {
  const lines = entry.segments
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => /^\s+[^\s;]/.test(line));
  const [example = '0'] = lines.flatMap((line) => /\S(?:\t| {2})\s*([^;=@]*\d[^;=@]*)/.exec(line)?.[1] ?? []);
  const size = Math.abs(Number(amount)).toFixed(Math.max(2, amount.split('.')[1]?.length ?? 0));
  return `${amount.startsWith('-') ? '-' : ''}${example
    .trim()
    .replace('-', '')
    .replace(/\d[\d.,]*/, size)}`;
}
