import { groupBy, sum } from '../../../src/model/collections.js';
import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { eachCell, partOf, transposed } from '../matrices.js';
import {
  BAD_VALUE,
  compare,
  EMPTY_ARRAY,
  type Matrix,
  matrixOf,
  NOT_FOUND,
  numberOf,
  type Scalar,
  truthOf,
} from '../values.js';

/** These work on rows. With `across`, the same is done to columns. */
const along = (across: boolean, matrix: Matrix, work: (matrix: Matrix) => Matrix): Matrix =>
  across ? transposed(work(transposed(matrix))) : work(matrix);

function withRows(matrix: Matrix, rows: readonly number[]): Matrix {
  if (rows.length === 0) throw EMPTY_ARRAY;
  return {
    rows: rows.length,
    columns: matrix.columns,
    at: (row, column) => matrix.at(rows[row] ?? 0, column),
  };
}

/** Each row's number and first value, without the empty rows that end a range such as A:A. */
function keysOf(matrix: Matrix): { row: number; key: Scalar }[] {
  const keys: { row: number; key: Scalar }[] = [];
  eachCell(partOf(matrix, 0, 0, matrix.rows, 1), (row) => keys.push({ row, key: matrix.at(row, 0) }));
  return keys;
}

function stacked(matrices: readonly Matrix[], args: Arguments): Matrix {
  return {
    rows: sum(matrices.map(({ rows }) => rows)),
    columns: Math.max(...matrices.map(({ columns }) => columns)),
    at(row, column) {
      args.cells.spend(1 + (matrices.length >> 4));
      let rest = row;
      for (const matrix of matrices) {
        if (rest < matrix.rows && column >= matrix.columns) break;
        if (rest < matrix.rows) return matrix.at(rest, column);
        rest -= matrix.rows;
      }
      throw NOT_FOUND;
    },
  };
}

function filter(args: Arguments): Matrix {
  const across = args.matrix(1).columns > 1;
  const tests = across ? transposed(args.matrix(1)) : args.matrix(1);
  const rows = keysOf(tests).flatMap(({ row, key }) => (truthOf(key) ? [row] : []));
  if (rows.length === 0 && args.has(2)) return args.matrix(2);
  return along(across, args.matrix(0), (matrix) => {
    if (matrix.rows !== tests.rows || tests.columns > 1) throw BAD_VALUE;
    return withRows(matrix, rows);
  });
}

function unique(matrix: Matrix, onlyOnce: boolean): Matrix {
  const textOfRow = ({ row }: { row: number }): string =>
    JSON.stringify(keysOf(transposed(partOf(matrix, row, 0, 1, matrix.columns)))).toLowerCase();
  const groups = [...groupBy(keysOf(matrix), textOfRow).values()];
  return withRows(
    matrix,
    groups.flatMap(([first, second]) => (first && !(onlyOnce && second) ? [first.row] : [])),
  );
}

/** Empty cells come last in either order. */
function sorted(matrix: Matrix, keys: Matrix, order: number): Matrix {
  if (keys.rows !== matrix.rows || Math.abs(order) !== 1) throw BAD_VALUE;
  const rows = keysOf(keys).sort(
    (a, b) => Number(a.key === null) - Number(b.key === null) || order * compare(a.key, b.key),
  );
  return withRows(
    matrix,
    rows.map(({ row }) => row),
  );
}

/** The first `count` rows, or the last if it is negative. */
function taken(matrix: Matrix, count: number): Matrix {
  const rows = Math.min(Math.abs(count), matrix.rows);
  if (rows === 0) throw EMPTY_ARRAY;
  return partOf(matrix, count < 0 ? matrix.rows - rows : 0, 0, rows, matrix.columns);
}

export const ARRAYS: Record<string, SheetFunction> = {
  TRANSPOSE: define('r', (args) => transposed(args.matrix(0))),
  VSTACK: define('r|r*', (args) => stacked(args.all().map(matrixOf), args)),
  HSTACK: define('r|r*', (args) => transposed(stacked(args.all().map(matrixOf).map(transposed), args))),
  FILTER: define('rr|r', filter),
  UNIQUE: define('r|vv', (args) =>
    along(args.truth(1), args.matrix(0), (matrix) => unique(matrix, args.truth(2))),
  ),
  SORT: define('r|vvv', (args) =>
    along(args.truth(3), args.matrix(0), (matrix) => {
      const column = args.integer(1, 1) - 1;
      if (column < 0 || column >= matrix.columns) throw BAD_VALUE;
      return sorted(matrix, partOf(matrix, 0, column, matrix.rows, 1), args.integer(2, 1));
    }),
  ),
  TAKE: define('rv|v', (args) => {
    const rows = taken(args.matrix(0), args.integer(1, Number.POSITIVE_INFINITY));
    return along(true, rows, (matrix) => taken(matrix, args.integer(2, Number.POSITIVE_INFINITY)));
  }),
  SEQUENCE: define('v|vvv', (args) => {
    const [rows, columns] = [args.integer(0, 1), args.integer(1, 1)];
    const [start, step] = [args.number(2, 1), args.number(3, 1)];
    if (rows < 1 || columns < 1) throw EMPTY_ARRAY;
    args.cells.spend(rows * columns);
    return { rows, columns, at: (row, column) => start + (row * columns + column) * step };
  }),
  MMULT: define('rr', (args) => {
    const [a, b] = [args.matrix(0), args.matrix(1)];
    if (a.columns !== b.rows) throw BAD_VALUE;
    const at = (row: number, column: number): number =>
      sum(Array.from({ length: b.rows }, (_, k) => numberOf(a.at(row, k)) * numberOf(b.at(k, column))));
    return { rows: a.rows, columns: b.columns, at };
  }),
};
