import type { Application, ApplicationField } from '../../../model/application.js';
import { compareText } from '../../../model/collections.js';
import { Fraction } from '../../../model/fraction.js';
import type { WorldCell } from '../../../model/world.js';
import { foldText } from '../../../text/folding.js';
import { ToolError } from '../../tool-error.js';
import type { View } from '../../world/view.js';
import { AMOUNT_FORM, calendarDate } from '../arguments.js';
import type { Filter } from './signature.js';

export interface ApplicationRow {
  id: string;
  cells: readonly WorldCell[];
}

export function visibleRows({ sources }: Application, view: View): ApplicationRow[] {
  return sources.flatMap(({ document, table }) =>
    view
      .segmentsOf(document)
      .flatMap(({ id, row }) => (row?.data && row.table === table ? [{ id, cells: row.cells }] : [])),
  );
}

export function cellIn(row: ApplicationRow, { column }: ApplicationField): WorldCell | undefined {
  return row.cells.find((cell) => cell.column === column && cell.text.trim() !== '');
}

export type Comparable = string | Fraction;

/** Nothing for an empty cell, or one that is not of its column's form. */
export function comparableIn(row: ApplicationRow, field: ApplicationField): Comparable | undefined {
  const cell = cellIn(row, field);
  if (field.form === 'text') return cell && foldText(cell.text);
  return field.form === 'date' ? cell?.value : Fraction.parse(cell?.value ?? '');
}

export function compare(a: Comparable, b: Comparable): number {
  return a instanceof Fraction && b instanceof Fraction ? a.compare(b) : compareText(`${a}`, `${b}`);
}

export function rowTest({ name, field, test }: Filter, text: string): (row: ApplicationRow) => boolean {
  const readers = { text: foldText, date: calendarDate, number: Fraction.parse };
  const wanted = readers[field.form](text);
  if (wanted === undefined) throw new ToolError(`${name} takes a number. ${AMOUNT_FORM}`);
  return (row) => {
    const held = comparableIn(row, field);
    if (held === undefined) return false;
    const order = compare(held, wanted);
    return order === 0 || (test === '>=' && order > 0) || (test === '<=' && order < 0);
  };
}
