import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { BAD_VALUE, COMPARISONS, compare, type Operand } from '../values.js';
import { divided } from './maths.js';

/** A sum that cancels out but for binary residue is zero, as it is in a spreadsheet. */
function added(a: number, b: number): number {
  return Math.abs(a + b) < Math.abs(a) * 2 ** -48 ? 0 : a + b;
}

/** The smallest range that holds both references. */
function spanned(args: Arguments): Operand {
  const [a, b] = [args.area(0), args.area(1)];
  if (a.table !== b.table) throw BAD_VALUE;
  return args.range({
    table: a.table,
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  });
}

export const OPERATORS: ReadonlyMap<string, SheetFunction> = new Map([
  ['+', define('v|v', (args) => (args.length > 1 ? added(args.number(0), args.number(1)) : args.get(0)))],
  [
    '-',
    define('v|v', (args) => (args.length > 1 ? added(args.number(0), -args.number(1)) : 0 - args.number(0))),
  ],
  ['*', define('vv', (args) => args.number(0) * args.number(1))],
  ['/', define('vv', (args) => divided(args.number(0), args.number(1)))],
  ['^', define('vv', (args) => args.number(0) ** args.number(1))],
  ['%', define('v', (args) => args.number(0) / 100)],
  ['&', define('vv', (args) => args.text(0) + args.text(1))],
  [':', define('rr', spanned)],
  ...[...COMPARISONS].map(([sign, accepts]): [string, SheetFunction] => [
    sign,
    define('vv', (args) => accepts(compare(args.value(0), args.value(1)))),
  ]),
]);
