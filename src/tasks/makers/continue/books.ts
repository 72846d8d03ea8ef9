import { entriesOf, journalLines } from '../../../../verifiers/jobs/journal.js';
import type { Catalogue } from '../../../model/catalogue.js';
import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { TypedRow, TypedTable } from '../../../model/derivation.js';
import { type Deliverable, JOURNAL_COLUMNS } from '../../../model/job.js';
import type { Segment, WorldColumn } from '../../../model/world.js';
import { editablePath, pathAs } from '../../../runtime/desk/paths.js';
import type { View } from '../../../runtime/world/view.js';
import type { DeskSources } from '../../derive/sources.js';
import type { EvidenceDocument } from '../../evidence.js';
import type { MiningContext } from '../../family.js';

/** One table of one file, or one journal. */
export interface Part {
  deliverable: Deliverable;
  /** The table's position. A journal has only 0. */
  table: number;
  columns: readonly WorldColumn[];
  typed: TypedTable;
}

/** What people wrote at one go: a table's row, or the lines of a journal's entry. */
export interface Entry {
  part: Part;
  day: IsoDate;
  segments: Segment[];
  rows: TypedRow[];
  case?: string;
  /** This half may ask for it. */
  askable: boolean;
}

/** A table that people kept, in one file or in a file for each period. */
export interface Book {
  kind: Deliverable['kind'];
  parts: Part[];
  /** Oldest first. */
  entries: Entry[];
}

/** The whole of a half, without the cells that people filled in later than their rows. */
export interface History {
  view: View;
  sources: DeskSources;
}

const FEWEST_ENTRIES = 20;

export function booksOf(context: MiningContext, history: History, kinds: Catalogue['kinds']): Book[] {
  // A second copy of a book is no other book.
  const kept = context.evidence.documents.filter(
    ({ id, kind }) => !kinds[kind]?.received && context.evidence.copiesOf(id)[0] === id,
  );
  const entries = kept.flatMap((document) =>
    partsOf(document, history).flatMap((part) => entriesIn(part, document, context, history.view)),
  );
  const series = ({ deliverable, columns }: Part): string =>
    [deliverable.path.replace(/\d+/g, '#'), ...columns.slice(0, 2).map(({ name }) => name)].join('\t');
  return [...groupBy(entries, ({ part }) => series(part)).values()]
    .filter((own) => own.length >= FEWEST_ENTRIES && own.some(({ askable }) => askable))
    .map((own) => {
      const parts = [...new Set(own.map(({ part }) => part))];
      const kind = parts[0]?.deliverable.kind ?? 'table';
      return { kind, parts, entries: own.sort((a, b) => compareText(a.day, b.day)) };
    });
}

/** The documents that a book's rows may come from, without their copies. Messages are most of an estate, and have no figures. */
export function sourceDocuments(
  { evidence, world }: MiningContext,
  records: Catalogue['records'],
): Record<'all' | 'withFigures', string[]> {
  const all = unique(evidence.documents.map(({ id }) => evidence.copiesOf(id)[0] ?? id));
  const withFigures = all.filter(
    (id) => world.file(id)?.tables.length || evidence.typesIn(id).some((type) => !records[type]?.noFigures),
  );
  return { all, withFigures };
}

function partsOf({ id: document }: EvidenceDocument, { view, sources }: History): Part[] {
  const file = view.file(document);
  if (!file) return [];
  const path = editablePath(file);
  if (path && file.tables.length > 0)
    return sources.tablesOf(document).map((typed, table) => ({
      deliverable: { path, document, kind: 'table' },
      table,
      columns: file.tables[table]?.columns ?? [],
      typed,
    }));
  if (file.format !== 'text' || file.tables.length > 0) return [];
  const deliverable: Deliverable = { path: pathAs(file, 'txt'), document, kind: 'journal' };
  return sources
    .tablesOf(document)
    .filter(({ columns }) => columns.some(({ name }) => name === 'account'))
    .map((typed) => ({ deliverable, table: 0, columns: JOURNAL_COLUMNS, typed }));
}

function entriesIn(part: Part, document: EvidenceDocument, context: MiningContext, view: View): Entry[] {
  const isJournal = part.deliverable.kind === 'journal';
  const dates = part.typed.columns.filter(({ type }) => type === 'date');
  const typed = groupBy(part.typed.rows, ({ segment }) => segment);
  const records = groupBy(context.evidence.recordsIn(document.id), ({ row }) => row);
  const all = view.segmentsOf(document.id);
  return (isJournal ? entriesOf(all) : all.map((segment) => [segment])).flatMap((segments): Entry[] => {
    const rows = segments.flatMap(({ id }) => typed.get(id) ?? []);
    const [first] = rows;
    // A row without a date of its own counts as known only with the book's last.
    if (!first?.day || !dates.some(({ name }) => first.cells[name] === first.day)) return [];
    const subjects = rows.map(
      ({ segment, day }) => records.get(segment)?.[0] ?? { case: document.case, knownAt: day },
    );
    const askable = subjects.every(context.isAskable) && (!isJournal || isGradable(segments, rows));
    return [{ part, day: first.day, segments, rows, case: subjects[0]?.case, askable }];
  });
}

/** The grader reads a journal without its directives, so it must find the same lines as the reader did. */
function isGradable(segments: readonly Segment[], rows: readonly TypedRow[]): boolean {
  const lines = journalLines(segments);
  return (
    lines.length === rows.length &&
    lines.every(({ cells }, at) => {
      const [account, amount] = cells.slice(-2).map(({ text }) => text);
      return account === rows[at]?.cells.account && Number(amount) === Number(rows[at]?.cells.amount);
    })
  );
}
