import { groupBy, sum } from '../../model/collections.js';
import { type Column, numberValue, type Value } from './columns.js';
import type { ToolNode } from './graph.js';
import type { StepKind } from './options.js';

export interface Condition {
  column: Column;
  /** `month` and `quarter` mean those in which the value falls. */
  test: '=' | '>=' | '<=' | 'month' | 'quarter';
  value: Value;
  /** The step that gives the value. Without one, the brief states it. */
  from?: Step;
}

/** One call of an application's tool, and what is taken from its reply. */
export interface Query {
  kind: Exclude<StepKind, 'combine'>;
  tool: ToolNode;
  conditions: Condition[];
  /** What `top` sorts by, and what `leader` adds up. */
  by?: Column;
  lowest?: boolean;
  output: Column;
}

export interface Outcome {
  value: Value;
  /** Those that the value is read or added up from. */
  rows: number[];
  /** The rows or groups that it was chosen from. */
  field: number;
}

export interface Typed extends Value {
  type: string;
}

interface Found {
  value: Typed;
  inputs: Step[];
  /** This step and all that it rests on. */
  size: number;
  /** What it would give if one step or condition on the way were skipped. */
  rivals: Value[];
  /** All that is known before it is made, and after. */
  before: Typed[];
  after: Typed[];
}

export type Read = Found & Query & { rows: number[] };
export type Combination = Found & { kind: 'combine'; operator: '+' | '-' };
export type Step = Read | Combination;

/** In an order in which they can be made. */
export function stepsOf(last: Step): Step[] {
  return [...last.inputs.flatMap(stepsOf), last];
}

export function readsOf(last: Step): Read[] {
  return stepsOf(last).filter((step) => step.kind !== 'combine');
}

export function boundsOf({ test, value }: Condition): { low?: Value; high?: Value } {
  if (test === '>=') return { low: value };
  if (test === '<=') return { high: value };
  if (test === '=') return { low: value, high: value };
  const [year, month] = [Number(value.text.slice(0, 4)), Number(value.text.slice(5, 7)) - 1];
  const [first, months] = test === 'month' ? [month, 1] : [month - (month % 3), 3];
  const day = (time: number): Value => {
    const text = new Date(time).toISOString().slice(0, 10);
    return { key: text, text };
  };
  return { low: day(Date.UTC(year, first, 1)), high: day(Date.UTC(year, first + months, 0)) };
}

export function rowsMeeting({ register }: ToolNode, conditions: readonly Condition[]): number[] {
  const indexed = conditions.find(({ test }) => test === '=');
  let rows = indexed ? (indexed.column.rowsWith.get(indexed.value.key) ?? []) : register.everyRow;
  for (const condition of conditions) {
    if (condition === indexed) continue;
    const { low, high } = boundsOf(condition);
    const { values } = condition.column;
    rows = rows.filter((row) => {
      const key = values[row]?.key;
      return key !== undefined && !(low && key < low.key) && !(high && key > high.key);
    });
  }
  return rows;
}

/** Runs a query on the records. It gives nothing where they leave no value, or more than one. */
export function evaluate(
  query: Query,
  conditions: readonly Condition[] = query.conditions,
): Outcome | undefined {
  const { kind, output, by = output } = query;
  const met = rowsMeeting(query.tool, conditions);
  if (kind === 'lookup' || kind === 'match') return agreed(met, output, met.length);
  const rows = met.filter((row) => by.values[row]);
  if (kind === 'total') {
    const added = rows.filter((row) => by.values[row]?.key !== 0);
    return added.length > 0
      ? { value: numberValue(totalOf(added, by)), rows: added, field: added.length }
      : undefined;
  }
  if (kind === 'top') {
    const best = bestOf(rows, (row) => by.values[row]?.key ?? 0, query.lowest);
    return agreed(best, output, rows.length);
  }
  const groups = [...groupBy(met, (row) => output.values[row]?.key).values()];
  return agreed(bestOf(groups, (group) => totalOf(group, by)).flat(), output, groups.length);
}

export function totalOf(rows: readonly number[], { values }: Column): number {
  return sum(rows.map((row) => Number(values[row]?.key ?? 0)));
}

export function bestOf<T>(members: readonly T[], rank: (member: T) => Value['key'], lowest = false): T[] {
  let best: T[] = [];
  let record: Value['key'] | undefined;
  for (const member of members) {
    const key = rank(member);
    if (key === record) best.push(member);
    else if (record === undefined || key < record === lowest) [best, record] = [[member], key];
  }
  return best;
}

function agreed(rows: number[], { values }: Column, field: number): Outcome | undefined {
  const value = values[rows[0] ?? -1];
  return value && rows.every((row) => values[row]?.key === value.key) ? { value, rows, field } : undefined;
}
