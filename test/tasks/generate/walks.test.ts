import { expect, test } from 'vitest';
import { startEpisode } from '../../../src/runtime/episode.js';
import { Dice } from '../../../src/tasks/generate/dice.js';
import { ToolGraph } from '../../../src/tasks/generate/graph.js';
import { weightedGuide } from '../../../src/tasks/generate/guide.js';
import { necessaryStep } from '../../../src/tasks/generate/necessity.js';
import { evaluate, readsOf } from '../../../src/tasks/generate/query.js';
import { registersOf } from '../../../src/tasks/generate/registers.js';
import { readSheets } from '../../../src/tasks/generate/sheets.js';
import { Shortcuts } from '../../../src/tasks/generate/shortcuts.js';
import { Walker } from '../../../src/tasks/generate/walker.js';
import { halfOf, table } from './estate.js';

const graphOf = (half) => new ToolGraph(registersOf(readSheets({ ...half, isAskable: () => true })));
const half = halfOf();
const graph = graphOf(half);
const toolIn = ({ nodes }, name) => nodes.find(({ signature }) => signature.name === `app_${name}`);
const columnIn = ({ register }, name) => register.columns.find(({ field }) => field.name === name);

test('each register becomes an application, and monthly files become one', () => {
  expect(graph.nodes.map(({ signature }) => signature.name.slice(4)).sort()).toEqual([
    ...['bank_current_find', 'bank_current_total', 'deliveries_find', 'deliveries_get', 'deliveries_total'],
    ...['expenses_find', 'expenses_total', 'sales_find', 'sales_get', 'sales_total'],
  ]);
  expect(toolIn(graph, 'bank_current_find').register.rows).toHaveLength(120);
});

test('edges follow from the types, whatever the headings', () => {
  const edges = (from, to) =>
    [...new Set<string>(toolIn(graph, from).outputs.map(({ field }) => field.type))]
      .flatMap((type) => graph.edgesOf(type))
      .filter((edge) => edge.to === toolIn(graph, to))
      .map(({ input, weight }) => `${input.field.name} ${weight}`);
  expect(edges('sales_find', 'deliveries_get')).toEqual(['order 3']);
  expect(edges('sales_get', 'expenses_total')).toEqual(['date 1', 'client 2', 'cost 1']);
  expect(edges('sales_total', 'deliveries_find')).toEqual(['order 3']);
  expect(edges('expenses_find', 'deliveries_get')).toEqual([]);
});

/** The whole walk again from the start, with other conditions for one read. */
function rerun(step, changed, conditions) {
  const given = (step === changed ? conditions : step.conditions).map((condition) =>
    condition.from ? { ...condition, value: rerun(condition.from, changed, conditions) } : condition,
  );
  return given.every(({ value }) => value) ? evaluate(step, given)?.value : undefined;
}

test('leaving out any condition, or passing over any step, changes the answer', () => {
  const walker = new Walker(graph, weightedGuide(graph), new Dice('walks'), {
    budget: 1e6,
    branching: 0.3,
    weights: { kinds: { combine: 0 } },
  });
  const walks = Array.from({ length: 40 }, (_, n) => walker.walk(3 + (n % 10))).filter(Boolean);
  expect(Math.max(...walks.map(({ size }) => size))).toBeGreaterThanOrEqual(10);
  for (const last of walks) {
    expect(rerun(last).key).toBe(last.value.key);
    for (const read of readsOf(last)) {
      for (const condition of read.conditions) {
        const others = read.conditions.filter((other) => other !== condition);
        const earlier = condition.from ? readsOf(condition.from).flatMap(({ conditions }) => conditions) : [];
        const passedOver = earlier
          .filter(({ column }) => column.field.type === condition.column.field.type)
          .map(({ value }) => [...others, { ...condition, value, from: undefined }]);
        for (const conditions of [others, ...passedOver])
          expect(rerun(last, read, conditions)?.key).not.toBe(last.value.key);
      }
    }
  }
});

const small = halfOf([
  table(
    'log',
    'Log.csv',
    [
      ['Date', 'date', 'date'],
      ['Number', 'text', 'reference'],
      ['Party', 'text', 'party'],
      ['Amount', 'number', 'amount'],
    ],
    [
      ['2025-01-01', 'N-1', 'Acorn', '11.11'],
      ['2025-01-02', 'N-2', 'Acorn', '52.52'],
      ['2025-01-03', 'N-3', 'Bramble', '33.33'],
      ['2025-01-04', 'N-4', 'Bramble', '33.33'],
      ['2025-01-05', 'N-5', 'Clover', '71.00'],
      ['2025-01-06', 'N-6', 'Clover Ltd', '12.00'],
    ],
  ),
]);
const find = toolIn(graphOf(small), 'log_find');
const is = (name, given) => {
  const column = columnIn(find, name);
  return typeof given === 'string'
    ? { column, test: '=', value: column.values.find(({ text }) => text === given) }
    : { column, test: '=', value: given.value, from: given };
};
const step = (kind, output, conditions, by) =>
  necessaryStep({
    kind,
    tool: find,
    conditions,
    output: columnIn(find, output),
    by: by && columnIn(find, by),
  });

test('a tie, a name with two spellings, and a cell that was already shown make no step', () => {
  const top = step('top', 'number', [is('party', 'Acorn')], 'amount');
  expect(top.value.text).toBe('N-2');
  expect(step('top', 'number', [is('party', 'Bramble')], 'amount')).toBe('no one value');
  expect(step('match', 'party', [is('number', 'N-5')])).toBe('no one value');
  expect(step('match', 'date', [is('number', top)])).toBe('needless');
});

test('a walk that one listing or one search covers is dropped', () => {
  const task = { tools: ['search'], view: { hide: [], show: [], inbox: [] } };
  const shortcuts = new Shortcuts(small.world, startEpisode(small.world, task, { checks: [] }));
  const total = step('total', 'amount', [is('party', step('match', 'party', [is('number', 'N-3')]))]);
  expect(total.value.text).toBe('66.66');
  expect(shortcuts.faultOf(total)).toBe('one query gives its answer');

  const [sales, runs] = ['sales_get', 'deliveries_get'].map((name) => toolIn(graph, name));
  const invoice = columnIn(sales, 'invoice');
  const stated = { column: invoice, test: '=', value: invoice.values[7] };
  const looked = necessaryStep({
    kind: 'lookup',
    tool: sales,
    conditions: [stated],
    output: columnIn(sales, 'total'),
  });
  const carriage = columnIn(runs, 'carriage');
  // The answer stands in another table, on a row that the brief's own reference finds.
  const echoed = { ...looked, value: carriage.values[7] };
  const wide = new Shortcuts(half.world, startEpisode(half.world, task, { checks: [] }));
  expect(wide.faultOf(echoed)).toBe('a cheap heuristic solves it');
  // This one is no heuristic's guess, and in no one table's listing, but a row of the same search shows it.
  const order = { ...stated, column: columnIn(runs, 'order') };
  const inputs = [necessaryStep({ kind: 'lookup', tool: runs, conditions: [order], output: carriage })];
  const van = columnIn(runs, 'van').values[7];
  expect(wide.faultOf({ ...looked, inputs, value: van })).toBe('one search shows its answer');
});
