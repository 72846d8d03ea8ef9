import { parseDate, parseNumber, parseTime } from 'numfmt';
import type { Area } from '../../src/model/areas.js';

/** A spreadsheet's error value. It is thrown, so that it passes through every function that does not catch it. */
export class Fault {
  constructor(readonly code: string) {}
}

export const BAD_VALUE = new Fault('#VALUE!');
export const BAD_NUMBER = new Fault('#NUM!');
export const BAD_REFERENCE = new Fault('#REF!');
export const DIVISION_BY_ZERO = new Fault('#DIV/0!');
export const NOT_FOUND = new Fault('#N/A');
export const BAD_NAME = new Fault('#NAME?');
export const EMPTY_ARRAY = new Fault('#CALC!');

/** Excel's limit. */
export const LONGEST_TEXT = 32_767;

/** A date is its day number, and an empty cell is null. */
export type Scalar = number | string | boolean | null;
export type Outcome = Scalar | Fault;

/** A range or an array. A cell is read or worked out only when `at` asks for it, which throws its error value. */
export interface Matrix {
  rows: number;
  columns: number;
  at(row: number, column: number): Scalar;
  /** Set on a reference: the cells that it stands for. */
  area?: Area;
  /** Where its first cell lies on the sheet, if it is a reference or was worked out cell by cell from one. */
  origin?: { top: number; left: number };
  /** From this row on all rows are alike, and so for columns. It lets A:A cost no more than the sheet's used rows. */
  tail?: { row: number; column: number };
}

export type Operand = Scalar | Matrix;

export function isMatrix(operand: Operand): operand is Matrix {
  return typeof operand === 'object' && operand !== null;
}

export function isArray(operand: Operand): operand is Matrix {
  return isMatrix(operand) && operand.rows * operand.columns > 1;
}

export function matrixOf(operand: Operand): Matrix {
  return isMatrix(operand) ? operand : { rows: 1, columns: 1, at: () => operand };
}

/** Of an array it gives the first cell. */
export function scalarOf(operand: Operand): Scalar {
  return isMatrix(operand) ? operand.at(0, 0) : operand;
}

/** Reads a number, a time or a date as English Excel does. A date needs its year, or the clock would decide it. */
export function numberInText(text: string): number | undefined {
  const hasYear = /\d{4}|\d[-/ ]\w+[-/, ]+\d/.test(text);
  return (parseNumber(text) ?? parseTime(text) ?? (hasYear ? parseDate(text) : null))?.value;
}

export function numberOf(operand: Operand): number {
  const value = scalarOf(operand);
  const number = typeof value === 'string' ? numberInText(value) : Number(value);
  if (number === undefined) throw BAD_VALUE;
  return number;
}

export function textOf(operand: Operand): string {
  const value = scalarOf(operand);
  if (typeof value === 'number') return String(shownNumber(value));
  return typeof value === 'boolean' ? String(value).toUpperCase() : (value ?? '');
}

export function truthOf(operand: Operand): boolean {
  const value = scalarOf(operand);
  if (typeof value === 'string' && /^(true|false)$/i.test(value)) return value.length === 4;
  return numberOf(value) !== 0;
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

export const COMPARISONS: ReadonlyMap<string, (order: number) => boolean> = new Map([
  ['=', (order) => order === 0],
  ['<>', (order) => order !== 0],
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['>', (order) => order > 0],
  ['>=', (order) => order >= 0],
]);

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
