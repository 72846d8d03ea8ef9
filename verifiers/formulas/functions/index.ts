import { Arguments, define, type SheetFunction } from '../arguments.js';
import { BAD_VALUE, matrixOf, type Operand } from '../values.js';
import { AGGREGATES, without } from './aggregates.js';
import { ARRAYS } from './arrays.js';
import { CRITERIA } from './criteria.js';
import { DATES } from './dates.js';
import { LIBRARY } from './library.js';
import { LOGIC } from './logic.js';
import { LOOKUPS } from './lookups.js';
import { MATHS } from './maths.js';
import { TEXT } from './text.js';

/** The functions that SUBTOTAL and AGGREGATE name by number, from 1. */
const NUMBERED =
  'AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV STDEVP SUM VAR VARP MEDIAN MODE LARGE SMALL PERCENTILE QUARTILE'.split(
    ' ',
  );

function byNumber(
  number: number,
  args: Arguments,
  from: number,
  skips: Parameters<typeof without>[2],
): Operand {
  const called = FUNCTIONS.get(NUMBERED[number - 1] ?? '');
  if (!called) throw BAD_VALUE;
  const operands = args.all(from).map((operand) => without(matrixOf(operand), args, skips));
  return called.run(new Arguments(operands.length, (at) => operands[at] ?? null, args.place, args.cells));
}

const SUBTOTALS = {
  SUBTOTAL: define('vr|r*', (args) =>
    byNumber(args.integer(0) % 100, args, 1, { subtotals: true, errors: false }),
  ),
  AGGREGATE: define('vvr|r*', (args) => {
    const option = args.integer(1);
    return byNumber(args.integer(0), args, 2, { subtotals: option < 4, errors: option % 4 >= 2 });
  }),
};

/** None reads a clock, draws a random number, builds a reference from text or reaches outside the workbook. */
export const FUNCTIONS: ReadonlyMap<string, SheetFunction> = new Map(
  [MATHS, AGGREGATES, SUBTOTALS, CRITERIA, LOGIC, LOOKUPS, ARRAYS, DATES, TEXT, LIBRARY].flatMap((group) =>
    Object.entries(group),
  ),
);
