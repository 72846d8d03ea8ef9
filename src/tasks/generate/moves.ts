import type { Verb } from '../../runtime/tools/applications/signature.js';
import type { Column, Value } from './columns.js';
import type { Dice } from './dice.js';
import type { Edge, ToolGraph, ToolNode } from './graph.js';
import { type Condition, type Query, rowsMeeting, type Step } from './query.js';

/** A way to go on: a tool, what it is used for, and the edge that leads to it unless the walk starts there. */
export interface Move {
  tool: ToolNode;
  kind: Query['kind'];
  edge?: Edge;
  /** The step at the other end of the edge, and another branch that ends here. */
  after?: Step;
  beside?: Step;
}

const KINDS: Record<Verb, Query['kind'][]> = {
  get: ['lookup'],
  find: ['match', 'top'],
  total: ['total', 'leader'],
};
/** Columns in these roles are internal codes, which a brief does not use as conditions. */
const UNSTATED: ReadonlySet<string> = new Set(['entry', 'party_code']);

/** The moves that the graph offers, and whose input the records really hold. */
export function movesFrom(graph: ToolGraph, [after, beside]: readonly Step[]): Move[] {
  if (!after)
    return graph.nodes.flatMap((tool) => KINDS[tool.signature.verb].map((kind) => ({ tool, kind })));
  return graph.edgesOf(after.value.type).flatMap((edge) => {
    const { to: tool, input } = edge;
    if (!holds(input, after.value)) return [];
    if (beside && (tool.signature.verb === 'get' || inputsFor(beside, tool, input).length === 0)) return [];
    const kinds = KINDS[tool.signature.verb].filter((kind) => makesSense(kind, input, after));
    return kinds.map((kind) => ({ tool, kind, edge, after, beside }));
  });
}

/** What a move can give. */
export function outputsOf({ tool, kind, edge }: Move): Column[] {
  return tool.outputs.filter((column) => {
    if (column === edge?.input && column.field.form === 'text') return false;
    if (kind === 'total') return column.additive;
    if (kind !== 'leader') return true;
    return (
      column.field.form === 'text' &&
      !column.field.key &&
      column.role !== 'entry' &&
      column.role !== 'reference'
    );
  });
}

/** Fills in a move's arguments from a real row, so that the call finds something. */
export function queryFor(move: Move, output: Column, dice: Dice): Query | undefined {
  const { tool, kind, edge, after, beside } = move;
  const conditions: Condition[] = [];
  if (edge && after) conditions.push(linked(after, edge.input, kind, dice));
  const second = edge && beside && dice.pick(inputsFor(beside, tool, edge.input));
  if (second) conditions.push(linked(beside, second, 'total', dice));

  const rows = rowsMeeting(tool, conditions);
  const anchor = dice.pick(rows.filter((row) => tool.register.rows[row]?.askable && output.values[row]));
  if (anchor === undefined) return undefined;
  const free = tool.inputs.filter(
    (column) => column !== output && !conditions.some((used) => used.column === column),
  );
  const wanted =
    kind === 'lookup'
      ? Number(!after)
      : kind === 'match'
        ? 2
        : dice.below(2) + Number(!after || rows.length > 40);
  const statable = dice.shuffled(free).flatMap((column) => stated(column, anchor, move, dice) ?? []);
  const oneOfAForm = statable.filter(
    ({ column }, position) =>
      column.field.form === 'text' ||
      statable.findIndex((other) => other.column.field.form === column.field.form) === position,
  );
  conditions.push(...oneOfAForm.slice(0, wanted));
  if (kind !== 'top' && kind !== 'leader')
    return kind === 'total' || conditions.length > 0 ? { kind, tool, conditions, output } : undefined;

  const ranks = tool.outputs.filter(
    (column) => column.values[anchor] && (kind === 'top' ? column.field.form !== 'text' : column.additive),
  );
  const by = dice.pick(ranks);
  const lowest = kind === 'top' && dice.chance(by?.field.form === 'date' ? 0.5 : 0.25);
  return by && { kind, tool, conditions, output, by, lowest };
}

function makesSense(kind: Query['kind'], input: Column, after: Step): boolean {
  const { form, key, label } = input.field;
  const rows = input.rowsWith.get(after.value.key)?.length ?? 0;
  if (form === 'text') return rows > 1 || kind === (key ? 'lookup' : 'match');
  if (kind === 'match') return rows > 0;
  // An amount is traced into any book, but it is a limit only for figures under the same heading.
  return form === 'date' || (after.kind !== 'combine' && after.output.field.label === label);
}

function holds(column: Column, { key }: Value): boolean {
  if (column.field.form === 'text') return column.rowsWith.has(key) && !column.doubtful.has(key);
  return column.span !== undefined && column.span.low <= key && key <= column.span.high;
}

function inputsFor({ value }: Step, { inputs }: ToolNode, taken: Column): Column[] {
  return inputs.filter(
    (column) => column !== taken && column.field.type === value.type && holds(column, value),
  );
}

function linked(from: Step, column: Column, kind: Query['kind'], dice: Dice): Condition {
  const { form } = column.field;
  const ranges: Condition['test'][] = form === 'date' ? ['>=', '<=', 'month', '='] : ['>=', '<='];
  const test = form === 'text' || kind === 'match' ? '=' : (dice.pick(ranges) ?? '=');
  return { column, test, value: from.value, from };
}

function stated(column: Column, row: number, { kind, after }: Move, dice: Dice): Condition | undefined {
  const value = column.values[row];
  if (!value || column.doubtful.has(value.key) || UNSTATED.has(column.role)) return undefined;
  const { form } = column.field;
  const exact = kind === 'lookup' || kind === 'match';
  if (form === 'date')
    return { column, value, test: exact && !after ? '=' : dice.chance(0.7) ? 'month' : 'quarter' };
  // A value that names one row would leave nothing for the other conditions, or for a sum, to do.
  const shared = (column.rowsWith.get(value.key)?.length ?? 0) > 2 && column.role !== 'reference';
  const fits =
    form === 'text'
      ? shared || (exact && !after)
      : kind === 'match' && !after && column.additive && value.key !== 0;
  return fits ? { column, value, test: '=' } : undefined;
}
