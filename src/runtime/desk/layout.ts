import { Workbook } from '../../../verifiers/formulas/workbook.js';
import { compareText, obtained } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Deliverable } from '../../model/job.js';
import type { Task } from '../../model/task.js';
import { rowsIn, type Segment, type WorldCell, type WorldFile, type WorldRow } from '../../model/world.js';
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
import { type WholeWorkbook, withFreshResults } from './results.js';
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

export const separatorOf = ({ path }: DeskFile): string => (/\.tsv$/i.test(path) ? '\t' : ',');

/** The bytes of any file but a PDF, without a checksum. */
export function plainBytes(world: World, file: DeskFile): Buffer {
  const { path, form, segments } = file;
  if (form === 'xlsx') return xlsxOf(file.document.tables, tableRows(world, file));
  if (form === 'csv') return Buffer.from(csvOf(tableRows(world, file), separatorOf(file)));
  const mail = form === 'eml' && world.layoutOf(segments[0]?.id ?? '').mail;
  if (mail) return emlOf(segments.map(({ text }) => text).join('\n'), mail, []);
  return Buffer.from(textOf(segments, /\.md$/i.test(path)));
}

/** Working out a large workbook's results is slow, and a proof asks for the same rows several times. */
const workbookRows = new WeakMap<readonly Segment[], DeskRow[]>();
const wholeWorkbooks = new WeakMap<readonly Segment[], WholeWorkbook>();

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
  const whole = obtained(wholeWorkbooks, all, () => wholeWorkbook(document, all));
  const rows = closedUp(
    document.tables,
    withFreshResults(withFormats(shown, whole.saved, all), whole),
    whole.rows,
  );
  workbookRows.set(segments, rows);
  return rows;
}

function wholeWorkbook({ tables }: WorldFile, all: readonly Segment[]): WholeWorkbook {
  const [rows, names] = [rowsIn(all), tables.map(({ name }) => name)];
  const days = new Set(all.filter(({ line }) => line).map(({ knownAt }) => knownAt));
  return { rows, saved: new Workbook(names, rows), grew: days.size > 1 };
}

/** A cell that a view has changed or added takes the format that it had, or else that of the one above it. */
function withFormats(rows: readonly DeskRow[], saved: Workbook, all: readonly Segment[]): DeskRow[] {
  const done: DeskRow[] = [];
  const formatAbove = (table: number, { column, type }: WorldCell): string | undefined => {
    for (let at = done.length - 1; type && at >= 0; at--) {
      const cells = done[at]?.table === table ? done[at]?.cells : undefined;
      const above = cells?.find((other) => other.column === column && other.type === type);
      if (above) return above.format;
    }
    return undefined;
  };
  for (const row of rows) {
    if (saved.row(row.table, row.index)?.cells === row.cells) {
      done.push(row);
      continue;
    }
    const originals = all[positionsIn(all).get(row.id) ?? -1]?.row?.cells;
    const cells = row.cells.map((cell) => {
      const original = originals?.find(({ column }) => column === cell.column);
      const isAlike = original && (!cell.type || original.type === cell.type);
      const format = cell.format ?? (isAlike ? original.format : formatAbove(row.table, cell));
      return format === cell.format ? cell : { ...cell, format };
    });
    // Views share what is known of a row for as long as it keeps its list of cells.
    done.push(cells.every((cell, at) => cell === row.cells[at]) ? row : { ...row, cells });
  }
  return done;
}
