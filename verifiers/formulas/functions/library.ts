import * as formulajs from '@formulajs/formulajs';
import { sum } from '../../../src/model/collections.js';
import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { eachCell } from '../matrices.js';
import { BAD_NUMBER, BAD_VALUE, Fault, NOT_FOUND, type Operand, type Scalar } from '../values.js';
import { numbersIn, sameShape } from './aggregates.js';
import { divided, rounded } from './maths.js';

/**
 * The functions that Formula.js works out, by signature. `n` is a number and `t` a text. `c` is a count that the
 * library loops over, `r` the numbers of a range, and `p` those of two ranges, in pairs. `r*` is all the rest.
 */
const SIGNATURES: Record<string, string> = {
  '': 'PI',
  n: 'ABS SIGN SQRT EXP LN LOG10 SIN COS TAN ASIN ACOS ATAN DEGREES RADIANS EVEN ODD ISEVEN ISODD CHAR',
  nn: 'POWER EFFECT NOMINAL',
  'n|n': 'LOG',
  t: 'LEN UPPER LOWER TRIM CLEAN CODE',
  tt: 'EXACT',
  'tt|n': 'FIND',
  tnnt: 'REPLACE',
  nnn: 'SLN RRI NORM.INV',
  nnnn: 'SYD NORM.DIST',
  'nnn|nn': 'PMT PV FV NPER',
  'nnn|nnn': 'RATE',
  'nnnn|nn': 'IPMT PPMT',
  'nnnc|n': 'DDB',
  nnnncn: 'CUMIPMT CUMPRINC',
  'nr|r*': 'NPV',
  'r|n': 'IRR',
  'r|r*': 'MEDIAN MODE.SNGL STDEV.S STDEV.P VAR.S VAR.P SUMSQ GEOMEAN',
  rn: 'LARGE SMALL PERCENTILE.INC',
  pp: 'CORREL SLOPE INTERCEPT RSQ',
  npp: 'FORECAST',
};

/** Other names for the same functions. */
const ALIASES = {
  MODE: 'MODE.SNGL',
  STDEV: 'STDEV.S',
  STDEVP: 'STDEV.P',
  VAR: 'VAR.S',
  VARP: 'VAR.P',
  PERCENTILE: 'PERCENTILE.INC',
  NORMDIST: 'NORM.DIST',
  NORMINV: 'NORM.INV',
  'FORECAST.LINEAR': 'FORECAST',
};

function listOf(operands: readonly Operand[], args: Arguments): number[] {
  const numbers: number[] = [];
  numbersIn(operands)((number, times) => {
    args.cells.spend(times);
    for (let copy = 0; copy < times; copy++) numbers.push(number);
  });
  return numbers;
}

/** The numbers of one of two ranges, where the other has a number too. */
function pairedList(args: Arguments, own: number, other: number): number[] {
  const [first, second] = [args.matrix(own), args.matrix(other)];
  const numbers: number[] = [];
  eachCell(sameShape([first, second]), (row, column) => {
    const value = first.at(row, column);
    if (typeof value === 'number' && typeof second.at(row, column) === 'number') numbers.push(value);
  });
  return numbers;
}

function inputsOf(signature: string, args: Arguments): unknown[] {
  const letters = signature.replace('|r*', '').replace('|', '');
  return [...letters.slice(0, args.length)].map((letter, at) => {
    if (letter === 't') return args.text(at);
    if (letter === 'r') return listOf(signature.endsWith('*') ? args.all(at) : [args.get(at)], args);
    if (letter === 'p') return pairedList(args, at, letters[at + 1] === 'p' ? at + 1 : at - 1);
    if (letter === 'c') args.cells.spend(Math.abs(args.number(at)));
    return args.number(at);
  });
}

function called(name: string, inputs: unknown[]): Scalar {
  const found = name.split('.').reduce<unknown>((holder, key) => Reflect.get(Object(holder), key), formulajs);
  if (typeof found !== 'function') throw new Error(`Formula.js has no ${name}.`);
  let result: unknown;
  try {
    result = found(...inputs);
  } catch {
    throw BAD_VALUE;
  }
  if (result instanceof Error) throw new Fault(result.message);
  if (typeof result === 'number' || typeof result === 'string' || typeof result === 'boolean') return result;
  throw BAD_NUMBER;
}

