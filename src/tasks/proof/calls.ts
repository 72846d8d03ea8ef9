import type { Expectation, Rule } from '../../model/checks.js';
import { groupBy, perObject } from '../../model/collections.js';
import { isIsoDate } from '../../model/dates.js';
import type { Call, Key, Task } from '../../model/task.js';
import type { ToolDescription } from '../../runtime/tool.js';
import { amountsIn } from '../../runtime/tools/arguments.js';

// The proof changes a solution without knowing its family. It relies on these conventions: the argument `item`
// (or else `line`) names the item, every other string in a solution is graded, and a date is YYYY-MM-DD.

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

/** The kind of one argument of a tool, where its value alone does not show it. */
export type KindOf = (tool: string, argument: string) => ValueKind | undefined;

/** docs/extending.md promises that these arguments of a user's tool are amounts. */
const EXTENSION_AMOUNTS = ['amount', 'debit', 'credit', 'price', 'tax', 'total'];

const amountArguments = perObject((parameters: object) => amountsIn(parameters));

/** Takes the kinds from the tools' own schemas, and from the task's form. */
export function kindsIn(
  tools: readonly ToolDescription[],
  { form = [] }: Pick<Task, 'form'> = {},
  isExtension: (tool: string) => boolean = () => false,
): KindOf {
  const amounts = new Map(
    tools.map(({ name, parameters }) => [
      name,
      [...amountArguments(parameters), ...(isExtension(name) ? EXTENSION_AMOUNTS : [])],
    ]),
  );
  return (tool, argument) =>
    form.find(({ name }) => name === argument)?.type ??
    (amounts.get(tool)?.includes(argument) ? 'amount' : undefined);
}

/** Rewrites the answer's values at any depth. If none changes, it gives the same call. */
export function rewriteValues(call: Call, kindOf: KindOf, rewrite: Rewrite): Call {
  let hasChanged = false;
  const visit = (value: unknown, name: string): unknown => {
    if (Array.isArray(value)) return value.map((member) => visit(member, name));
    if (typeof value === 'object' && value !== null) return visitAll(value);
    if (typeof value !== 'string') return value;
    const written = rewrite(value, {
      name,
      kind: kindOf(call.tool, name) ?? (isIsoDate(value) ? 'date' : 'text'),
    });
    hasChanged ||= written !== value;
    return written;
  };
  const visitAll = (fields: object, spared?: string): Record<string, unknown> => {
    const copy: Record<string, unknown> = { ...fields };
    for (const name in copy) if (name !== spared) copy[name] = visit(copy[name], name);
    return copy;
  };
  const values = visitAll(call.arguments, itemArgumentOf(call));
  return hasChanged ? { tool: call.tool, arguments: values } : call;
}

export function sameCalls(a: readonly Call[], b: readonly Call[]): boolean {
  return (
    a.length === b.length &&
    a.every((call, at) => call === b[at] || JSON.stringify(call) === JSON.stringify(b[at]))
  );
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

const itemsOf = perObject((solution: readonly Call[]) => groupBy(solution, itemOf));

/** The solution with other calls in the place of one item's. */
export function replacing({ solution }: Key, item: string, calls: readonly Call[]): Call[] {
  const all: Call[] = [];
  for (const [id, own] of itemsOf(solution)) all.push(...(id === item ? calls : own));
  return all;
}
