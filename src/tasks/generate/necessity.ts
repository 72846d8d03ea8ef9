import { type Column, numberValue, type Value } from './columns.js';
import {
  type Combination,
  type Condition,
  evaluate,
  type Query,
  type Read,
  readsOf,
  rowsMeeting,
  type Step,
  type Typed,
} from './query.js';

/** More rows than this are too many to cite as a task's subjects. */
const MOST_ROWS = 60;
/** The rows on one page of a listing. */
export const PAGE_ROWS = 50;
const MOST_STEPS_ON_A_PAGE = 2;
/** The best chance that a guess may have of standing in for a found value. */
const MOST_ALIKE = 0.25;

/** Why a query that was tried made no step. */
export type Refusal = 'no one value' | 'not askable' | 'needless';

/**
 * Makes a step of a query if nothing on the way to it can be skipped. Each step carries the values that it would give
 * had something been skipped, so a longer walk is tested by running only its new query on those.
 */
export function necessaryStep(proposed: Query): Read | Refusal {
  const query = withoutIdleConditions(proposed);
  const { kind, tool, conditions, output } = query;
  const outcome = evaluate(query);
  if (!outcome) return 'no one value';
  const { value, rows, field } = outcome;
  const picks = kind !== 'total' && kind !== 'leader';
  if ((picks && rows.length > 1) || value.key === 0 || output.doubtful.has(value.key)) return 'no one value';
  if (kind === 'leader' && output.doubtful.size > 0 && hasDoubtfulRival(query)) return 'no one value';
  if (rows.length > MOST_ROWS || !rows.every((row) => tool.register.rows[row]?.askable)) return 'not askable';
  if (kind !== 'lookup' && kind !== 'match' && field < 2) return 'needless';
  if (kind === 'leader' && rows.length < 2) return 'needless';
  if (kind === 'top' && isSameUnsorted(query)) return 'needless';

  const inputs = conditions.flatMap(({ from }) => from ?? []);
  const stated = conditions.flatMap(({ column, value: given, from }) => (from ? [] : typed(given, column)));
  const before = [...inputs.flatMap((input) => input.after), ...stated];
  if (before.some(({ key }) => key === value.key) || isReadAtAGlance(query, inputs)) return 'needless';
  // The brief must not state, for one step, what it leaves an earlier one to find.
  const sought = inputs.flatMap(readsOf).map((read) => read.value.key);
  if (stated.some(({ key }) => sought.includes(key))) return 'needless';

  const rivals = new Map<Value['key'], Value>();
  for (const skipped of skips(conditions)) {
    const rival = evaluate(query, skipped)?.value;
    if (rival?.key === value.key) return 'needless';
    if (rival) rivals.set(rival.key, rival);
  }
  if (conditions.some((condition) => isLoose(condition, query, value))) return 'needless';
  // A reply shows the whole row, so a later step that only fetches another of its cells is needless.
  const shown = picks
    ? tool.register.columns.flatMap((column) => typed(column.values[rows[0] ?? -1], column))
    : [];
  const found = { ...value, type: output.field.type };
  const size = inputs.reduce((steps, input) => steps + input.size, 1);
  return {
    ...query,
    value: found,
    rows,
    inputs,
    size,
    rivals: [...rivals.values()],
    before,
    after: [...before, ...shown, found],
  };
}

/** The sum of two figures, or what the larger has over the smaller. */
export function combination(operator: Combination['operator'], a: Step, b: Step): Combination | undefined {
  const [left, right] = a.value.key > b.value.key ? [a, b] : [b, a];
  if (Number(right.value.key) <= 0 || !areApart(left, right)) return undefined;
  const sign = operator === '+' ? 1 : -1;
  const of = (x: Value, y: Value): Value => numberValue(Number(x.key) + sign * Number(y.key));
  const value = { ...of(left.value, right.value), type: left.value.type };
  const before = [...left.after, ...right.after];
  const rivals = [
    left.value,
    right.value,
    ...left.rivals.map((rival) => of(rival, right.value)),
    ...right.rivals.map((rival) => of(left.value, rival)),
  ];
  if ([...before, ...rivals].some(({ key }) => key === value.key)) return undefined;
  const size = left.size + right.size + 1;
  return {
    kind: 'combine',
    operator,
    value,
    inputs: [left, right],
    size,
    rivals,
    before,
    after: [...before, value],
  };
}

/** Neither branch passes what the other finds, which would make that one needless. */
export function areApart(a: Step, b: Step): boolean {
  const passes = (one: Step, other: Step): boolean =>
    readsOf(other).some(({ value }) => one.after.some(({ key }) => key === value.key));
  return !passes(a, b) && !passes(b, a);
}

/** Each condition left out; and each found value replaced by a rival, or by anything known before it was found. */
function* skips(conditions: readonly Condition[]): Iterable<Condition[]> {
  for (const condition of conditions) {
    const others = conditions.filter((other) => other !== condition);
    yield others;
    const { from } = condition;
    if (!from) continue;
    const known = [
      ...from.before,
      ...others.flatMap((other) => other.from?.after ?? typed(other.value, other.column)),
    ];
    const instead = [...known.filter(({ type }) => type === from.value.type), ...from.rivals];
    for (const value of new Map(instead.map((one) => [one.key, one])).values())
      yield [...others, { ...condition, value }];
  }
}

/** The found value settles so little that it could be guessed, and the steps that find it left out. */
function isLoose(condition: Condition, query: Query, { key }: Value): boolean {
  const { from, test, column } = condition;
  if (!from || from.kind === 'combine') return false;
  const others = query.conditions.filter((other) => other !== condition);
  if (test === '=' || test === 'month') {
    const open = rowsMeeting(query.tool, others).map((row) => column.values[row]);
    const choices = open.flatMap((value) => (test === 'month' ? value?.text.slice(0, 7) : value?.key) ?? []);
    return new Set(choices).size * MOST_ALIKE < 1;
  }
  const { spread } = from.output;
  const alike = spread.filter(
    (value) => evaluate(query, [...others, { ...condition, value }])?.value.key === key,
  );
  return alike.length > spread.length * MOST_ALIKE;
}

function withoutIdleConditions(query: Query): Query {
  const key = evaluate(query)?.value.key;
  let { conditions } = query;
  for (const condition of key === undefined ? [] : conditions) {
    const others = conditions.filter((other) => other !== condition);
    if (!condition.from && evaluate(query, others)?.value.key === key) conditions = others;
  }
  return { ...query, conditions };
}

function isSameUnsorted({ tool, conditions, output, by = output }: Query): boolean {
  const ranked = rowsMeeting(tool, conditions).filter((row) => by.values[row]);
  return new Set(ranked.flatMap((row) => output.values[row]?.key ?? [])).size < 2;
}

/** Two spellings of one name might win together, though neither does alone. */
function hasDoubtfulRival(query: Query): boolean {
  const { output } = query;
  const together: Value = { key: '', text: '' };
  const values = output.values.map((value) => (value && output.doubtful.has(value.key) ? together : value));
  return evaluate({ ...query, output: { ...output, values } })?.value.key !== evaluate(query)?.value.key;
}

/** One listing shows the whole of a short table, so many steps in it are no more work than a few. */
function isReadAtAGlance({ tool: { register } }: Query, inputs: readonly Step[]): boolean {
  const earlier = inputs.flatMap(readsOf).filter((read) => read.tool.register === register);
  return register.rows.length <= PAGE_ROWS && earlier.length >= MOST_STEPS_ON_A_PAGE;
}

function typed(value: Value | undefined, { field }: Column): Typed[] {
  return value ? [{ ...value, type: field.type }] : [];
}