const FROM_LIBRARY: Record<string, SheetFunction> = Object.fromEntries(
  Object.entries(SIGNATURES).flatMap(([signature, names]) =>
    names
      .split(' ')
      .map((name) => [
        name,
        define(signature.replaceAll('p', 'r'), (args) => called(name, inputsOf(signature, args))),
      ]),
  ),
);

function rank(args: Arguments): number {
  const [number, numbers] = [args.number(0), listOf([args.get(1)], args)];
  if (!numbers.includes(number)) throw NOT_FOUND;
  return 1 + numbers.filter((other) => (args.truth(2) ? other < number : other > number)).length;
}

/** The present value, at any rate, of the amounts in one argument on the dates in the next. */
function presentValue(args: Arguments, position: number): (rate: number) => number {
  const [amounts, days] = [
    pairedList(args, position, position + 1),
    pairedList(args, position + 1, position),
  ];
  const years = days.map((day) => (Math.floor(day) - Math.floor(days[0] ?? 0)) / 365);
  return (rate) => {
    args.cells.spend(amounts.length);
    return amounts.reduce((total, amount, at) => total + amount / (1 + rate) ** (years[at] ?? 0), 0);
  };
}

/** The secant method, with a limit on its steps that the library's XIRR lacks. */
function rootOf(valueAt: (rate: number) => number, guess: number): number {
  let [last, rate] = [guess + 0.01, guess];
  for (let step = 0; step < 100; step++) {
    const next = rate - (valueAt(rate) * (rate - last)) / (valueAt(rate) - valueAt(last));
    if (Math.abs(next - rate) < 1e-12) return next;
    [last, rate] = [rate, Math.max(next, (rate - 1) / 2)];
  }
  throw BAD_NUMBER;
}

const quartile = define('rv', (args) =>
  called('PERCENTILE.INC', [listOf([args.get(0)], args), args.integer(1) / 4]),
);

function modifiedReturn(args: Arguments): number {
  const flows = listOf([args.get(0)], args);
  const present = (sign: number, rate: number): number =>
    sum(flows.map((flow, period) => Math.max(0, sign * flow) / (1 + rate) ** period));
  const growth = divided(present(1, args.number(2)), present(-1, args.number(1)));
  return growth ** (1 / (flows.length - 1)) * (1 + args.number(2)) - 1;
}

function decliningBalance(args: Arguments): number {
  const [cost, life, period, share] = [
    args.number(0),
    args.number(2),
    args.integer(3),
    args.integer(4, 12) / 12,
  ];
  if (period < 1 || period > life + 1) throw BAD_NUMBER;
  const rate = rounded(1 - (args.number(1) / cost) ** (1 / life), 3);
  if (period === 1) return cost * rate * share;
  return cost * (1 - rate * share) * (1 - rate) ** (period - 2) * rate * (period > life ? 1 - share : 1);
}

/** The library's functions, and our own where it differs from LibreOffice or could loop for ever. */
export const LIBRARY: Record<string, SheetFunction> = {
  ...FROM_LIBRARY,
  ...Object.fromEntries(
    Object.entries(ALIASES).flatMap(([alias, name]) =>
      FROM_LIBRARY[name] ? [[alias, FROM_LIBRARY[name]]] : [],
    ),
  ),
  QUARTILE: quartile,
  'QUARTILE.INC': quartile,
  MIRR: define('rvv', modifiedReturn),
  DB: define('vvvv|v', decliningBalance),
  RANK: define('vr|v', rank),
  'RANK.EQ': define('vr|v', rank),
  XNPV: define('vrr', (args) => presentValue(args, 1)(args.number(0))),
  XIRR: define('rr|v', (args) => rootOf(presentValue(args, 0), args.number(2, 0.1))),
};
