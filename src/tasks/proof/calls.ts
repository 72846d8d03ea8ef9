import { groupBy } from '../../model/collections.js';
import type { Call } from '../../model/task.js';

// The proof reshapes a solution without knowing its family. It relies on one convention of the write tools:
// the argument `item` (or `line`) names the item, and every other string in a solution is graded.

const itemArgumentOf = (call: Call): string => ('line' in call.arguments ? 'line' : 'item');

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

const AMOUNT_ARGUMENTS = new Set(['amount', 'debit', 'credit']);

/** Rewrites the answer's values at any depth. `formKinds` gives the kinds of a register's columns. */
export function rewriteValues(call: Call, formKinds: ReadonlyMap<string, ValueKind>, rewrite: Rewrite): Call {
  const visit = (value: unknown, name: string): unknown => {
    if (typeof value === 'string') {
      return rewrite(value, {
        name,
        kind: formKinds.get(name) ?? (AMOUNT_ARGUMENTS.has(name) ? 'amount' : 'text'),
      });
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
  return JSON.stringify(a) === JSON.stringify(b);
}
