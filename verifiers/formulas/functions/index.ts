import {
  type Arguments,
  attempt,
  cellsOf,
  Fault,
  matrixOf,
  NOT_FOUND,
  numberOf,
  type Outcome,
  type SheetFunction,
  scalarOf,
  textOf,
  truthOf,
} from '../values.js';
import { DATES } from './dates.js';
import { LOOKUPS } from './lookups.js';
import { MATHS } from './maths.js';

const tried = (args: Arguments): Outcome => attempt(() => scalarOf(args.get(0)));

function truthsOf(args: Arguments): boolean[] {
  return Array.from({ length: args.length }, (_, position) => [...cellsOf(matrixOf(args.get(position)))])
    .flat()
    .filter((value) => value !== null && typeof value !== 'string')
    .map(truthOf);
}

const LOGIC: Record<string, SheetFunction> = {
  IF: (args) => (truthOf(args.get(0)) ? args.get(1) : args.length > 2 && args.get(2)),
  IFERROR(args) {
    const value = tried(args);
    return value instanceof Fault ? args.get(1) : value;
  },
  AND: (args) => truthsOf(args).every(Boolean),
  OR: (args) => truthsOf(args).some(Boolean),
  NOT: (args) => !truthOf(args.get(0)),
  ISERROR: (args) => tried(args) instanceof Fault,
  ISNA: (args) => tried(args) === NOT_FOUND,
  ISBLANK: (args) => tried(args) === null,
  ISNUMBER: (args) => typeof tried(args) === 'number',
};

const lengthOf = (args: Arguments): number => (args.length > 1 ? Math.max(0, numberOf(args.get(1))) : 1);

const TEXT: Record<string, SheetFunction> = {
  LEFT: (args) => textOf(args.get(0)).slice(0, lengthOf(args)),
  RIGHT: (args) => (lengthOf(args) < 1 ? '' : textOf(args.get(0)).slice(-lengthOf(args))),
  LEN: (args) => textOf(args.get(0)).length,
};

/** None reads a clock, draws a random number, builds a reference from text or reaches outside the workbook. */
export const FUNCTIONS: ReadonlyMap<string, SheetFunction> = new Map(
  Object.entries({ ...MATHS, ...LOGIC, ...LOOKUPS, ...DATES, ...TEXT }),
);
