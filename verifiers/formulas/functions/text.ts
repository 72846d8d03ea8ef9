import { format } from 'numfmt';
import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { eachCell } from '../matrices.js';
import {
  BAD_VALUE,
  LONGEST_TEXT,
  matrixOf,
  NOT_FOUND,
  numberInText,
  type Scalar,
  textOf,
} from '../values.js';
import { rounded } from './maths.js';
import { wildcardTest } from './wildcards.js';

const LONGEST_FORMAT = 255;

function atLeast(least: number, number: number): number {
  if (number < least) throw BAD_VALUE;
  return number;
}

/** The length is checked first, so that no vast text is ever built. */
function joined(pieces: readonly string[], separator: string): string {
  const length = pieces.reduce((total, piece) => total + piece.length + separator.length, -separator.length);
  if (length > LONGEST_TEXT) throw BAD_VALUE;
  return pieces.join(separator);
}

function textsIn(args: Arguments, from: number, keepsEmpty: boolean): string[] {
  const texts: string[] = [];
  for (const matrix of args.all(from).map(matrixOf))
    eachCell(matrix, (row, column, times) => {
      const text = textOf(matrix.at(row, column));
      if (text === '' && !keepsEmpty) return;
      args.cells.spend(times);
      for (let copy = 0; copy < times; copy++) texts.push(text);
    });
  return texts;
}

function substitute(args: Arguments): string {
  const [text, old, fresh] = [args.text(0), args.text(1), args.text(2)];
  const pieces = old === '' ? [text] : text.split(old);
  if (!args.has(3)) return joined(pieces, fresh);
  const which = atLeast(1, args.integer(3));
  return which >= pieces.length
    ? text
    : pieces.slice(0, which).join(old) + fresh + pieces.slice(which).join(old);
}

function search(args: Arguments): number {
  const [text, begins] = [args.text(1), wildcardTest(`${args.text(0)}*`, args.cells.spend)];
  for (let at = atLeast(1, args.integer(2, 1)); at <= text.length; at++)
    if (begins(text.slice(at - 1))) return at;
  throw BAD_VALUE;
}

/** TEXTBEFORE and TEXTAFTER. A negative instance counts from the end. */
const beside = (side: (text: string, start: number, end: number) => string): SheetFunction =>
  define('vv|vvvb', (args) => {
    const folded = (position: number): string =>
      args.truth(3) ? args.text(position).toLowerCase() : args.text(position);
    const [pieces, size, which] = [folded(0).split(folded(1)), args.text(1).length, args.integer(2, 1)];
    if (which === 0) throw BAD_VALUE;
    if (Math.abs(which) >= pieces.length + Number(args.truth(4))) {
      if (args.has(5)) return args.get(5);
      throw NOT_FOUND;
    }
    if (which === -pieces.length) return side(args.text(0), 0, 0);
    const start = pieces.slice(0, which).join(folded(1)).length;
    return side(args.text(0), start, start + size);
  });

function formatted(pattern: string, value: Scalar): string {
  if (pattern.length > LONGEST_FORMAT) throw BAD_VALUE;
  try {
    return (
      pattern && format(pattern, typeof value === 'string' ? (numberInText(value) ?? value) : (value ?? 0))
    );
  } catch {
    throw BAD_VALUE;
  }
}

function fixed(args: Arguments, whole: string): string {
  const places = Math.min(args.integer(1, 2), LONGEST_FORMAT);
  return formatted(places > 0 ? `${whole}.${'0'.repeat(places)}` : whole, rounded(args.number(0), places));
}

export const TEXT: Record<string, SheetFunction> = {
  LEFT: define('v|v', (args) => args.text(0).slice(0, atLeast(0, args.integer(1, 1)))),
  RIGHT: define('v|v', (args) =>
    args.text(0).slice(Math.max(0, args.text(0).length - atLeast(0, args.integer(1, 1)))),
  ),
  MID: define('vvv', (args) =>
    args
      .text(0)
      .slice(atLeast(1, args.integer(1)) - 1)
      .slice(0, atLeast(0, args.integer(2))),
  ),
  REPT: define('vv', (args) => {
    if (args.text(0).length * args.integer(1) > LONGEST_TEXT) throw BAD_VALUE;
    return args.text(0).repeat(atLeast(0, args.integer(1)));
  }),
  PROPER: define('v', (args) =>
    args
      .text(0)
      .toLowerCase()
      .replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase()),
  ),
  SUBSTITUTE: define('vvv|v', substitute),
  SEARCH: define('vv|v', search),
  TEXTBEFORE: beside((text, start) => text.slice(0, start)),
  TEXTAFTER: beside((text, _, end) => text.slice(end)),
  CONCATENATE: define('v|v*', (args) => joined(args.all().map(textOf), '')),
  CONCAT: define('r|r*', (args) => joined(textsIn(args, 0, false), '')),
  TEXTJOIN: define('vvr|r*', (args) => joined(textsIn(args, 2, args.has(1) && !args.truth(1)), args.text(0))),
  TEXT: define('vv', (args) => formatted(args.text(1), args.value(0))),
  FIXED: define('v|vv', (args) => fixed(args, args.truth(2) ? '0' : '#,##0')),
  VALUE: define('v', (args) => args.number(0)),
};
