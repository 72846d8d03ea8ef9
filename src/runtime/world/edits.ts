import { Calculation } from '../../../verifiers/formulas/calculation.js';
import { Fault, textOf } from '../../../verifiers/formulas/values.js';
import { Workbook } from '../../../verifiers/formulas/workbook.js';
import { perObject } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import type { Edit } from '../../model/job.js';
import { rowText, type Segment, type WorldCell, type WorldRow, type WorldTable } from '../../model/world.js';

const NONE: number[] = [];

/** By id, where each segment stands in a list. All plays of a job start from one list, so it is indexed once. */
export const positionsIn = perObject((segments: readonly Segment[]) => {
  const positions = new Map<string, number>();
  for (const { id } of segments) positions.set(id, positions.size);
  return positions;
});

/** The same for only the segments that these edits name, which costs less in a list that is edited once. */
function positionsNamed(segments: readonly Segment[], edits: readonly Edit[]): Map<string, number> {
  const named = new Set(edits.map((edit) => (edit.op === 'add' ? edit.after : edit.id)));
  const positions = new Map<string, number>();
  segments.forEach(({ id }, position) => {
    if (named.has(id)) positions.set(id, position);
  });
  return positions;
}

/** A document's segments after some edits. An edit of a segment that is no longer there does nothing. */
export function withEdits(
  segments: readonly Segment[],
  edits: readonly Edit[],
  positions: ReadonlyMap<string, number> = positionsNamed(segments, edits),
): Segment[] {
  // Added segments get places after the others, and are put in order at the end.
  const standing: (Segment | undefined)[] = segments.slice();
  const added = new Map<string, number>();
  const placeOf = (id: string | undefined): number =>
    id === undefined ? -1 : (added.get(id) ?? positions.get(id) ?? -1);
  const last: number[] = [];
  const following = new Map<number, number[]>();
  for (const edit of edits) {
    if (edit.op === 'add') {
      const { id, document, after, knownAt, row, text = rowText(row?.cells ?? []) } = edit;
      const place = standing.push({ id, document, text, knownAt, row, line: row?.data ?? true }) - 1;
      const above = placeOf(after);
      added.set(id, place);
      if (!standing[above]) last.push(place);
      else if (following.has(above)) following.get(above)?.push(place);
      else following.set(above, [place]);
      continue;
    }
    const place = placeOf(edit.id);
    const segment = standing[place];
    if (segment) standing[place] = edit.op === 'change' ? changed(segment, edit) : undefined;
  }
  if (following.size === 0) return standing.filter((segment) => segment !== undefined);
  const ordered: Segment[] = [];
  const waiting: number[] = [];
  const take = (first: number): void => {
    for (let place: number | undefined = first; place !== undefined; place = waiting.pop()) {
      const segment = standing[place];
      if (segment) ordered.push(segment);
      for (const next of following.get(place)?.reverse() ?? NONE) waiting.push(next);
    }
  };
  for (let place = 0; place < segments.length; place++) take(place);
  for (const place of last) take(place);
  return ordered;
}

/** A delimited file's rows with the numbers of their lines, so that no gap shows where a row was taken or put. */
export function renumbered(segments: readonly Segment[]): Segment[] {
  let index = 0;
  return segments.map((segment) => {
    const { row } = segment;
    return row && row.index !== index++ ? { ...segment, row: { ...row, index: index - 1 } } : segment;
  });
}

function changed(segment: Segment, { text, cells = [] }: Extract<Edit, { op: 'change' }>): Segment {
  if (text !== undefined || !segment.row) return { ...segment, text: text ?? segment.text, row: undefined };
  const filled = segment.row.cells.slice();
  for (const cell of cells) {
    const at = filled.findIndex(({ column }) => column >= cell.column);
    if (at < 0) filled.push(cell);
    else if (filled[at]?.column === cell.column) filled[at] = cell;
    else filled.splice(at, 0, cell);
  }
  return withCells(
    segment,
    filled.filter((cell) => cell.text !== '' || cell.formula !== undefined),
  );
}

function withCells(segment: Segment, cells: WorldCell[]): Segment {
  return { ...segment, text: rowText(cells), row: segment.row && { ...segment.row, cells } };
}

const lacksResult = ({ formula, text }: WorldCell): boolean => formula !== undefined && text === '';
export const lacksResults = ({ row }: Segment): boolean => row?.cells.some(lacksResult) ?? false;
const LAST_SERIAL_DAY = 2_958_465;

/** Some of a workbook's segments with a result in every formula that has none, as a spreadsheet shows them after an edit. */
export function withResults(
  segments: readonly Segment[],
  tables: readonly WorldTable[],
  rowsOf: (table: number) => readonly WorldRow[],
): Segment[] {
  const names = tables.map(({ name }) => name);
  const calculation = new Calculation(new Workbook(names, rowsOf), () => undefined);
  return segments.map((segment) => {
    const { row } = segment;
    if (!row?.cells.some(lacksResult)) return segment;
    const cells = row.cells.map((cell): WorldCell => {
      if (!lacksResult(cell)) return cell;
      const result = calculation.valueAt({ table: row.table, row: row.index, column: cell.column });
      if (result instanceof Fault) return { ...cell, text: result.code, type: 'error' };
      const text = textOf(result);
      if (typeof result !== 'number') return { ...cell, text };
      const column = tables[row.table]?.columns.find(({ column }) => column === cell.column);
      if (column?.type !== 'date' || Math.abs(result) > LAST_SERIAL_DAY)
        return { ...cell, text, value: text, type: 'number' };
      const day = addDays('1899-12-30', Math.floor(result));
      return { ...cell, text: day, value: day, type: 'date' };
    });
    return withCells(segment, cells);
  });
}
