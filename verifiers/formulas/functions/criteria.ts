import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { eachCell } from '../matrices.js';
import {
  attempt,
  COMPARISONS,
  compare,
  Fault,
  type Matrix,
  numberInText,
  type Outcome,
  type Scalar,
} from '../values.js';
import { FOLDS, type Numbers, sameShape } from './aggregates.js';
import { hasWildcards, wildcardTest } from './wildcards.js';

const NUMERAL = /^[-+]?(\d+(\.\d*)?|\.\d+)$/;

function criterionOf(args: Arguments, position: number): (value: Outcome) => boolean {
  const given = args.value(position) ?? 0;
  const sign = typeof given === 'string' ? (/^(<>|[<>]=?|=)/.exec(given)?.[0] ?? '') : '';
  const wanted = typeof given === 'string' ? typedValue(given.slice(sign.length)) : given;
  const accepts = COMPARISONS.get(sign || '=') ?? Boolean;
  if (sign !== '' && sign !== '=' && sign !== '<>')
    return (value) =>
      !(value instanceof Fault) && typeof value === typeof wanted && accepts(compare(value, wanted));

  const fits = typeof wanted === 'string' && hasWildcards(wanted) && wildcardTest(wanted, args.cells.spend);
  const equals = (value: Outcome): boolean => {
    if (value instanceof Fault) return value.code === wanted;
    if (wanted === '') return value === null || (sign === '' && value === '');
    if (fits) return typeof value === 'string' && fits(value);
    // A code such as 4000 is found whether the cell holds it as a number or as text.
    const isCode = typeof wanted === 'number' && typeof value === 'string' && NUMERAL.test(value);
    const held = isCode ? Number(value) : value;
    return typeof held === typeof wanted && compare(held, wanted) === 0;
  };
  return (value) => equals(value) === (sign !== '<>');
}

const typedValue = (text: string): Scalar =>
  /^(true|false)$/i.test(text) ? text.length === 4 : (numberInText(text) ?? text);

/** The numbers of `values` beside the cells that meet each pair of range and criterion in `from` up to `to`. */
function chosen(args: Arguments, from: number, to: number, values?: Matrix): Numbers {
  const tests: { range: Matrix; meets(value: Outcome): boolean }[] = [];
  for (let position = from; position < to; position += 2) {
    const range = args.matrix(position);
    // Errors in a range are passed over, but an error in place of the range is the result.
    if (!range.area) range.at(0, 0);
    tests.push({ range, meets: criterionOf(args, position + 1) });
  }
  const shape = sameShape([...tests.map(({ range }) => range), ...(values ? [values] : [])]);
  return (visit) =>
    eachCell(shape, (row, column, times) => {
      if (!tests.every(({ range, meets }) => meets(attempt(() => range.at(row, column))))) return;
      const value = values ? values.at(row, column) : 1;
      if (typeof value === 'number') visit(value, times);
    });
}

/** As in SUMIF, where only the first cell of the values counts and their size is that of the tested range. */
const byOneCriterion = (fold: (numbers: Numbers) => number): SheetFunction =>
  define('rv|r', (args) => {
    const { rows, columns } = args.matrix(0);
    const given = args.matrix(args.has(2) ? 2 : 0);
    const { area } = given;
    const values = area
      ? args.range({ ...area, bottom: area.top + rows - 1, right: area.left + columns - 1 })
      : given;
    return fold(chosen(args, 0, 2, values));
  });

const byCriteria = (fold: (numbers: Numbers) => number): SheetFunction =>
  define('rrv|rv*', (args) => fold(chosen(args, 1, args.length, args.matrix(0))));

const count = (args: Arguments): number => FOLDS.SUM(chosen(args, 0, args.length));

export const CRITERIA: Record<string, SheetFunction> = {
  SUMIF: byOneCriterion(FOLDS.SUM),
  AVERAGEIF: byOneCriterion(FOLDS.AVERAGE),
  SUMIFS: byCriteria(FOLDS.SUM),
  AVERAGEIFS: byCriteria(FOLDS.AVERAGE),
  MINIFS: byCriteria(FOLDS.MIN),
  MAXIFS: byCriteria(FOLDS.MAX),
  COUNTIF: define('rv', count),
  COUNTIFS: define('rv|rv*', count),
};
