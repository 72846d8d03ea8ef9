import { Calculation } from '../../../verifiers/formulas/calculation.js';
import { Fault, textOf } from '../../../verifiers/formulas/values.js';
import { Workbook } from '../../../verifiers/formulas/workbook.js';
import { addDays } from '../../model/dates.js';
import type { Edit } from '../../model/job.js';
import { rowText, type Segment, type WorldCell, type WorldTable } from '../../model/world.js';

/** A document's segments after some edits. An edit of a segment that is no longer there does nothing. */
export function withEdits(segments: readonly Segment[], edits: readonly Edit[]): Segment[] {
  const standing = new Map(segments.map((segment) => [segment.id, segment]));
  const last = segments.map(({ id }) => id);
  const following = new Map<string, string[]>();
  for (const edit of edits) {
    const segment = standing.get(edit.id);
    if (edit.op === 'remove') standing.delete(edit.id);
    else if (edit.op === 'change') segment && standing.set(edit.id, changed(segment, edit));
    else {
      const { id, document, after, knownAt, row, text = rowText(row?.cells ?? []) } = edit;
      standing.set(id, { id, document, text, knownAt, row, line: row?.data ?? true });
      if (after === undefined || !standing.has(after)) last.push(id);
      else if (following.has(after)) following.get(after)?.push(id);
      else following.set(after, [id]);
    }
  }
  const ordered: Segment[] = [];
  const waiting = last.reverse();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    const segment = standing.get(id);
    if (segment) ordered.push(segment);
    for (const next of following.get(id)?.reverse() ?? []) waiting.push(next);
  }
  return ordered;
}

/** A delimited file's rows with the numbers of their lines, so that no gap shows where a row was taken or put. */
export function renumbered(segments: readonly Segment[]): Segment[] {
  let index = 0;
  return segments.map((segment) =>
    segment.row ? { ...segment, row: { ...segment.row, index: index++ } } : segment,
  );
}

function changed(segment: Segment, { text, cells = [] }: Extract<Edit, { op: 'change' }>): Segment {
  if (text !== undefined || !segment.row) return { ...segment, text: text ?? segment.text, row: undefined };
  const byColumn = new Map([...segment.row.cells, ...cells].map((cell) => [cell.column, cell]));
  const filled = [...byColumn.values()].filter((cell) => cell.text !== '' || cell.formula !== undefined);
  return withCells(
    segment,
    filled.sort((a, b) => a.column - b.column),
  );
}

function withCells(segment: Segment, cells: WorldCell[]): Segment {
  return { ...segment, text: rowText(cells), row: segment.row && { ...segment.row, cells } };
}

const lacksResult = ({ formula, text }: WorldCell): boolean => formula !== undefined && text === '';
const LAST_SERIAL_DAY = 2_958_465;

/** The segments with a result in every formula that has none, as a spreadsheet shows them after an edit. */
export function withResults(segments: Segment[], tables: readonly WorldTable[]): Segment[] {
  if (!segments.some(({ row }) => row?.cells.some(lacksResult))) return segments;
  const workbook = new Workbook(
    tables.map(({ name }) => name),
    segments.flatMap(({ row }) => row ?? []),
  );
  const calculation = new Calculation(workbook, () => undefined);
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
