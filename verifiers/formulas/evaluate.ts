import type { Place } from '../../src/model/areas.js';
import { Arguments, type Cells, rangeOf, type SheetFunction } from './arguments.js';
import { FUNCTIONS } from './functions/index.js';
import { OPERATORS } from './functions/operators.js';
import { broadcastAt, commonShape, intersection } from './matrices.js';
import { areaOf, type Tree } from './syntax.js';
import {
  attempt,
  BAD_NUMBER,
  BAD_VALUE,
  Fault,
  isArray,
  LONGEST_TEXT,
  type Matrix,
  type Operand,
  type Outcome,
  scalarOf,
} from './values.js';

/** A cell holds one value. Of an array it takes the one in line with itself, or else the first. */
export function evaluate(tree: Tree, place: Place, cells: Cells): Outcome {
  return attempt(() => {
    const result = operandOf(tree, place, cells);
    return scalarOf(intersection(result, place) ?? result) ?? 0;
  });
}

function operandOf(tree: Tree, place: Place, cells: Cells): Operand {
  cells.spend(1);
  if (tree.kind === 'literal') return tree.value;
  try {
    if (tree.kind === 'reference') return rangeOf(areaOf(tree, place), place, cells);
    const { name, parts } = tree;
    const called = (tree.kind === 'call' ? FUNCTIONS : OPERATORS).get(name);
    // An error value such as #N/A is parsed as a call with that name.
    if (!called) throw new Fault(name);
    const known: Operand[] = [];
    const argument = (position: number): Operand => {
      const part = parts[position];
      if (part && !(position in known)) known[position] = operandOf(part, place, cells);
      return known[position] ?? null;
    };
    const args = new Arguments(parts.length, argument, place, cells);
    for (let position = 0; position < parts.length; position++)
      if (called.parameter(position) === 'v' && isArray(argument(position))) return cellByCell(called, args);
    return checked(called.run(args), cells);
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    // The error waits until it is read, since IFERROR may catch it and IFS may never read it.
    return oneCell(() => {
      throw thrown;
    });
  }
}

const oneCell = (at: Matrix['at']): Matrix => ({ rows: 1, columns: 1, at });

/** Applies a function to each cell of the arrays that stand where it takes one value. */
function cellByCell(called: SheetFunction, args: Arguments): Matrix {
  const { length, place, cells } = args;
  const arrays = args
    .all()
    .map((operand, position) =>
      called.parameter(position) !== 'r' && isArray(operand) ? operand : undefined,
    );
  return {
    ...commonShape(arrays.filter((array) => array !== undefined)),
    at(row, column) {
      cells.spend(1);
      const argument = (position: number): Operand => {
        const array = arrays[position];
        return array ? oneCell(() => broadcastAt(array, row, column)) : args.get(position);
      };
      const result = checked(called.run(new Arguments(length, argument, place, cells)), cells);
      return scalarOf(result);
    },
  };
}

function checked(result: Operand, cells: Cells): Operand {
  if (typeof result === 'number' && !Number.isFinite(result)) throw BAD_NUMBER;
  if (typeof result === 'string') {
    if (result.length > LONGEST_TEXT) throw BAD_VALUE;
    cells.spend(result.length >> 4);
  }
  return result;
}
