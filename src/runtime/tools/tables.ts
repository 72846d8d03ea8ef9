import type { WorldColumn, WorldRow, WorldTable } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import type { Desk } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { optional, readableFile, textArgument } from './arguments.js';
import { clipped } from './paging.js';

export const tableArguments = {
  document: textArgument('The id of a workbook or other table.'),
  table: optional(textArgument('The name of the sheet. Leave out for the first.')),
};

export interface VisibleTable extends WorldTable {
  rows: (WorldRow & { id: string })[];
}

export function visibleTable(names: { document: string; table?: string }, desk: Desk): VisibleTable {
  const file = readableFile(names.document, desk);
  const rows = desk.view.segmentsOf(file.id).flatMap(({ id, row }) => (row ? [{ ...row, id }] : []));
  const tables = file.tables
    .map((table, position) => ({ ...table, rows: rows.filter((row) => row.table === position) }))
    .filter((table) => table.rows.length > 0);
  if (tables.length === 0) throw new ToolError('That document has no table. Use read_document or search.');
  const { table: wanted } = names;
  const table = tables.find(({ name }) => wanted === undefined || foldText(name) === foldText(wanted));
  if (!table) throw new ToolError(`There is no such table. The tables are: ${listed(tables)}.`);
  return table;
}

export function columnNamed(name: string, table: WorldTable): WorldColumn {
  const column = table.columns.find((candidate) => foldText(candidate.name) === foldText(name));
  if (!column)
    throw new ToolError(`There is no column "${name}". The columns are: ${listed(table.columns)}.`);
  return column;
}

function listed(named: readonly { name: string }[]): string {
  return clipped(named.map(({ name }) => JSON.stringify(name)).join(', '), 4000);
}
