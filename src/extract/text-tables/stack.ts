import { type Cell, type Content, cellText, type Row, type Table } from '../../model/content.js';
import { shifted } from '../lines.js';

/** A table with the text that it points into. */
export interface Sheet {
  text: string;
  table: Table;
}

/** By column, its heading or label. The second column of one name is `name 2`, and one without is only counted. */
export function columnNames({ text, table }: Sheet): Map<number, string> {
  const header = new Map(table.headed ? table.rows[0]?.cells.map((cell) => [cell.column, cell]) : []);
  const used = new Set(table.rows.flatMap(({ cells }) => cells.map(({ column }) => column)));
  const uses = new Map<string, number>();
  return new Map(
    [...used]
      .sort((a, b) => a - b)
      .map((column) => {
        const cell = header.get(column);
        const name = cell ? cellText({ text }, cell) : (table.labels?.[column] ?? '');
        const count = (uses.get(name) ?? 0) + 1;
        uses.set(name, count);
        return [column, count > 1 ? `${name} ${count}` : name];
      }),
  );
}

/** One table of all these sheets' rows, with columns of one name under one another. */
export function stack(sheets: readonly Sheet[]): Content {
  const columns = new Map<string, number>();
  const rows: Row[] = [];
  let offset = 0;
  for (const sheet of sheets) {
    const names = columnNames(sheet);
    const moved = (cell: Cell): Cell => {
      const name = names.get(cell.column) ?? '';
      if (!columns.has(name)) columns.set(name, columns.size);
      return { ...cell, ...shifted(cell, offset), column: columns.get(name) ?? 0 };
    };
    for (const row of sheet.table.rows.slice(sheet.table.headed ? 1 : 0)) {
      const cells = row.cells.map(moved).sort((a, b) => a.column - b.column);
      rows.push({ ...shifted(row, offset), index: rows.length, cells });
    }
    offset += sheet.text.length;
  }
  const labels = Object.fromEntries([...columns].map(([name, column]) => [column, name]));
  const table: Table = {
    start: 0,
    end: offset,
    layout: sheets[0]?.table.layout,
    headed: false,
    labels,
    rows,
  };
  return { text: sheets.map(({ text }) => text).join(''), tables: [table] };
}
