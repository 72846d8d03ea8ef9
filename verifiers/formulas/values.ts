/** A spreadsheet's error value. It is thrown, so that it passes through whatever does not ask for it. */
export class Fault {
  constructor(readonly code: string) {}
}

export const BAD_VALUE = new Fault('#VALUE!');
export const BAD_NUMBER = new Fault('#NUM!');
export const BAD_REFERENCE = new Fault('#REF!');
export const DIVISION_BY_ZERO = new Fault('#DIV/0!');
export const NOT_FOUND = new Fault('#N/A');

/** A date is its day number, and an empty cell is null. */
export type Scalar = number | string | boolean | null;
export type Outcome = Scalar | Fault;

/** A range, or arithmetic on one. Nothing is read or worked out until it is asked for. */
export interface Matrix {
  rows: number;
  columns: number;
  at(row: number, column: number): Scalar;
}

export type Operand = Scalar | Matrix;

/** Arguments are worked out on demand, so that IF leaves its other branch alone. */
export interface Arguments {
  length: number;
  /** Null if it was left out. */
  get(position: number): Operand;
}

export type SheetFunction = (args: Arguments) => Operand;

export function isMatrix(operand: Operand): operand is Matrix {
  return typeof operand === 'object' && operand !== null;
}

export function matrixOf(operand: Operand): Matrix {
  return isMatrix(operand) ? operand : { rows: 1, columns: 1, at: () => operand };
}

export function scalarOf(operand: Operand): Scalar {
  if (!isMatrix(operand)) return operand;
  if (operand.rows > 1 || operand.columns > 1) throw BAD_VALUE;
  return operand.at(0, 0);
}

export function* cellsOf(matrix: Matrix): Generator<Scalar> {
  for (let row = 0; row < matrix.rows; row++)
    for (let column = 0; column < matrix.columns; column++) yield matrix.at(row, column);
}

export function numberOf(operand: Operand): number {
  const value = scalarOf(operand);
  const number = Number(value);
  if (typeof value === 'string' && (value.trim() === '' || !Number.isFinite(number))) throw BAD_VALUE;
  return number;
}

export function textOf(operand: Operand): string {
  const value = scalarOf(operand);
  if (typeof value === 'number') return String(shownNumber(value));
  return typeof value === 'boolean' ? String(value).toUpperCase() : (value ?? '');
}

export function truthOf(operand: Operand): boolean {
  return numberOf(operand) !== 0;
}

/** A spreadsheet keeps 15 digits, which hides the residue of binary arithmetic. */
export function shownNumber(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(15));
}

/** Numbers come before text and text before truth values. Case does not count. */
export function compare(a: Scalar, b: Scalar): number {
  const emptyLike = (other: Scalar): string | number | boolean =>
    typeof other === 'string' ? '' : typeof other === 'boolean' ? false : 0;
  const [first, second] = [a ?? emptyLike(b), b ?? emptyLike(a)];
  if (typeof first === 'number' && typeof second === 'number')
    return Math.sign(shownNumber(first) - shownNumber(second));
  const rank = (value: Scalar): number => ['number', 'string', 'boolean'].indexOf(typeof value);
  if (typeof first !== typeof second) return Math.sign(rank(first) - rank(second));
  const [x, y] = [String(first).toLowerCase(), String(second).toLowerCase()];
  return x < y ? -1 : x > y ? 1 : 0;
}

export function attempt<T>(work: () => T): T | Fault {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}

/** Equal but for the order of floating-point steps. An error equals nothing. */
export function sameOutcome(a: Outcome, b: Outcome): boolean {
  if (a instanceof Fault || b instanceof Fault) return false;
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  return Math.abs(a - b) <= 1e-8 + 1e-11 * Math.abs(a);
}
