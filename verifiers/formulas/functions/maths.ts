import { sum } from '../../../src/model/collections.js';
import {
  type Arguments,
  BAD_VALUE,
  cellsOf,
  DIVISION_BY_ZERO,
  isMatrix,
  matrixOf,
  numberOf,
  type SheetFunction,
  shownNumber,
} from '../values.js';

/** Text and empty cells in a range are passed over. */
function numbersOf(args: Arguments, from = 0): number[] {
  const numbers: number[] = [];
  for (let position = from; position < args.length; position++) {
    const operand = args.get(position);
    if (!isMatrix(operand)) numbers.push(numberOf(operand));
    else for (const value of cellsOf(operand)) if (typeof value === 'number') numbers.push(value);
  }
  return numbers;
}

export function divided(dividend: number, divisor: number): number {
  if (divisor === 0) throw DIVISION_BY_ZERO;
  return dividend / divisor;
}

/** Halves go away from zero. */
export function rounded(number: number, places: number, step = Math.round): number {
  const scale = 10 ** Math.trunc(places);
  return (Math.sign(number) * step(shownNumber(Math.abs(number) * scale))) / scale;
}

const overAll =
  (work: (numbers: number[]) => number): SheetFunction =>
  (args) =>
    work(numbersOf(args));

const extreme = (pick: (a: number, b: number) => number): SheetFunction =>
  overAll((numbers) => numbers.reduce((a, b) => pick(a, b), numbers[0] ?? 0));

export const ofNumbers =
  (work: (...numbers: number[]) => number): SheetFunction =>
  (args) =>
    work(...Array.from({ length: Math.max(3, args.length) }, (_, position) => numberOf(args.get(position))));

function sumProduct(args: Arguments): number {
  const [first, ...others] = Array.from({ length: args.length }, (_, at) => matrixOf(args.get(at)));
  if (!first) throw BAD_VALUE;
  let total = 0;
  for (let row = 0; row < first.rows; row++)
    for (let column = 0; column < first.columns; column++) {
      const factors = [first, ...others].map((matrix) => matrix.at(row, column));
      total += factors.reduce<number>((made, factor) => made * (typeof factor === 'number' ? factor : 0), 1);
    }
  return total;
}

export const MATHS: Record<string, SheetFunction> = {
  SUM: overAll(sum),
  AVERAGE: overAll((numbers) => divided(sum(numbers), numbers.length)),
  PRODUCT: overAll((numbers) => numbers.reduce((a, b) => a * b, Math.min(1, numbers.length))),
  MIN: extreme(Math.min),
  MAX: extreme(Math.max),
  COUNT: overAll((numbers) => numbers.length),
  COUNTA: (args) =>
    Array.from({ length: args.length }, (_, position) => [...cellsOf(matrixOf(args.get(position)))])
      .flat()
      .filter((value) => value !== null).length,
  SUMPRODUCT: sumProduct,
  ABS: ofNumbers(Math.abs),
  INT: ofNumbers((number) => Math.floor(shownNumber(number))),
  SQRT: ofNumbers(Math.sqrt),
  EXP: ofNumbers(Math.exp),
  LN: ofNumbers(Math.log),
  POWER: ofNumbers((base, exponent) => base ** exponent),
  MOD: ofNumbers((number, divisor) => number - divisor * Math.floor(divided(number, divisor))),
  ROUND: ofNumbers((number, places) => rounded(number, places)),
  ROUNDUP: ofNumbers((number, places) => rounded(number, places, Math.ceil)),
  ROUNDDOWN: ofNumbers((number, places) => rounded(number, places, Math.floor)),
  TRUNC: ofNumbers((number, places) => rounded(number, places, Math.floor)),
  CEILING: ofNumbers((number, step) => step && Math.ceil(shownNumber(number / step)) * step),
  FLOOR: ofNumbers((number, step) => Math.floor(shownNumber(divided(number, step))) * step),
  NPV(args) {
    const growth = 1 + numberOf(args.get(0));
    return sum(numbersOf(args, 1).map((flow, period) => flow / growth ** (period + 1)));
  },
};
