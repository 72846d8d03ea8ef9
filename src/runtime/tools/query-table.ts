import { z } from 'zod';
import { compareText, groupBy } from '../../model/collections.js';
import { Fraction } from '../../model/fraction.js';
import type { WorldCell, WorldColumn, WorldRow, WorldTable } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { AMOUNT_FORM, calendarDate, optional, pageArgument, textArgument } from './arguments.js';
import { clipped, paged } from './paging.js';
import { columnNamed, tableArguments, visibleTable } from './tables.js';

const CELL_LENGTH = 300;

const filterSchema = z.strictObject({
  column: textArgument('The name of a column.'),
  op: z.enum(['=', '!=', '<', '<=', '>', '>=', 'contains', 'empty', 'not_empty']).describe('The test.'),
  value: optional(textArgument('Text, a plain decimal, or a date as YYYY-MM-DD.')),
});
type Filter = z.infer<typeof filterSchema>;

const columnList = (description: string): z.ZodType<string[] | undefined> =>
  optional(z.array(textArgument('The name of a column.')).max(20).describe(description));

export const queryTable = defineTool({
  name: 'query_table',
  description:
    "Filters a table's data rows, and lists them or counts and sums them by group. Numbers come back as plain " +
    'decimals and dates as YYYY-MM-DD. With only a document, it lists the first rows.',
  input: z.strictObject({
    ...tableArguments,
    where: optional(z.array(filterSchema).max(20).describe('Tests that a row must all pass.')),
    columns: columnList('The columns to list. Leave out for all.'),
    group_by: columnList('Give one result per distinct value of these columns, with its row count.'),
    sum: columnList('Number columns to add up, per group or over all matching rows.'),
    page: pageArgument,
  }),
  run({ where = [], columns = [], group_by = [], sum = [], page, ...names }, desk) {
    const table = visibleTable(names, desk);
    const resolve = (wanted: string[]): WorldColumn[] => wanted.map((name) => columnNamed(name, table));
    const tests = where.map((filter) => rowTest(filter, table));
    const rows = table.rows.filter((row) => row.data && tests.every((test) => test(row)));
    if (group_by.length > 0 || sum.length > 0) {
      const { entries, ...position } = paged(groups(rows, resolve(group_by), resolve(sum)), page, 200);
      return { total: rows.length, ...position, groups: entries };
    }
    const shown = columns.length > 0 ? resolve(columns) : table.columns;
    const { entries, ...position } = paged(
      rows.map((row) => ({ row: row.id, cells: cellsByName(row, shown) })),
      page,
    );
    return { total: rows.length, ...position, rows: entries };
  },
});

function cellOf(row: WorldRow, { column }: WorldColumn): WorldCell | undefined {
  return row.cells.find((cell) => cell.column === column);
}

function cellsByName(row: WorldRow, columns: readonly WorldColumn[]): Record<string, string> {
  return Object.fromEntries(
    columns.flatMap((column) => {
      const cell = cellOf(row, column);
      return cell ? [[column.name, clipped(cell.value ?? cell.text, CELL_LENGTH)]] : [];
    }),
  );
}

function rowTest({ column: name, op, value }: Filter, table: WorldTable): (row: WorldRow) => boolean {
  const column = columnNamed(name, table);
  if (op === 'empty' || op === 'not_empty')
    return (row) => (cellOf(row, column) === undefined) === (op === 'empty');
  if (value === undefined) throw new ToolError(`The test ${op} needs a value.`);
  if (op === 'contains') {
    return (row) => {
      const cell = cellOf(row, column);
      return [cell?.text, cell?.value].some((text) => text && foldText(text).includes(foldText(value)));
    };
  }
  const compare = comparer(column, value);
  return (row) => {
    const cell = cellOf(row, column);
    const order = cell && compare(cell);
    if (order === undefined) return op === '!=';
    return {
      '=': order === 0,
      '!=': order !== 0,
      '<': order < 0,
      '<=': order <= 0,
      '>': order > 0,
      '>=': order >= 0,
    }[op];
  };
}

function comparer(column: WorldColumn, value: string): (cell: WorldCell) => number | undefined {
  if (column.type === 'text') return (cell) => compareText(foldText(cell.text), foldText(value));
  if (column.type === 'date') {
    const date = calendarDate(value);
    return (cell) => (cell.value === undefined ? undefined : compareText(cell.value, date));
  }
  const number = Fraction.parse(value);
  if (!number) throw new ToolError(`"${column.name}" holds numbers. ${AMOUNT_FORM}`);
  return (cell) => Fraction.parse(cell.value ?? '')?.compare(number);
}

function groups(rows: readonly WorldRow[], keys: WorldColumn[], summed: WorldColumn[]): object[] {
  const notNumbers = summed.find((column) => column.type !== 'number');
  if (notNumbers) throw new ToolError(`"${notNumbers.name}" does not hold numbers, so it cannot be summed.`);
  const keyed = rows.map((row) => ({ row, group: cellsByName(row, keys) }));
  return [...groupBy(keyed, ({ group }) => JSON.stringify(group)).values()]
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const memberRows = members.map(({ row }) => row);
      const sums = Object.fromEntries(summed.map((column) => [column.name, total(memberRows, column)]));
      return { group: members[0]?.group, rows: members.length, ...(summed.length > 0 ? { sums } : {}) };
    });
}

function total(rows: readonly WorldRow[], column: WorldColumn): string {
  const numbers = rows
    .flatMap((row) => cellOf(row, column) ?? [])
    .map((cell) => Fraction.parse(cell.value ?? ''));
  const added = numbers.reduce<Fraction>(
    (running, number) => (number ? running.plus(number) : running),
    new Fraction(0n),
  );
  const skipped = numbers.filter((number) => !number).length;
  return skipped > 0 ? `${added} (without ${skipped} cells that are not numbers)` : added.toString();
}
