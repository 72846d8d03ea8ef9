import { offsetDate } from '../../../verifiers/derivations/index.js';
import { plainDecimal } from '../../../verifiers/derivations/values.js';
import { addDays, isIsoDate } from '../../model/dates.js';
import type { Condition } from '../../model/derivation.js';
import { type Formula, isTest, printFormula } from './formula.js';
import { malformed } from './refusal.js';

/** What `{day}`, `{from}`, `{to}` and the given values stand for in one period, or in one of its rows. */
export type Blanks = ReadonlyMap<string, string>;

function blank(name: string, blanks: Blanks): string {
  const known =
    [...blanks.keys()].map((key) => `{${key}}`).join(', ') || 'none, since the outcome has no date';
  return blanks.get(name) ?? malformed(`{${name}} has no value here. The blanks that have one: ${known}.`);
}

/** The text with its blanks filled, but for those that mark a pattern's value. */
export function filled(text: string, blanks: Blanks): string {
  return text.replace(/\{(?!(?:number|date|text)\})([^{}]+)\}/g, (_, name: string) =>
    blank(name.trim(), blanks),
  );
}

/** A name, a path or a value that is known without reading the desk. */
export function literal(formula: Formula, blanks: Blanks): string {
  if (formula.is === 'blank') return blank(formula.value, blanks);
  if ('value' in formula) return filled(formula.value, blanks);
  if (formula.is === 'negate' && formula.of[0].is === 'number') return `-${formula.of[0].value}`;
  const shift = shiftIn(formula);
  const moved = shift && offsetDate(literal(shift.of, blanks), shift.by);
  return (
    moved ?? malformed(`${printFormula(formula)} must be words or a date in quotes, a number, or a {blank}.`)
  );
}

/** The parts of a formula such as `X + 30 days`. */
export function shiftIn(
  formula: Formula,
): { of: Formula; by: { days?: number; months?: number } } | undefined {
  if (formula.is !== 'binary' || !['+', '-'].includes(formula.name)) return undefined;
  const [of, span] = formula.of;
  return span.is === 'span'
    ? { of, by: { [span.unit]: formula.name === '+' ? span.count : -span.count } }
    : undefined;
}

const PLAIN: Partial<Record<string, Condition['is']>> = {
  '=': 'equals',
  '!=': 'lacks',
  has: 'words',
  lacks: 'lacks',
  starts: 'starts',
};

export function conditionsOf(test: Formula, blanks: Blanks): Condition[] {
  if (test.is !== 'binary' || !isTest(test))
    return malformed(`${printFormula(test)} is not a test such as Amount > 0 or Text has "rent".`);
  const { name, of } = test;
  const [column, value] = [literal(of[0], blanks), literal(of[1], blanks)];
  const is = PLAIN[name];
  if (is) return [{ column, is, value: (of[1].is === 'number' && plainDecimal(value)) || value }];
  if (name === 'in' && value === 'period')
    return [
      { column, is: 'from', value: blank('from', blanks) },
      { column, is: 'to', value: blank('to', blanks) },
    ];
  const isAbove = name.startsWith('>');
  if (name !== 'in' && value === '0') return [{ column, is: 'sign', value: isAbove ? '+' : '-' }];
  if (name === 'in' || !isIsoDate(value))
    return malformed(`In ${printFormula(test)}: "in" takes period, and < and > take 0 or a date.`);
  const step = name.endsWith('=') ? 0 : 1;
  return [{ column, is: isAbove ? 'from' : 'to', value: addDays(value, isAbove ? step : -step) }];
}
