import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { intersection, partOf, transposed } from '../matrices.js';
import {
  attempt,
  BAD_REFERENCE,
  BAD_VALUE,
  compare,
  Fault,
  type Matrix,
  NOT_FOUND,
  type Operand,
  type Scalar,
} from '../values.js';
import { hasWildcards, wildcardTest } from './wildcards.js';

const upright = (matrix: Matrix): Matrix => (matrix.rows === 1 ? transposed(matrix) : matrix);

/** The cells of a list's first column that have the key's type. Others, errors too, are passed over. */
function* candidates(key: Scalar, list: Matrix, backwards = false): Generator<[row: number, value: Scalar]> {
  // An error in place of the list is the result.
  if (!list.tail && list.rows * list.columns === 1) list.at(0, 0);
  const last = Math.min(list.rows - 1, list.tail?.row ?? list.rows);
  for (let step = 0; step <= last; step++) {
    const row = backwards ? last - step : step;
    const value = attempt(() => list.at(row, 0));
    if (value !== null && !(value instanceof Fault) && typeof value === typeof (key ?? 0)) yield [row, value];
  }
}

/** The first row that equals the key. With `side` -1 or 1, the nearest below or above it will do. */
function nearestRow(args: Arguments, list: Matrix, { side = 0, wildcards = true, backwards = false } = {}) {
  const key = args.value(0);
  const fits =
    wildcards && typeof key === 'string' && hasWildcards(key) && wildcardTest(key, args.cells.spend);
  let best: { row: number; value: Scalar } | undefined;
  for (const [row, value] of candidates(key, list, backwards)) {
    const order = fits ? Number(!fits(String(value))) : compare(value, key);
    if (order === 0) return row;
    if (order === side && (!best || compare(best.value, value) === side)) best = { row, value };
  }
  return best?.row;
}

/** In a list that is sorted upwards (1) or downwards (-1), the last row that does not pass the key. */
function sortedRow(key: Scalar, list: Matrix, direction: number): number | undefined {
  let found: number | undefined;
  for (const [row, value] of candidates(key, list)) {
    if (compare(value, key) * direction > 0) break;
    found = row;
  }
  return found;
}

function required(row: number | undefined): number {
  if (row === undefined) throw NOT_FOUND;
  return row;
}

function tableLookUp(args: Arguments, table: Matrix): Scalar {
  const isSorted = args.length < 4 || args.truth(3);
  const row = required(isSorted ? sortedRow(args.value(0), table, 1) : nearestRow(args, table));
  const column = args.integer(2) - 1;
  if (column < 0 || column >= table.columns) throw column < 0 ? BAD_VALUE : BAD_REFERENCE;
  return table.at(row, column);
}

/** The search of XLOOKUP and XMATCH, whose match mode is at `position` with the search mode after it. */
function searchedRow(args: Arguments, position: number): number | undefined {
  const [mode, list] = [args.integer(position), upright(args.matrix(1))];
  if (mode < -1 || mode > 2 || list.columns > 1) throw BAD_VALUE;
  const backwards = args.integer(position + 1) === -1;
  return nearestRow(args, list, { side: mode % 2, wildcards: mode === 2, backwards });
}

function xlookup(args: Arguments): Operand {
  const [list, results] = [args.matrix(1), args.matrix(2)];
  const isAcross = list.columns > 1;
  if (isAcross ? results.columns !== list.columns : results.rows !== list.rows) throw BAD_VALUE;
  const found = searchedRow(args, 4);
  if (found === undefined && args.has(3)) return args.get(3);
  return isAcross
    ? partOf(results, 0, required(found), results.rows, 1)
    : partOf(results, required(found), 0, 1, results.columns);
}

function lookup(args: Arguments): Scalar {
  const given = args.matrix(1);
  const table = given.columns > given.rows ? transposed(given) : given;
  const row = required(sortedRow(args.value(0), table, 1));
  return args.has(2) ? upright(args.matrix(2)).at(row, 0) : table.at(row, table.columns - 1);
}

/** A row or a column of 0 means all of them. */
function index(args: Arguments): Matrix {
  const table = args.matrix(0);
  const isAcross = args.length < 3 && table.rows === 1;
  const [row, column] = isAcross ? [0, args.integer(1)] : [args.integer(1), args.integer(2)];
  if (row < 0 || column < 0) throw BAD_VALUE;
  if (row > table.rows || column > table.columns) throw BAD_REFERENCE;
  const [rows, columns] = [row ? 1 : table.rows, column ? 1 : table.columns];
  return partOf(table, Math.max(0, row - 1), Math.max(0, column - 1), rows, columns);
}

function offset(args: Arguments): Matrix {
  const from = args.area(0);
  const [top, left] = [from.top + args.integer(1), from.left + args.integer(2)];
  const height = args.integer(3, from.bottom - from.top + 1);
  const width = args.integer(4, from.right - from.left + 1);
  if (height === 0 || width === 0) throw BAD_REFERENCE;
  const [row, column] = [top + height - Math.sign(height), left + width - Math.sign(width)];
  return args.range({
    table: from.table,
    top: Math.min(top, row),
    left: Math.min(left, column),
    bottom: Math.max(top, row),
    right: Math.max(left, column),
  });
}

const positions = (axis: 'row' | 'column'): SheetFunction =>
  define('|r', (args) => {
    if (!args.has(0)) return args.place[axis] + 1;
    const { top, left, bottom, right } = args.area(0);
    return {
      rows: axis === 'row' ? bottom - top + 1 : 1,
      columns: axis === 'row' ? 1 : right - left + 1,
      origin: { top, left },
      at(row, column) {
        args.cells.spend(1);
        return 1 + (axis === 'row' ? top + row : left + column);
      },
    };
  });

export const LOOKUPS: Record<string, SheetFunction> = {
  VLOOKUP: define('vrv|v', (args) => tableLookUp(args, args.matrix(1))),
  HLOOKUP: define('vrv|v', (args) => tableLookUp(args, transposed(args.matrix(1)))),
  XLOOKUP: define('vrr|bvv', xlookup),
  LOOKUP: define('vr|r', lookup),
  MATCH: define('vr|v', (args) => {
    const [list, direction] = [upright(args.matrix(1)), args.length < 3 ? 1 : Math.sign(args.number(2))];
    if (list.columns > 1) throw NOT_FOUND;
    return required(direction === 0 ? nearestRow(args, list) : sortedRow(args.value(0), list, direction)) + 1;
  }),
  XMATCH: define('vr|vv', (args) => required(searchedRow(args, 2)) + 1),
  INDEX: define('rv|v', index),
  OFFSET: define('rvv|vv', offset),
  ROW: positions('row'),
  COLUMN: positions('column'),
  ROWS: define('r', (args) => args.matrix(0).rows),
  COLUMNS: define('r', (args) => args.matrix(0).columns),
  SINGLE: define('r', (args) => {
    const cell = intersection(args.get(0), args.place);
    if (cell === undefined) throw BAD_VALUE;
    return cell;
  }),
};
