import { type Area, type Place, SHEET_COLUMNS, SHEET_ROWS } from '../../src/model/areas.js';
import type { Tree } from './syntax.js';
import {
  BAD_REFERENCE,
  BAD_VALUE,
  Fault,
  type Matrix,
  matrixOf,
  numberOf,
  type Operand,
  type Outcome,
  type Scalar,
  scalarOf,
  textOf,
  truthOf,
} from './values.js';

/** What a formula reads from. */
export interface Cells {
  read(place: Place): Outcome;
  /** The last row of a sheet that may hold anything, and its last column. */
  extent(table: number): { row: number; column: number };
  /** A cell's formula. SUBTOTAL needs it, to pass over other subtotals. */
  formula(place: Place): Tree | undefined;
  /** Called for each step of work. It throws when there has been too much. */
  spend(steps: number): void;
}

/** A single cell has no rows to pass over, so its sheet need not be measured. */
const NO_TAIL = { row: SHEET_ROWS, column: SHEET_COLUMNS };

function tailOf({ table, top, left }: Area, place: Place, cells: Cells): NonNullable<Matrix['tail']> {
  const last = cells.extent(table);
  const own = table === place.table ? place : last;
  // Formulas may have been written just beyond the saved cells, so one more row and column are read.
  return {
    row: Math.max(last.row, own.row, top) + 2 - top,
    column: Math.max(last.column, own.column, left) + 2 - left,
  };
}

/** The cells of an area, as the formula in `place` reads them. */
export function rangeOf(area: Area, place: Place, cells: Cells): Matrix {
  const { table, top, left, bottom, right } = area;
  if (top < 0 || left < 0 || bottom >= SHEET_ROWS || right >= SHEET_COLUMNS) throw BAD_REFERENCE;
  const tail = top === bottom && left === right ? NO_TAIL : tailOf(area, place, cells);
  return {
    rows: bottom - top + 1,
    columns: right - left + 1,
    area,
    origin: area,
    tail,
    at(row, column) {
      const isEmpty = row >= tail.row || column >= tail.column;
      const value = isEmpty ? null : cells.read({ table, row: top + row, column: left + column });
      cells.spend(typeof value === 'string' ? 1 + (value.length >> 6) : 1);
      if (value instanceof Fault) throw value;
      return value;
    },
  };
}

/** A call's arguments. Each is worked out on demand, so that IF leaves its other branch alone. */
export class Arguments {
  constructor(
    readonly length: number,
    /** Null if it was left out. An error value is thrown only when its cell is read. */
    readonly get: (position: number) => Operand,
    readonly place: Place,
    readonly cells: Cells,
  ) {}

  has(position: number): boolean {
    return this.get(position) !== null;
  }

  all(from = 0): Operand[] {
    return Array.from({ length: this.length - from }, (_, at) => this.get(from + at));
  }

  value(position: number): Scalar {
    return scalarOf(this.get(position));
  }

  number(position: number, absent = 0): number {
    return this.has(position) ? numberOf(this.get(position)) : absent;
  }

  integer(position: number, absent = 0): number {
    return Math.trunc(this.number(position, absent));
  }

  text(position: number): string {
    return textOf(this.get(position));
  }

  truth(position: number): boolean {
    return truthOf(this.get(position));
  }

  matrix(position: number): Matrix {
    return matrixOf(this.get(position));
  }

  area(position: number): Area {
    const { area, at } = this.matrix(position);
    if (area) return area;
    // An error value in the argument comes before our own.
    at(0, 0);
    throw BAD_VALUE;
  }

  range(area: Area): Matrix {
    return rangeOf(area, this.place, this.cells);
  }
}

/**
 * What a parameter takes:
 * - `v`, one value. Given an array, the function is applied to each of its cells;
 * - `r`, a whole range or array;
 * - `b`, a branch, which is worked out only if it is chosen, and cell by cell if a `v` is an array.
 */
export type Parameter = 'v' | 'r' | 'b';

export interface SheetFunction {
  fewest: number;
  most: number;
  parameter(position: number): Parameter;
  run(args: Arguments): Operand;
}

/** `signature` has a letter for each parameter. Those after `|` are optional, and a final `*` lets them repeat. */
export function define(signature: string, run: SheetFunction['run']): SheetFunction {
  const [required = '', optional = ''] = signature.replace('*', '').split('|');
  return {
    fewest: required.length,
    most: signature.endsWith('*') ? Number.POSITIVE_INFINITY : required.length + optional.length,
    parameter(position) {
      const letter = required[position] ?? optional[(position - required.length) % optional.length];
      return letter === 'r' || letter === 'b' ? letter : 'v';
    },
    run,
  };
}
