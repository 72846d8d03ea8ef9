import { type AstExpression, parse, parseA1Ref, tokenize } from '@borgar/fx';
import { type Area, type Place, SHEET_COLUMNS, SHEET_ROWS } from '../../src/model/areas.js';
import { perObject } from '../../src/model/collections.js';
import { columnLetters } from '../../src/model/world.js';
import { FUNCTIONS } from './functions/index.js';
import { OPERATORS } from './functions/operators.js';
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

/** A parsed formula. It is relative to its cell, so the cells of a copied block have equal trees. */
export type Tree =
  Reference | { kind: 'literal'; value: Scalar } | { kind: 'operator' | 'call'; name: string; parts: Tree[] };

/** Why a formula cannot be used, in words for whoever wrote it. */
export class FormulaError extends Error {}

/** The formula may be right in Excel, but this engine cannot work it out. It must never count as a wrong answer. */
export class UnsupportedFormula extends FormulaError {}

/** The longest formula that a tool takes. A workbook's own may be as long as Excel allows. */
export const LONGEST_FORMULA = 1000;
const LONGEST_IN_EXCEL = 8192;
const DEEPEST = 100;
// Exported ledgers add hundreds of cells in one formula. A longer chain is regrouped, so that it is not deep.
const LONGEST_CHAIN = 50;
// Each use of a LET name copies its value, so a short formula could otherwise make a vast tree.
const MOST_NODES = 5000;

/** The values of the LET names that are in force. */
type Scope = ReadonlyMap<string, (depth: number) => Tree>;

const call = (name: string, parts: Tree[]): Tree => ({ kind: 'call', name, parts });

/** Parses a formula as written in `place`, in a workbook with these sheets. It becomes data, never code. */
export function parseFormula(text: string, place: Place, sheets: readonly string[]): Tree {
  if (text.length > LONGEST_IN_EXCEL)
    throw new UnsupportedFormula(`It is longer than ${LONGEST_IN_EXCEL} characters.`);
  let nodes = 0;
  const convert = (node: AstExpression | null, depth: number, scope: Scope): Tree => {
    if (depth > DEEPEST) throw new UnsupportedFormula(`It is nested more than ${DEEPEST} deep.`);
    if (++nodes > MOST_NODES) throw new UnsupportedFormula(`It has more than ${MOST_NODES} parts.`);
    if (node === null) return { kind: 'literal', value: null };
    const parts = (list: readonly (AstExpression | null)[]): Tree[] =>
      list.map((part) => convert(part, depth + 1, scope));
    switch (node.type) {
      case 'Literal':
        return { kind: 'literal', value: node.value };
      case 'ErrorLiteral':
        return call(node.value.toUpperCase(), []);
      case 'ReferenceIdentifier': {
        const named = scope.get(node.value.toLowerCase());
        if (named) return named(depth + 1);
        const references = referencesOf(node.value, place, sheets);
        return references.length === 1 && references[0] ? references[0] : call('VSTACK', references);
      }
      case 'ArrayExpression':
        return call(
          'VSTACK',
          node.elements.map((row) => call('HSTACK', parts(row))),
        );
      case 'LetExpression': {
        let inner = scope;
        for (const { id, init } of node.declarations) {
          const outer = inner;
          inner = new Map(outer).set(id.name.toLowerCase(), (at) => convert(init, at, outer));
        }
        return convert(node.body, depth + 1, inner);
      }
      case 'UnaryExpression':
      case 'BinaryExpression':
        if (termsOf(node).length > LONGEST_CHAIN) return balancedSum(parts(termsOf(node)));
        if (node.operator === '@') return call('SINGLE', parts(node.arguments));
        if (!OPERATORS.has(node.operator))
          throw new UnsupportedFormula('Write each range by its corners, as A1:B5.');
        return { kind: 'operator', name: node.operator, parts: parts(node.arguments) };
      case 'CallExpression':
        if (node.callee.type === 'Identifier') return callOf(node.callee.name, parts(node.arguments));
    }
    throw new UnsupportedFormula('LAMBDA is not supported.');
  };
  return convert(syntaxOf(text), 0, new Map());
}

/** The terms of a chain such as a+b-c, with a minus on those that are subtracted. */
function termsOf(chain: AstExpression): AstExpression[] {
  const terms: AstExpression[] = [];
  let node = chain;
  while (node.type === 'BinaryExpression' && (node.operator === '+' || node.operator === '-')) {
    const [rest, term] = node.arguments;
    if (!rest || !term) break;
    terms.push(node.operator === '+' ? term : { type: 'UnaryExpression', operator: '-', arguments: [term] });
    node = rest;
  }
  return [node, ...terms.reverse()];
}

