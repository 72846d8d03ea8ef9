import type { Expectation, Rule } from '../../model/checks.js';
import { groupBy } from '../../model/collections.js';
import { isIsoDate } from '../../model/dates.js';
import type { Call, Key } from '../../model/task.js';

// The proof reshapes a solution without knowing its family. It relies on these conventions: the argument `item`
// (or else `line`) names the item; every other string in a solution is graded; an amount is a plain decimal under
// one of the names below, or a form's field of that type; and a date is YYYY-MM-DD.

const itemArgumentOf = (call: Call): string => ('item' in call.arguments ? 'item' : 'line');

export function itemOf(call: Call): string {
  return String(call.arguments[itemArgumentOf(call)]);
}

export function withArgument(call: Call, name: string, value: unknown): Call {
  return { tool: call.tool, arguments: { ...call.arguments, [name]: value } };
}

export function forItem(call: Call, item: string): Call {
  return withArgument(call, itemArgumentOf(call), item);
}

/** Each item's calls, in the solution's order. */
export function callsByItem(calls: readonly Call[]): Call[][] {
  return [...groupBy(calls, itemOf).values()];
}

export function isRoutine(call: Call): boolean {
  return call.tool !== 'flag';
}

export type ValueKind = 'amount' | 'date' | 'text';

/** What one value becomes. Returning it unchanged leaves it alone. */
export type Rewrite = (value: string, about: { name: string; kind: ValueKind }) => unknown;

const AMOUNT_ARGUMENTS = new Set(['amount', 'debit', 'credit', 'price', 'tax', 'total']);

/** Rewrites the answer's values at any depth. `formKinds` gives the kinds of a register's columns. */
export function rewriteValues(call: Call, formKinds: ReadonlyMap<string, ValueKind>, rewrite: Rewrite): Call {
  const visit = (value: unknown, name: string): unknown => {
    if (typeof value === 'string') {
      const kind = AMOUNT_ARGUMENTS.has(name) ? 'amount' : isIsoDate(value) ? 'date' : 'text';
      return rewrite(value, { name, kind: formKinds.get(name) ?? kind });
    }
    if (Array.isArray(value)) return value.map((member) => visit(member, name));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, visit(member, key)]));
  };
  const own = itemArgumentOf(call);
  const entries = Object.entries(call.arguments).map(([name, value]) => [
    name,
    name === own ? value : visit(value, name),
  ]);
  return { tool: call.tool, arguments: Object.fromEntries(entries) };
}

export function formKindsOf(task: { form?: { name: string; type: ValueKind }[] }): Map<string, ValueKind> {
  return new Map(task.form?.map(({ name, type }) => [name, type]));
}

/** Changes a plain decimal by its minor units, keeping its number of places. */
export function mapMinor(decimal: string, change: (minor: bigint) => bigint): string {
  const places = decimal.split('.')[1]?.length ?? 0;
  const minor = change(BigInt(decimal.replace('.', '')));
  const digits = (minor < 0n ? -minor : minor).toString().padStart(places + 1, '0');
  const point = digits.length - places;
  return `${minor < 0n ? '-' : ''}${digits.slice(0, point)}${places ? '.' : ''}${digits.slice(point)}`;
}

export function sameCalls(a: readonly Call[], b: readonly Call[]): boolean {
  return a.length === b.length && JSON.stringify(a) === JSON.stringify(b);
}

function rulesOf({ checks }: Key, item: string): Rule[] {
  return checks.flatMap((check) => (check.type === 'item' && check.item === item ? check.rules : []));
}

export function expectationsOf(key: Key, item: string): Expectation[] {
  return rulesOf(key, item).flatMap((rule) => {
    if (rule.type === 'fields') return Object.values(rule.expected);
    if (rule.type === 'rows' || rule.type === 'changes')
      return rule.expected.flatMap((row) => Object.values(row));
    return rule.type === 'sums' ? rule.expected.map((line) => line.key) : [];
  });
}

/** The solution with other calls in the place of one item's. */
export function replacing({ solution }: Key, item: string, calls: readonly Call[]): Call[] {
  return callsByItem(solution).flatMap((own) => (own.some((call) => itemOf(call) === item) ? calls : own));
}
