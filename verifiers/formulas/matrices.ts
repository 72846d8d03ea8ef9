import { isArray, type Matrix, NOT_FOUND, type Operand, type Scalar } from './values.js';

export type Shape = Omit<Matrix, 'at'>;

/** The shape that holds all these arrays, each single row or column being repeated to fit. */
export function commonShape(matrices: readonly Matrix[]): Shape {
  const shape = { rows: 1, columns: 1, tail: { row: 0, column: 0 } };
  for (const { rows, columns } of matrices) {
    shape.rows = Math.max(shape.rows, rows);
    shape.columns = Math.max(shape.columns, columns);
  }
  const tailOf = (size: number, whole: number, tail = size): number =>
    size === 1 ? 0 : size < whole ? size : tail;
  for (const { rows, columns, tail } of matrices) {
    shape.tail.row = Math.max(shape.tail.row, tailOf(rows, shape.rows, tail?.row));
    shape.tail.column = Math.max(shape.tail.column, tailOf(columns, shape.columns, tail?.column));
  }
  return { ...shape, origin: matrices.find((matrix) => isArray(matrix) && matrix.origin)?.origin };
}

/** An array's cell within a common shape. */
export function broadcastAt(matrix: Matrix, row: number, column: number): Scalar {
  const [down, across] = [matrix.rows > 1 ? row : 0, matrix.columns > 1 ? column : 0];
  if (down >= matrix.rows || across >= matrix.columns) throw NOT_FOUND;
  return matrix.at(down, across);
}

/** Visits the cells row by row. A tail is visited once, with the number of cells that it stands for. */
export function eachCell(shape: Shape, visit: (row: number, column: number, times: number) => void): void {
  const { rows, columns, tail } = shape;
  const lastRow = Math.min(rows - 1, tail?.row ?? rows);
  const lastColumn = Math.min(columns - 1, tail?.column ?? columns);
  for (let row = 0; row <= lastRow; row++)
    for (let column = 0; column <= lastColumn; column++)
      visit(row, column, (row < lastRow ? 1 : rows - row) * (column < lastColumn ? 1 : columns - column));
}

export function transposed({ rows, columns, at, tail }: Matrix): Matrix {
  return {
    rows: columns,
    columns: rows,
    at: (row, column) => at(column, row),
    tail: tail && { row: tail.column, column: tail.row },
  };
}

/** A part of a reference is a reference too, so that INDEX can end a range. */
export function partOf(matrix: Matrix, top: number, left: number, rows: number, columns: number): Matrix {
  const { area, tail } = matrix;
  const part = area && {
    table: area.table,
    top: area.top + top,
    left: area.left + left,
    bottom: area.top + top + rows - 1,
    right: area.left + left + columns - 1,
  };
  return {
    rows,
    columns,
    at: (row, column) => matrix.at(top + row, left + column),
    area: part,
    origin: part,
    tail: tail && { row: Math.max(0, tail.row - top), column: Math.max(0, tail.column - left) },
  };
}

/** The cell of an array that is in line with a formula's own cell, which is Excel's implicit intersection. */
export function intersection(operand: Operand, place: { row: number; column: number }): Operand | undefined {
  if (!isArray(operand)) return operand;
  const { rows, columns, origin } = operand;
  if (!origin) return operand.at(0, 0);
  const [row, column] = [rows > 1 ? place.row - origin.top : 0, columns > 1 ? place.column - origin.left : 0];
  return row >= 0 && row < rows && column >= 0 && column < columns
    ? partOf(operand, row, column, 1, 1)
    : undefined;
}
