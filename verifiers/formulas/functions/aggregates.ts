import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { commonShape, eachCell } from '../matrices.js';
import type { Tree } from '../syntax.js';
import {
  attempt,
  BAD_VALUE,
  Fault,
  isMatrix,
  type Matrix,
  matrixOf,
  numberOf,
  type Operand,
  type Outcome,
} from '../values.js';
import { divided } from './maths.js';

type Visit = (number: number, times: number) => void;
/** Calls `visit` with each number, and how often it occurs there. */
export type Numbers = (visit: Visit) => void;

/** Text, truth values and empty cells in a range are passed over. */
export const numbersIn =
  (operands: readonly Operand[]): Numbers =>
  (visit) => {
    for (const operand of operands)
      if (!isMatrix(operand)) visit(numberOf(operand), 1);
      else
        eachCell(operand, (row, column, times) => {
          const value = operand.at(row, column);
          if (typeof value === 'number') visit(value, times);
        });
  };

function folded(
  numbers: Numbers,
  step: (soFar: number, number: number, times: number) => number,
  start: number,
) {
  let [result, count] = [start, 0];
  numbers((number, times) => {
    result = step(result, number, times);
    count += times;
  });
  return { result: count > 0 ? result : 0, count };
}

const summed = (numbers: Numbers) => folded(numbers, (total, number, times) => total + number * times, 0);

/** These fold as they read, so that a whole column of zeros is never listed. */
export const FOLDS = {
  SUM: (numbers) => summed(numbers).result,
  AVERAGE(numbers) {
    const { result, count } = summed(numbers);
    return divided(result, count);
  },
  MIN: (numbers) => folded(numbers, (a, b) => Math.min(a, b), Number.POSITIVE_INFINITY).result,
  MAX: (numbers) => folded(numbers, (a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY).result,
  PRODUCT: (numbers) => folded(numbers, (made, number, times) => made * number ** times, 1).result,
} satisfies Record<string, (numbers: Numbers) => number>;

const counting = (counts: (value: Outcome) => boolean): SheetFunction =>
  define('r|r*', (args) => {
    let count = 0;
    for (const matrix of args.all().map(matrixOf))
      eachCell(matrix, (row, column, times) => {
        if (counts(attempt(() => matrix.at(row, column)))) count += times;
      });
    return count;
  });

export function sameShape(matrices: readonly Matrix[]): ReturnType<typeof commonShape> {
  const shape = commonShape(matrices);
  if (matrices.every(({ rows, columns }) => rows === shape.rows && columns === shape.columns)) return shape;
  // An argument's own error value comes first.
  for (const matrix of matrices) matrix.at(0, 0);
  throw BAD_VALUE;
}

function sumProduct(args: Arguments): number {
  const matrices = args.all().map(matrixOf);
  let total = 0;
  eachCell(sameShape(matrices), (row, column, times) => {
    const factors = matrices.map((matrix) => matrix.at(row, column));
    total += factors.reduce<number>(
      (made, factor) => made * (typeof factor === 'number' ? factor : 0),
      times,
    );
  });
  return total;
}

const hasSubtotal = (tree: Tree): boolean =>
  'parts' in tree && (tree.name === 'SUBTOTAL' || tree.name === 'AGGREGATE' || tree.parts.some(hasSubtotal));

/** A range as SUBTOTAL and AGGREGATE see it. No row is hidden in a workbook that Deskwork has read. */
export function without(
  matrix: Matrix,
  args: Arguments,
  skips: { subtotals: boolean; errors: boolean },
): Matrix {
  const { area } = matrix;
  return {
    ...matrix,
    at(row, column) {
      const place = area && { table: area.table, row: area.top + row, column: area.left + column };
      const formula = skips.subtotals && place && args.cells.formula(place);
      if (formula && hasSubtotal(formula)) return null;
      if (!skips.errors) return matrix.at(row, column);
      const value = attempt(() => matrix.at(row, column));
      return value instanceof Fault ? null : value;
    },
  };
}

export const AGGREGATES: Record<string, SheetFunction> = {
  ...Object.fromEntries(
    Object.entries(FOLDS).map(([name, fold]) => [
      name,
      define('r|r*', (args) => fold(numbersIn(args.all()))),
    ]),
  ),
  COUNT: counting((value) => typeof value === 'number'),
  COUNTA: counting((value) => value !== null),
  COUNTBLANK: counting((value) => value === null || value === ''),
  SUMPRODUCT: define('r|r*', sumProduct),
};
