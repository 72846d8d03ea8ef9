import { sum } from '../../../src/model/collections.js';

// Shares no code with Deskwork's formula engine, so that the saved values are a check on it.

export type Value = number | string | boolean | Value[];

const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);
const numbers = (values: Value[]): number[] =>
  values.flatMap((value) => (Array.isArray(value) ? numbers(value) : Number(value)));
const rounding =
  (round: (value: number) => number) =>
  ([value, places]: Value[]): number =>
    round(Number((Number(value) * 10 ** Number(places)).toPrecision(15))) / 10 ** Number(places);
const matching = ([keys, key, values = keys]: Value[]): Value[] =>
  listOf(values).filter((_, at) => listOf(keys)[at] === key);

const FUNCTIONS: Record<string, (parts: Value[]) => Value | undefined> = {
  SUM: (parts) => sum(numbers(parts)),
  AVERAGE: (parts) => sum(numbers(parts)) / numbers(parts).length,
  MIN: (parts) => Math.min(...numbers(parts)),
  MAX: (parts) => Math.max(...numbers(parts)),
  ROUND: rounding((value) => Math.sign(value) * Math.round(Math.abs(value))),
  ROUNDUP: rounding((value) => Math.sign(value) * Math.ceil(Math.abs(value))),
  ROUNDDOWN: rounding(Math.trunc),
  IF: ([test, yes, no]) => (test ? yes : no),
  SUMIF: (parts) => sum(numbers(matching(parts))),
  COUNTIF: (parts) => matching(parts).length,
  SUMPRODUCT: ([a, b]) => sum(listOf(a).map((value, at) => Number(value) * Number(listOf(b)[at]))),
  VLOOKUP: ([key, rows, column]) =>
    listOf(listOf(rows).find((row) => listOf(row)[0] === key))[Number(column) - 1],
};

/** Loosest first. */
const OPERATORS: Record<string, (a: number, b: number) => Value>[] = [
  { '>': (a, b) => a > b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => a / b },
];

/** `read` gives the value of each name or reference. */
export function workOut(formula: string, read: (name: string) => Value): Value {
  const tokens: string[] = formula.match(/[\w.#^:]+|\S/g) ?? [];
  const operand = (): Value => {
    const token = tokens.shift() ?? '';
    if (token === 'FALSE') return false;
    if (/^\d/.test(token)) return Number(token);
    if (token !== '(' && tokens[0] !== '(') return read(token);
    if (token !== '(') tokens.shift();
    const parts = [expression(0)];
    while (tokens.shift() === ',') parts.push(expression(0));
    const result = token === '(' ? parts[0] : FUNCTIONS[token]?.(parts);
    if (result === undefined) throw new Error(`${token} gives nothing in ${formula}.`);
    return result;
  };
  const expression = (level: number): Value => {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let value = expression(level + 1);
    for (let work = operators[tokens[0] ?? '']; work; work = operators[tokens[0] ?? '']) {
      tokens.shift();
      value = work(Number(value), Number(expression(level + 1)));
    }
    return value;
  };
  return expression(0);
}
