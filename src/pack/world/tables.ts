import { type Cell, type Content, cellText, type Row, type Table, textAt } from '../../model/content.js';
import type { RowReading, TableReading } from '../../model/extraction.js';
import { columnLetters, type WorldCell, type WorldColumn, type WorldTable } from '../../model/world.js';
import { foldText } from '../../text/folding.js';

const inOneLine = (text: string): string =>
  text.includes('\t') || text.includes('\n') ? text.replace(/[\t\n]+/g, ' ') : text;

export function cellsOf(content: Content, row: Row, reading: RowReading | undefined): WorldCell[] {
  return row.cells.map((cell) => ({
    column: cell.column,
    text: inOneLine(cellText(content, cell)),
    value: reading?.values?.[cell.column],
    formula: cell.formula,
    format: cell.format,
    type: cell.type,
  }));
}

/** Gives each name once: one that was given before gets its `mark` in brackets. */
function namer(): (name: string, mark: string | number) => string {
  const taken = new Set<string>();
  return (name, mark) => {
    const unique = taken.has(foldText(name)) ? `${name} (${mark})` : name;
    taken.add(foldText(unique));
    return unique;
  };
}

function columnsOf(content: Content, table: Table, reading: TableReading | undefined): WorldColumn[] {
  const headerRows = new Set(reading?.rows.filter((row) => row.role === 'header').map((row) => row.index));
  const headerCells: Cell[] = [];
  const used = new Set<number>();
  for (const { index, cells } of table.rows) {
    if (headerRows.has(index)) headerCells.push(...cells);
    for (const { column } of cells) used.add(column);
  }
  const named = namer();
  return [...used]
    .sort((a, b) => a - b)
    .map((column) => {
      const labels = headerCells
        .filter((cell) => cell.column <= column && column < cell.column + (cell.columnSpan ?? 1))
        .map((cell) => cellText(content, cell).replace(/\s+/g, ' ').trim());
      const letters = columnLetters(column);
      const label = [...new Set(labels)].join(' ').slice(0, 100) || table.labels?.[column] || letters;
      const type = reading?.columns.find((read) => read.column === column)?.type ?? 'text';
      return { column, name: named(label, letters), type };
    });
}

/** The names by which the tools know a document's tables and their columns. */
export function describeTables(
  content: Content,
  tables: readonly Table[],
  readingOf: (table: number) => TableReading | undefined,
): WorldTable[] {
  const named = namer();
  return tables.map((table, position) => ({
    name: named(table.name ? textAt(content, table.name) : `Table ${position + 1}`, position + 1),
    columns: columnsOf(content, table, readingOf(position)),
    ...(table.widths && { widths: table.widths }),
  }));
}
