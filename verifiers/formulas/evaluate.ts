import { type Area, type Place, SHEET_COLUMNS, SHEET_ROWS } from '../../src/model/areas.js';
import { FUNCTIONS } from './functions/index.js';
import { COMPARISONS } from './functions/lookups.js';
import { divided } from './functions/maths.js';
import { areaOf, type Tree } from './syntax.js';
import {
  type Arguments,
  attempt,
  BAD_NUMBER,
  BAD_REFERENCE,
  BAD_VALUE,
  compare,
  Fault,
  isMatrix,
  type Matrix,
  matrixOf,
  numberOf,
  type Operand,
  type Outcome,
  type Scalar,
  scalarOf,
  textOf,
} from './values.js';

/** What a formula reads from. */
export interface Cells {
  read(place: Place): Outcome;
  /** The last row of a sheet that may hold anything, and its last column. */
  extent(table: number): { row: number; column: number };
  /** Called for each step of work. It throws when there has been too much. */
  spend(steps: number): void;
}

// Without a limit, a column that joins the cell above to itself would double at every row.
const LONGEST_JOINED_TEXT = 255;

export function evaluate(tree: Tree, place: Place, cells: Cells): Outcome {
  return attempt(() => scalarOf(operandOf(tree, place, cells)) ?? 0);
}

function operandOf(tree: Tree, place: Place, cells: Cells): Operand {
  cells.spend(1);
  if (tree.kind === 'literal') return tree.value;
  if (tree.kind === 'reference') return rangeOf(areaOf(tree, place), cells);
  const { name, parts } = tree;
  if (tree.kind === 'call') return finite(FUNCTIONS.get(name)?.(argumentsOf(parts, place, cells)) ?? null);
  const [first, second] = parts;
  const a = first ? operandOf(first, place, cells) : null;
  if (second) return cellByCell(name, a, operandOf(second, place, cells), cells);
  if (name === '+') return a;
  return name === '%' ? cellByCell('/', a, 100, cells) : cellByCell('-', 0, a, cells);
}

function argumentsOf(parts: readonly Tree[], place: Place, cells: Cells): Arguments {
  const known: Operand[] = [];
  return {
    length: parts.length,
    get(position) {
      const part = parts[position];
      if (part && !(position in known)) known[position] = operandOf(part, place, cells);
      return known[position] ?? null;
    },
  };
}

/** A range that runs far past the sheet's last cell, as A:A does, ends just after it. */
function rangeOf({ table, top, left, bottom, right }: Area, cells: Cells): Matrix {
  if (top < 0 || left < 0 || bottom >= SHEET_ROWS || right >= SHEET_COLUMNS) throw BAD_REFERENCE;
  const last = cells.extent(table);
  return {
    rows: Math.min(bottom, Math.max(top, last.row) + 1) - top + 1,
    columns: Math.min(right, Math.max(left, last.column) + 1) - left + 1,
    at(row, column) {
      const value = cells.read({ table, row: top + row, column: left + column });
      cells.spend(typeof value === 'string' ? 1 + (value.length >> 6) : 1);
      if (value instanceof Fault) throw value;
      return value;
    },
  };
}

const isRange = (operand: Operand): boolean => isMatrix(operand) && operand.rows * operand.columns > 1;

function cellByCell(operator: string, a: Operand, b: Operand, cells: Cells): Operand {
  if (!isRange(a) && !isRange(b)) return finite(applied(operator, scalarOf(a), scalarOf(b)));
  const [first, second] = [matrixOf(a), matrixOf(b)];
  const spread = (matrix: Matrix, row: number, column: number): Scalar =>
    matrix.at(matrix.rows > 1 ? row : 0, matrix.columns > 1 ? column : 0);
  return {
    rows: Math.max(first.rows, second.rows),
    columns: Math.max(first.columns, second.columns),
    at(row, column) {
      cells.spend(1);
      return finite(applied(operator, spread(first, row, column), spread(second, row, column)));
    },
  };
}

function applied(operator: string, a: Scalar, b: Scalar): Scalar {
  const comparison = COMPARISONS.get(operator);
  if (comparison) return comparison(compare(a, b));
  if (operator === '&') {
    const joined = textOf(a) + textOf(b);
    if (joined.length > LONGEST_JOINED_TEXT) throw BAD_VALUE;
    return joined;
  }
  const [x, y] = [numberOf(a), numberOf(b)];
  if (operator === '+') return x + y;
  if (operator === '-') return x - y;
  if (operator === '*') return x * y;
  return operator === '/' ? divided(x, y) : x ** y;
}

function finite<T extends Operand>(value: T): T {
  if (typeof value === 'number' && !Number.isFinite(value)) throw BAD_NUMBER;
  return value;
}
