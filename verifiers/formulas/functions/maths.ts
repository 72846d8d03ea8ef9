import { define, type SheetFunction } from '../arguments.js';
import { BAD_NUMBER, DIVISION_BY_ZERO, shownNumber } from '../values.js';

export function divided(dividend: number, divisor: number): number {
  if (divisor === 0) throw DIVISION_BY_ZERO;
  return dividend / divisor;
}

/** Halves go away from zero. */
export function rounded(number: number, places: number, step = Math.round): number {
  const scale = 10 ** Math.trunc(places);
  return (Math.sign(number) * step(shownNumber(Math.abs(number) * scale))) / scale;
}

const toPlaces = (step: (number: number) => number): SheetFunction =>
  define('v|v', (args) => rounded(args.number(0), args.number(1), step));

const toMultiple = (number: number, multiple: number, step: (number: number) => number): number =>
  multiple && shownNumber(step(shownNumber(number / multiple)) * multiple);

const toSignedMultiple = (step: (number: number) => number): SheetFunction =>
  define('vv', (args) => {
    if (args.number(0) > 0 && args.number(1) < 0) throw BAD_NUMBER;
    return toMultiple(args.number(0), args.number(1), step);
  });

/** A third argument makes a negative number round as its size would. */
const toAnyMultiple = (step: (number: number) => number): SheetFunction =>
  define('v|vv', (args) => {
    const sign = args.number(0) < 0 && args.truth(2) ? -1 : 1;
    return toMultiple(args.number(0), sign * Math.abs(args.number(1, 1)), step);
  });

/** The library rounds binary numbers, where a spreadsheet rounds the 15 digits that it shows. */
export const MATHS: Record<string, SheetFunction> = {
  ROUND: toPlaces(Math.round),
  ROUNDUP: toPlaces(Math.ceil),
  ROUNDDOWN: toPlaces(Math.floor),
  TRUNC: toPlaces(Math.floor),
  INT: define('v', (args) => Math.floor(shownNumber(args.number(0)))),
  MROUND: toSignedMultiple(Math.round),
  CEILING: toSignedMultiple(Math.ceil),
  FLOOR: toSignedMultiple(Math.floor),
  'CEILING.MATH': toAnyMultiple(Math.ceil),
  'FLOOR.MATH': toAnyMultiple(Math.floor),
  QUOTIENT: define('vv', (args) => Math.trunc(shownNumber(divided(args.number(0), args.number(1))))),
  MOD: define('vv', (args) => {
    const [number, divisor] = [args.number(0), args.number(1)];
    return number - divisor * Math.floor(shownNumber(divided(number, divisor)));
  }),
};
