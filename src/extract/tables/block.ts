import type { Table } from '../../model/content.js';
import type { IsoDate } from '../../model/dates.js';
import type { ColumnReading, RowReading, TableReading } from '../../model/extraction.js';
import type { GridCell, GridRow } from './grid.js';
import { markOf, type Side, type Sides } from './sides.js';
import type { StatedFacts } from './stated.js';
import type { Direction } from './titles.js';
import type { Language, Meaning } from './vocabulary.js';

export interface Column extends ColumnReading {
  label: string;
  meaning?: Meaning;
  /** Lower is better; see `Candidate`. */
  rank: number;
  language?: Language;
  /** The meaning comes from the content, not from a heading. */
  inferred?: true;
  /** The meaning was stated, and no evidence changes it. */
  stated?: true;
  /** What the marks of a `side` column mean, where that is known. */
  sides?: Sides;
  /** The filled cells of the data rows. */
  cells: GridCell[];
  distinct: number;
  /** The plain decimal or date of each cell that could be read. */
  values: Map<GridCell, string>;
  /** The columns that hold the rest of its words: wrapped lines, or the last name after a first. */
  continued?: Column[];
  /** Why some cells have no value. */
  warnings: string[];
  /** What would give them one, where the usual advice does not fit. */
  advice?: string;
}

export interface BlockRow extends GridRow {
  role: RowReading['role'];
  date?: IsoDate;
  filledOn?: IsoDate;
  /** It has more cells than the header, so its values may stand in the wrong columns. */
  shifted?: true;
  /** It is written as a line, but holds the opening balance. */
  carriedIn?: true;
  /** Which way its money went, by the title of its section or table. */
  direction?: Direction;
}

/** One table, analysed. The reader of its kind of book then sets the columns' roles and the rows' dates. */
export interface Block {
  table: number;
  layout?: Table['layout'];
  /** It is JSON or XML, which programs write, and not YAML or pairs, which people type. */
  fromProgram?: boolean;
  /** The rows above the header, the sheet's name and the headings over it, the nearest first. */
  titles: string[];
  rows: BlockRow[];
  data: BlockRow[];
  columns: Column[];
  currency: string;
  stated: StatedFacts;
  /** What the columns' arithmetic showed the table to be: a journal, or an account with a running balance. */
  proof?: 'entries' | 'balances';
  /** The amount is the gross less the fee, as in a payment service's export. */
  netOfFees?: { gross: Column; fee: Column };
  /** Its document has titles for both money in and money out. */
  twoWay?: true;
  shortDates?: TableReading['shortDates'];
}

/** Gives a column the meaning that its content shows. */
export function assign(column: Column | undefined, meaning: Meaning): void {
  if (column) Object.assign(column, { meaning, inferred: true });
}

/** The columns that have one of these meanings: by the order given, then by their headings' rank. */
export function columnsFor(block: Block, ...meanings: Meaning[]): Column[] {
  return meanings.flatMap((meaning) =>
    block.columns.filter((column) => column.meaning === meaning).sort((a, b) => a.rank - b.rank),
  );
}

/** The best column that has one of these meanings and is not empty. */
export function columnFor(block: Block, ...meanings: Meaning[]): Column | undefined {
  return columnsFor(block, ...meanings).find((column) => column.cells.length > 0);
}

export function cellAt(row: GridRow, column: Column | undefined): GridCell | undefined {
  return column && row.cells.get(column.column);
}

export function valueAt(row: GridRow, column: Column | undefined): string | undefined {
  const cell = cellAt(row, column);
  return cell && column?.values.get(cell);
}

export function sideAt(row: GridRow, column: Column | undefined): Side | undefined {
  return column?.sides?.get(markOf(cellAt(row, column)?.text ?? ''));
}

/** For messages. */
export function nameOf(column: Column): string {
  return column.label ? `Column "${column.label.replace(/\s+/g, ' ')}"` : `Column ${column.column + 1}`;
}

export function columnReadings({ columns }: Block): ColumnReading[] {
  return columns.map(({ column, role, type, filledLater }) => ({
    column,
    role,
    type,
    ...(filledLater && { filledLater }),
  }));
}

/** Each row with the values that it has in these columns. */
export function* rowReadings(rows: readonly BlockRow[], columns: readonly Column[]): Iterable<RowReading> {
  const valuesOf = new Map(
    columns.flatMap(({ column, values }) => (values.size > 0 ? [[column, values]] : [])),
  );
  for (const { index, role, date, filledOn, cells } of rows) {
    const reading: RowReading = { index, role };
    if (date) reading.date = date;
    if (filledOn) reading.filledOn = filledOn;
    for (const cell of cells.list) {
      const value = valuesOf.get(cell.column)?.get(cell);
      if (value === undefined) continue;
      reading.values ??= {};
      reading.values[cell.column] = value;
    }
    yield reading;
  }
}
