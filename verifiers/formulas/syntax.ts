import { type AstExpression, parse, parseA1Ref, tokenize } from '@borgar/fx';
import { type Area, type Place, SHEET_COLUMNS, SHEET_ROWS } from '../../src/model/areas.js';
import { columnLetters } from '../../src/model/world.js';
import { FUNCTIONS } from './functions/index.js';
import type { Scalar } from './values.js';

/** A row or a column: its number if it is fixed with `$`, else its distance from the formula's own cell. */
export interface Coordinate {
  at: number;
  fixed: boolean;
}

export interface Reference {
  kind: 'reference';
  /** Left out for the formula's own sheet. */
  table?: number;
  top: Coordinate;
  left: Coordinate;
  bottom: Coordinate;
  right: Coordinate;
}

/** It is relative to its cell, so the cells of a copied block have equal trees. */
export type Tree =
  Reference | { kind: 'literal'; value: Scalar } | { kind: 'operator' | 'call'; name: string; parts: Tree[] };

/** Why a formula cannot be used, in words for whoever wrote it. */
export class FormulaError extends Error {}

export const LONGEST_FORMULA = 1000;
const DEEPEST = 100;
const OPERATORS = new Set(['+', '-', '*', '/', '^', '%', '&', '=', '<>', '<', '<=', '>', '>=']);

/** Parses a formula as written in `place`, in a workbook with these sheets. It becomes data, never code. */
export function parseFormula(text: string, place: Place, sheets: readonly string[]): Tree {
  if (text.length > LONGEST_FORMULA)
    throw new FormulaError(`It is longer than ${LONGEST_FORMULA} characters.`);
  const convert = (node: AstExpression | null, depth: number): Tree => {
    if (depth > DEEPEST) throw new FormulaError(`It is nested more than ${DEEPEST} deep.`);
    if (node === null) return { kind: 'literal', value: null };
    const parts = (nodes: readonly (AstExpression | null)[]): Tree[] =>
      nodes.map((part) => convert(part, depth + 1));
    switch (node.type) {
      case 'Literal':
        return { kind: 'literal', value: node.value };
      case 'ReferenceIdentifier':
        return referenceOf(node.value, place, sheets);
      case 'UnaryExpression':
      case 'BinaryExpression':
        if (!OPERATORS.has(node.operator)) throw new FormulaError('Write each range in one piece, as A1:B5.');
        return { kind: 'operator', name: node.operator, parts: parts(node.arguments) };
      case 'CallExpression': {
        const name =
          node.callee.type === 'Identifier' ? node.callee.name.toUpperCase().replace(/^_XLFN\./, '') : '';
        if (name === 'TRUE' || name === 'FALSE') return { kind: 'literal', value: name === 'TRUE' };
        if (!FUNCTIONS.has(name))
          throw new FormulaError(`The functions are: ${[...FUNCTIONS.keys()].sort().join(', ')}.`);
        return { kind: 'call', name, parts: parts(node.arguments) };
      }
      default:
        throw new FormulaError('Error values, array constants, LET and LAMBDA cannot be used.');
    }
  };
  return convert(syntaxOf(text), 0);
}

function syntaxOf(text: string): AstExpression {
  try {
    return parse(tokenize(text));
  } catch {
    throw new FormulaError('It is not well formed. Separate arguments with commas and close every bracket.');
  }
}

/** The references in a formula, even in one that cannot be worked out. */
export function referencesInText(text: string, place: Place, sheets: readonly string[]): Reference[] {
  return tokenize(text).flatMap(({ type, value }) => {
    if (!type.startsWith('range')) return [];
    return unlessRefused(() => referenceOf(value, place, sheets)) ?? [];
  });
}

export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof FormulaError) return undefined;
    throw error;
  }
}

function referenceOf(text: string, place: Place, sheets: readonly string[]): Reference {
  const parsed = parseA1Ref(text);
  if (!parsed || !('range' in parsed)) throw new FormulaError('Refer to cells by address, not by name.');
  const { context = [], range } = parsed;
  const table = sheets.findIndex((name) => name.toLowerCase() === context[0]?.toLowerCase());
  if (context.length > 1 || (context.length === 1 && table < 0))
    throw new FormulaError('It names a sheet that is not in this workbook.');
  const coordinate = (at: number | null | undefined, fixed = false, own: number, open: number): Coordinate =>
    typeof at === 'number' ? { at: fixed ? at : at - own, fixed } : { at: open, fixed: true };
  return {
    kind: 'reference',
    ...(table >= 0 && table !== place.table && { table }),
    top: coordinate(range.top, range.$top ?? false, place.row, 0),
    left: coordinate(range.left, range.$left ?? false, place.column, 0),
    bottom: coordinate(range.bottom, range.$bottom ?? false, place.row, SHEET_ROWS - 1),
    right: coordinate(range.right, range.$right ?? false, place.column, SHEET_COLUMNS - 1),
  };
}

const resolved = ({ at, fixed }: Coordinate, own: number): number => (fixed ? at : own + at);

/** The cells that a reference means in the cell `place`. */
export function areaOf(reference: Reference, { table, row, column }: Place): Area {
  const [top, bottom] = [resolved(reference.top, row), resolved(reference.bottom, row)];
  const [left, right] = [resolved(reference.left, column), resolved(reference.right, column)];
  return {
    table: reference.table ?? table,
    top: Math.min(top, bottom),
    left: Math.min(left, right),
    bottom: Math.max(top, bottom),
    right: Math.max(left, right),
  };
}

/** The tree and all its parts, from left to right. */
export function nodesOf(tree: Tree): Tree[] {
  return 'parts' in tree ? [tree, ...tree.parts.flatMap(nodesOf)] : [tree];
}

/** The formula as it is written in `place`, without its `=`. */
export function printFormula(tree: Tree, place: Place, sheets: readonly string[]): string {
  if (tree.kind === 'literal')
    return typeof tree.value === 'string'
      ? `"${tree.value.replaceAll('"', '""')}"`
      : String(tree.value ?? '').toUpperCase();
  if (tree.kind === 'reference') {
    const cell = (row: Coordinate, column: Coordinate): string =>
      `${column.fixed ? '$' : ''}${columnLetters(resolved(column, place.column))}` +
      `${row.fixed ? '$' : ''}${resolved(row, place.row) + 1}`;
    const [first, last] = [cell(tree.top, tree.left), cell(tree.bottom, tree.right)];
    const sheet = tree.table === undefined ? '' : `'${sheets[tree.table]?.replaceAll("'", "''")}'!`;
    return sheet + (first === last ? first : `${first}:${last}`);
  }
  const parts = tree.parts.map((part) => {
    const text = printFormula(part, place, sheets);
    return part.kind === 'operator' && tree.kind === 'operator' ? `(${text})` : text;
  });
  if (tree.kind === 'call') return `${tree.name}(${parts.join(',')})`;
  if (parts.length === 2) return parts.join(tree.name);
  return tree.name === '%' ? `${parts[0]}%` : `${tree.name}${parts[0]}`;
}
