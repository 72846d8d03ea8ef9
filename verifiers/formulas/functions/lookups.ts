import { sum } from '../../../src/model/collections.js';
import {
  type Arguments,
  BAD_REFERENCE,
  BAD_VALUE,
  compare,
  type Matrix,
  matrixOf,
  NOT_FOUND,
  numberOf,
  type Operand,
  type Scalar,
  type SheetFunction,
  scalarOf,
  truthOf,
} from '../values.js';
import { divided } from './maths.js';

export const COMPARISONS: ReadonlyMap<string, (order: number) => boolean> = new Map([
  ['=', (order) => order === 0],
  ['<>', (order) => order !== 0],
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['>', (order) => order > 0],
  ['>=', (order) => order >= 0],
]);

function turned({ rows, columns, at }: Matrix): Matrix {
  return { rows: columns, columns: rows, at: (row, column) => at(column, row) };
}

const upright = (matrix: Matrix): Matrix => (matrix.rows === 1 ? turned(matrix) : matrix);

/** The row whose first cell is the key; or, in a list sorted `direction`, the last that does not pass it. */
function rowOf(key: Scalar, list: Matrix, direction: number): number | undefined {
  let found: number | undefined;
  for (let row = 0; row < list.rows; row++) {
    const value = list.at(row, 0);
    if (value === null || typeof value !== typeof key) continue;
    const order = compare(value, key);
    if (direction === 0 && order === 0) return row;
    if (order * direction > 0) break;
    if (direction !== 0) found = row;
  }
  return found;
}

function required(row: number | undefined): number {
  if (row === undefined) throw NOT_FOUND;
  return row;
}

function lookUp(args: Arguments, table: Matrix): Scalar {
  const column = Math.trunc(numberOf(args.get(2))) - 1;
  if (column < 0 || column >= table.columns) throw BAD_REFERENCE;
  const sorted = args.length < 4 || truthOf(args.get(3));
  return table.at(required(rowOf(scalarOf(args.get(0)), table, Number(sorted))), column);
}

function index(args: Arguments): Scalar {
  const given = matrixOf(args.get(0));
  const table = args.length < 3 ? upright(given) : given;
  const row = Math.trunc(numberOf(args.get(1))) - 1;
  const column = args.length < 3 ? 0 : Math.trunc(numberOf(args.get(2))) - 1;
  if (row < 0 || column < 0 || row >= table.rows || column >= table.columns) throw BAD_REFERENCE;
  return table.at(row, column);
}

/** `*` stands for any text. It is matched piece by piece, since a pattern could make a regex run for ever. */
function patternOf(pattern: string): (text: string) => boolean {
  const [first = '', ...pieces] = pattern.toLowerCase().split(/\*+/);
  const last = pieces.pop() ?? '';
  return (text) => {
    if (!text.startsWith(first)) return false;
    let reached = first.length;
    for (const piece of pieces) {
      const at = text.indexOf(piece, reached);
      if (at < 0) return false;
      reached = at + piece.length;
    }
    return text.length - last.length >= reached && text.endsWith(last);
  };
}

function criterionOf(operand: Operand): (value: Scalar) => boolean {
  const given = scalarOf(operand) ?? 0;
  const sign = typeof given === 'string' ? (/^(<>|[<>]=?|=)/.exec(given)?.[0] ?? '') : '';
  const rest = typeof given === 'string' ? given.slice(sign.length) : given;
  const wanted =
    typeof rest === 'string' && rest.trim() && Number.isFinite(Number(rest)) ? Number(rest) : rest;
  const accepts = COMPARISONS.get(sign || '=') ?? Boolean;
  if (typeof wanted === 'string' && wanted.includes('*')) {
    const fits = patternOf(wanted);
    return (value) => accepts(Number(typeof value !== 'string' || !fits(value.toLowerCase())));
  }
  return (value) => {
    const held = value ?? '';
    return typeof held === typeof wanted ? accepts(compare(held, wanted)) : sign === '<>';
  };
}

/** The cells of `values` beside those that meet every pair of range and criterion in `from` up to `to`. */
function chosen(args: Arguments, values: Operand, from: number, to: number): Scalar[] {
  const tests: [Matrix, (value: Scalar) => boolean][] = [];
  for (let position = from; position < to; position += 2)
    tests.push([matrixOf(args.get(position)), criterionOf(args.get(position + 1))]);
  const shape = tests[0]?.[0];
  if (!shape) throw BAD_VALUE;
  const found: Scalar[] = [];
  for (let row = 0; row < shape.rows; row++)
    for (let column = 0; column < shape.columns; column++)
      if (tests.every(([range, meets]) => meets(range.at(row, column))))
        found.push(matrixOf(values).at(row, column));
  return found;
}

const numbers = (values: Scalar[]): number[] => values.filter((value) => typeof value === 'number');
const chosenByOne = (args: Arguments): number[] =>
  numbers(chosen(args, args.get(args.length > 2 ? 2 : 0), 0, 2));

export const LOOKUPS: Record<string, SheetFunction> = {
  VLOOKUP: (args) => lookUp(args, matrixOf(args.get(1))),
  HLOOKUP: (args) => lookUp(args, turned(matrixOf(args.get(1)))),
  XLOOKUP(args) {
    if (numberOf(args.get(4)) !== 0 || args.length > 5) throw BAD_VALUE;
    const row = rowOf(scalarOf(args.get(0)), upright(matrixOf(args.get(1))), 0);
    if (row === undefined && args.length > 3) return args.get(3);
    return upright(matrixOf(args.get(2))).at(required(row), 0);
  },
  MATCH(args) {
    const direction = args.length < 3 ? 1 : Math.sign(numberOf(args.get(2)));
    return required(rowOf(scalarOf(args.get(0)), upright(matrixOf(args.get(1))), direction)) + 1;
  },
  INDEX: index,
  SUMIF: (args) => sum(chosenByOne(args)),
  SUMIFS: (args) => sum(numbers(chosen(args, args.get(0), 1, args.length))),
  COUNTIF: (args) => chosen(args, null, 0, 2).length,
  COUNTIFS: (args) => chosen(args, null, 0, args.length).length,
  AVERAGEIF(args) {
    const found = chosenByOne(args);
    return divided(sum(found), found.length);
  },
};
