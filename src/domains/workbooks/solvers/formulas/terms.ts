import type { Reference, Tree } from '../../../../../verifiers/formulas/syntax.js';

/** A candidate part of a formula. */
export interface Term {
  tree: Tree;
  /** What it gives in each example; NaN where that is no number. */
  values: number[];
  /** Its value on made-up operands. Terms that are the same algebra agree in it. */
  signature: number;
  /** One for each operand, and one for each step beyond plain arithmetic. */
  cost: number;
}

/** A cell or range that the formula is known to read. */
export interface Pointer {
  reference: Reference;
  kind: 'cell' | 'date' | 'range';
  columns: number;
}

export const literal = (value: number | boolean): Tree => ({ kind: 'literal', value });
export const call = (name: string, ...parts: Tree[]): Tree => ({ kind: 'call', name, parts });
export const operator = (name: string, ...parts: Tree[]): Tree => ({ kind: 'operator', name, parts });

const MOST_LOOKUP_COLUMNS = 40;

/** The ways to use exactly these pointers, in this order, in one step; each with its extra cost. */
export function stepsOver(pointers: readonly Pointer[]): [Tree, number][] {
  const [a, b, c] = pointers.map(({ reference }) => reference);
  const shape = pointers.map(({ kind }) => (kind === 'range' ? 'range' : 'cell')).join(' ');
  const free = (...trees: Tree[]): [Tree, number][] => trees.map((tree) => [tree, 0]);
  if (!a) return [];
  if (shape === 'range')
    return free(...['SUM', 'AVERAGE', 'MIN', 'MAX', 'COUNT'].map((name) => call(name, a)));
  if (shape === 'cell') {
    const ofDate = [call('MONTH', a), call('YEAR', a), call('EDATE', a, literal(1))];
    return [
      ...free(a),
      ...(pointers[0]?.kind === 'date' ? ofDate : []).map((tree): [Tree, number] => [tree, 1]),
    ];
  }
  if (!b) return [];
  if (shape === 'range range') return free(call('SUMPRODUCT', a, b));
  if (shape === 'cell range') {
    const columns = Math.min(pointers[1]?.columns ?? 0, MOST_LOOKUP_COLUMNS);
    const lookups = Array.from({ length: columns - 1 }, (_, at) =>
      call('VLOOKUP', a, b, literal(at + 2), literal(false)),
    );
    return free(call('COUNTIF', b, a), ...lookups);
  }
  if (!c || shape !== 'cell range range') return [];
  return free(call('SUMIF', b, a, c), call('INDEX', c, call('MATCH', a, b, literal(0))));
}

const ARITHMETIC: [name: string, work: (a: number, b: number) => number, commutes: boolean][] = [
  ['+', (a, b) => a + b, true],
  ['*', (a, b) => a * b, true],
  ['-', (a, b) => a - b, false],
  ['/', (a, b) => a / b, false],
];

function joined(a: Term, b: Term, tree: Tree, work: (a: number, b: number) => number, extra = 0): Term {
  return {
    tree,
    values: a.values.map((value, at) => work(value, b.values[at] ?? Number.NaN)),
    signature: work(a.signature, b.signature),
    cost: a.cost + b.cost + extra,
  };
}

export function arithmeticOf(a: Term, b: Term): Term[] {
  return ARITHMETIC.flatMap(([name, work, commutes]) => [
    joined(a, b, operator(name, a.tree, b.tree), work),
    ...(commutes ? [] : [joined(b, a, operator(name, b.tree, a.tree), work)]),
  ]);
}

export function extremesOf(a: Term, b: Term): Term[] {
  return [Math.min, Math.max].map((work, at) => ({
    ...joined(a, b, call(at ? 'MAX' : 'MIN', a.tree, b.tree), work, 1),
    signature: Math.hypot(a.signature, b.signature, at + 1),
  }));
}

export function constant(value: number, { values }: Term, cost: number): Term {
  return { tree: literal(value), values: values.map(() => value), signature: value, cost };
}

/** 1 + rate and 1 − rate. */
export function aroundOne(rate: Term): Term[] {
  if (!rate.values.every((value) => Math.abs(value) < 1)) return [];
  const one = constant(1, rate, 1);
  return ARITHMETIC.filter(([name]) => name === '+' || name === '-').map(([name, work]) =>
    joined(one, rate, operator(name, one.tree, rate.tree), work),
  );
}

/** IF(a > b, yes, no), and the same with >=. */
export function choicesOf(a: Term, b: Term, yes: Term, no: Term): Term[] {
  return ['>', '>='].map((name, orEqual) => ({
    tree: call('IF', operator(name, a.tree, b.tree), yes.tree, no.tree),
    values: a.values.map((value, at) => {
      const other = b.values[at] ?? Number.NaN;
      return (value > other || (orEqual && value === other) ? yes : no).values[at] ?? Number.NaN;
    }),
    signature: Math.sin(a.signature + 2 * b.signature + 3 * yes.signature + 5 * no.signature + orEqual),
    cost: a.cost + b.cost + yes.cost + no.cost + 1,
  }));
}
