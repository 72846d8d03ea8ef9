import { SHEET_COLUMNS } from '../../model/areas.js';
import { compareText } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Deliverable } from '../../model/job.js';
import type { Task } from '../../model/task.js';
import { rowsIn, type Segment, type WorldFile, type WorldRow } from '../../model/world.js';
import { deliverablesOn } from '../chain.js';
import { positionsIn } from '../world/edits.js';
import type { View } from '../world/view.js';
import type { World } from '../world/world.js';
import { closedUp } from './closed-rows.js';
import {
  BRIEF_FILE,
  deliverableForm,
  distinctPaths,
  type Form,
  pathAs,
  safeName,
  tableFormOf,
} from './paths.js';
import { withFreshResults } from './results.js';
import { emlOf } from './write/eml.js';
import { csvOf, textOf } from './write/text.js';
import { xlsxOf } from './write/xlsx.js';

/** One file of a job's folder. */
export interface DeskFile {
  path: string;
  form: Form;
  document: WorldFile;
  /** The part of the document that the file holds. */
  segments: readonly Segment[];
  deliverable?: Deliverable;
}

/** A table's row with its segment's id, at the index that it has in the file. */
export type DeskRow = WorldRow & { id: string };

export function deliverableFiles(view: View, task: Pick<Task, 'handIn' | 'closes'>): DeskFile[] {
  return deliverablesOn(view, task).map((deliverable): DeskFile => {
    const { path, kind } = deliverable;
    const document = view.file(deliverable.document);
    if (!document || path.split('/').some((name) => name !== safeName(name)))
      throw new InputError(`The job's file ${path} cannot be put on its desk. Build the pack again.`);
    return {
      path,
      form: deliverableForm(document, kind),
      document,
      segments: view.segmentsOf(document.id),
      deliverable,
    };
  });
}

/** The files that a view makes, in path order. Writing and grading both begin here, so they agree. */
export function deskFiles(world: World, view: View, task: Pick<Task, 'handIn' | 'closes'>): DeskFile[] {
  const handedIn = deliverableFiles(view, task);
  const others = view.filesUnder('').flatMap((document): Omit<DeskFile, 'path'>[] => {
    const segments = view.segmentsOf(document.id);
    const own = handedIn.find((file) => file.document.id === document.id);
    if (!own)
      return [
        { form: view.isPicture(document.id) ? 'pdf' : formOf(world, document, segments), document, segments },
      ];
    // A table that is handed in leaves the prose around it behind, in a file of its own.
    const prose = own.form === 'txt' || tableFormOf(document) ? [] : segments.filter(({ row }) => !row);
    return prose.length > 0 ? [{ form: 'txt', document, segments: prose }] : [];
  });
  const paths = distinctPaths(
    others.map(({ document, form }) => pathAs(document, form)),
    [BRIEF_FILE, ...handedIn.map(({ path }) => path)],
  );
  return [...handedIn, ...others.map((file, at) => ({ ...file, path: paths[at] ?? '' }))].sort((a, b) =>
    compareText(a.path, b.path),
  );
}

function formOf(world: World, document: WorldFile, segments: readonly Segment[]): Form {
  const table = tableFormOf(document);
  if (table) return table;
  const { mail, page } = world.layoutOf(segments[0]?.id ?? '');
  if (mail) return 'eml';
  // Only printed pages have layouts beyond the first segment, and a book in text has thousands of segments.
  const isPrinted =
    page || (document.tables.length > 0 && segments.some(({ id }) => world.layoutOf(id).page));
  return isPrinted ? 'pdf' : 'txt';
}

/** The bytes of any file but a PDF, without a checksum. A workbook that stays in memory need not be `compressed`. */
export function plainBytes(world: World, file: DeskFile, compressed = true): Buffer {
  const { path, form, segments } = file;
  if (form === 'xlsx') return xlsxOf(file.document.tables, tableRows(world, file), compressed);
  if (form === 'csv') return Buffer.from(csvOf(tableRows(world, file), /\.tsv$/i.test(path) ? '\t' : ','));
  const mail = form === 'eml' && world.layoutOf(segments[0]?.id ?? '').mail;
  if (mail) return emlOf(segments.map(({ text }) => text).join('\n'), mail, []);
  return Buffer.from(textOf(segments, /\.md$/i.test(path)));
}

/** Working out a large workbook's results is slow, and a proof asks for the same rows several times. */
const workbookRows = new WeakMap<readonly Segment[], DeskRow[]>();

/** The rows of a workbook or a delimited file, as the file holds them. */
export function tableRows(world: World, { form, document, segments }: DeskFile): DeskRow[] {
  const known = form === 'xlsx' && workbookRows.get(segments);
  if (known) return known;
  const shown: DeskRow[] = [];
  for (const { id, row } of segments) {
    if (row)
      shown.push({
        id,
        table: row.table,
        index: form === 'csv' ? shown.length : row.index,
        data: row.data,
        cells: row.cells,
      });
  }
  if (form === 'csv') return shown;
  const all = world.segmentsOf(document.id);
  const whole = rowsIn(all);
  const grew = new Set(all.filter(({ line }) => line).map(({ knownAt }) => knownAt)).size > 1;
  const names = document.tables.map(({ name }) => name);
  const fresh = withFreshResults(names, withFormats(shown, all), whole, grew);
  const rows = closedUp(document.tables, fresh, whole);
  workbookRows.set(segments, rows);
  return rows;
}

/** A cell that a view has changed or added takes the format that it had, or else that of the one above it. */
function withFormats(rows: readonly DeskRow[], all: readonly Segment[]): DeskRow[] {
  const positions = positionsIn(all);
  const above: Record<string, Map<number, string | undefined>> = {};
  return rows.map((row) => {
    const originals = all[positions.get(row.id) ?? -1]?.row?.cells;
    const cells = row.cells.map((cell, at) => {
      if (cell.type) above[cell.type] ??= new Map();
      const [key, ofType] = [row.table * SHEET_COLUMNS + cell.column, cell.type && above[cell.type]];
      const original =
        originals?.[at] === cell ? cell : originals?.find(({ column }) => column === cell.column);
      const isAlike = original && (!cell.type || original.type === cell.type);
      const format = cell.format ?? (isAlike ? original.format : ofType?.get(key));
      ofType?.set(key, format);
      return format === cell.format ? cell : { ...cell, format };
    });
    return row.cells === originals ? row : { ...row, cells };
  });
}
