import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { eachCell } from '../matrices.js';
import { attempt, BAD_VALUE, compare, Fault, isMatrix, NOT_FOUND, type Outcome, truthOf } from '../values.js';

const tried = (args: Arguments): Outcome => attempt(() => args.value(0));
const isError = (value: Outcome): boolean => value instanceof Fault;
const isNotFound = (value: Outcome): boolean => value instanceof Fault && value.code === NOT_FOUND.code;

const testing = (test: (value: Outcome) => boolean): SheetFunction =>
  define('v', (args) => test(tried(args)));

const catching = (catches: (value: Outcome) => boolean): SheetFunction =>
  define('vb', (args) => {
    const value = tried(args);
    if (catches(value)) return args.get(1);
    if (value instanceof Fault) throw value;
    return value;
  });

/** Text and empty cells in a range are passed over. */
const overTruths = (decide: (trues: number, all: number) => boolean): SheetFunction =>
  define('r|r*', (args) => {
    let [trues, all] = [0, 0];
    const count = (truth: boolean, times: number): void => {
      all += times;
      if (truth) trues += times;
    };
    for (const operand of args.all())
      if (!isMatrix(operand)) count(truthOf(operand), 1);
      else
        eachCell(operand, (row, column, times) => {
          const value = operand.at(row, column);
          if (value !== null && typeof value !== 'string') count(truthOf(value), times);
        });
    if (all === 0) throw BAD_VALUE;
    return decide(trues, all);
  });

export const LOGIC: Record<string, SheetFunction> = {
  IF: define('vb|b', (args) => (args.truth(0) ? (args.get(1) ?? 0) : args.length > 2 && (args.get(2) ?? 0))),
  IFS: define('vb|vb*', (args) => {
    for (let at = 0; at + 1 < args.length; at += 2) if (args.truth(at)) return args.get(at + 1);
    throw NOT_FOUND;
  }),
  SWITCH: define('vbb|b*', (args) => {
    let at = 1;
    for (; at + 1 < args.length; at += 2)
      if (compare(args.value(0), args.value(at)) === 0) return args.get(at + 1);
    if (at === args.length) throw NOT_FOUND;
    return args.get(at);
  }),
  CHOOSE: define('vb|b*', (args) => {
    const position = args.integer(0);
    if (position < 1 || position >= args.length) throw BAD_VALUE;
    return args.get(position);
  }),
  IFERROR: catching(isError),
  IFNA: catching(isNotFound),
  AND: overTruths((trues, all) => trues === all),
  OR: overTruths((trues) => trues > 0),
  XOR: overTruths((trues) => trues % 2 === 1),
  NOT: define('v', (args) => !args.truth(0)),
  ISERROR: testing(isError),
  ISERR: testing((value) => isError(value) && !isNotFound(value)),
  ISNA: testing(isNotFound),
  ISBLANK: testing((value) => value === null),
  ISNUMBER: testing((value) => typeof value === 'number'),
  ISTEXT: testing((value) => typeof value === 'string'),
  ISNONTEXT: testing((value) => typeof value !== 'string'),
  ISLOGICAL: testing((value) => typeof value === 'boolean'),
  N: define('v', (args) => (typeof args.value(0) === 'string' ? 0 : args.number(0))),
  T: define('v', (args) => (typeof args.value(0) === 'string' ? args.value(0) : '')),
  NA: define('', () => {
    throw NOT_FOUND;
  }),
};