function balancedSum(terms: Tree[]): Tree {
  if (terms.length === 1 && terms[0]) return terms[0];
  const half = terms.length >> 1;
  return { kind: 'operator', name: '+', parts: [terms.slice(0, half), terms.slice(half)].map(balancedSum) };
}

function callOf(name: string, parts: Tree[]): Tree {
  if (name === 'TRUE' || name === 'FALSE') return { kind: 'literal', value: name === 'TRUE' };
  const known = FUNCTIONS.get(name);
  if (!known)
    throw new UnsupportedFormula(
      `${name} is not supported. The functions are: LET, ${[...FUNCTIONS.keys()].sort().join(', ')}.`,
    );
  if (parts.length < known.fewest || parts.length > known.most)
    throw new FormulaError(`${name} has too ${parts.length < known.fewest ? 'few' : 'many'} arguments.`);
  return call(name, parts);
}

function syntaxOf(text: string): AstExpression {
  // Files write the newer functions with prefixes, such as _xlfn.XLOOKUP.
  const tokens = tokenize(text).map((token) =>
    token.type === 'func'
      ? { ...token, value: token.value.toUpperCase().replace(/^(_XL[A-Z]+\.)+/, '') }
      : token,
  );
  try {
    return parse(tokens, { looseRefCalls: true });
  } catch {
    throw new FormulaError('It is not well formed. Separate arguments with commas and close every bracket.');
  }
}

/** The references in a formula, even in one that cannot be worked out. */
export function referencesInText(text: string, place: Place, sheets: readonly string[]): Reference[] {
  return tokenize(text).flatMap(({ type, value }) => {
    if (!type.startsWith('range')) return [];
    return unlessRefused(() => referencesOf(value, place, sheets)) ?? [];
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

/** The reader drops the spaces around a sheet's name, which a formula still has. */
const sheetKey = (name: string): string => name.trim().toLowerCase();

/** One reference, or one for each sheet of a span such as Jan:Mar!B2. */
function referencesOf(text: string, place: Place, sheets: readonly string[]): Reference[] {
  const parsed = parseA1Ref(text);
  if (!parsed || !('range' in parsed))
    throw new UnsupportedFormula('Refer to cells by address, not by name.');
  const { context = [], range } = parsed;
  if (context.length > 1) throw new UnsupportedFormula('It reads another workbook.');
  const ends = context[0]
    ?.split(':')
    .map((end) => sheets.findIndex((name) => sheetKey(name) === sheetKey(end))) ?? [place.table];
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  if (first < 0) throw new FormulaError('It names a sheet that is not in this workbook.');
  const coordinate = (at: number | null | undefined, fixed = false, own: number, open: number): Coordinate =>
    typeof at === 'number' ? { at: fixed ? at : at - own, fixed } : { at: open, fixed: true };
  return Array.from({ length: last - first + 1 }, (_, at) => ({
    kind: 'reference',
    ...(first + at !== place.table && { table: first + at }),
    top: coordinate(range.top, range.$top ?? false, place.row, 0),
    left: coordinate(range.left, range.$left ?? false, place.column, 0),
    bottom: coordinate(range.bottom, range.$bottom ?? false, place.row, SHEET_ROWS - 1),
    right: coordinate(range.right, range.$right ?? false, place.column, SHEET_COLUMNS - 1),
  }));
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

/** From left to right. Callers share the list. */
export const referencesIn = perObject((tree: Tree): readonly Reference[] =>
  nodesOf(tree).filter((node) => node.kind === 'reference'),
);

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
  if (tree.name.startsWith('#')) return tree.name;
  if (isConstantArray(tree)) return `{${parts.map((row) => row.slice('HSTACK('.length, -1)).join(';')}}`;
  if (tree.kind === 'call') return `${tree.name}(${parts.join(',')})`;
  if (parts.length === 2) return parts.join(tree.name);
  return tree.name === '%' ? `${parts[0]}%` : `${tree.name}${parts[0]}`;
}

/** The parser writes {1,2;3,4} as VSTACK(HSTACK(1,2),HSTACK(3,4)). */
function isConstantArray(tree: Tree): boolean {
  const isCall = (node: Tree, name: string, holds: (part: Tree) => boolean): boolean =>
    node.kind === 'call' && node.name === name && node.parts.every(holds);
  return isCall(tree, 'VSTACK', (row) => isCall(row, 'HSTACK', ({ kind }) => kind === 'literal'));
}
