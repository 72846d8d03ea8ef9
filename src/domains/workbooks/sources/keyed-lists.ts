import { groupBy, unique } from '../../../model/collections.js';
import type { WorldCell, WorldRow } from '../../../model/world.js';
import type { World } from '../../../runtime/world/world.js';
import { foldWords } from '../../../text/folding.js';

export interface ListRow {
  /** The id of its segment. */
  id: string;
  index: number;
  /** Its first name, folded. It finds the row again in another version. */
  key: string;
  /** What people call it: its cells in the columns of text that never repeat. */
  names: string[];
  /** By column, without formulas. A number has one spelling. */
  typed: Map<number, string>;
}

/** A sheet's list of named things under a row of headings, such as products or budget lines. */
export interface KeyedList {
  table: number;
  sheet: string;
  /** Of the columns that people type in. */
  headings: Map<number, string>;
  keyColumn: number;
  numberColumns: number[];
  rows: ListRow[];
}

const FEWEST_ROWS = 2;
const MOST_TITLE_ROWS = 12;

export const folded = (text: string): string => foldWords(text).join(' ');

function numberIn({ type, text, value }: WorldCell): number | undefined {
  const plain = type === 'number' ? text : value;
  return plain !== undefined && /^-?\d+(\.\d+)?$/.test(plain) ? Number(plain) : undefined;
}

const isWords = (cell: WorldCell): boolean => !cell.formula && !cell.type && /\p{L}/u.test(cell.text);

export function listsIn(document: string, world: World): KeyedList[] {
  const tables = world.file(document)?.tables ?? [];
  const rows = world.segmentsOf(document).flatMap(({ id, row }) => (row ? { ...row, id } : []));
  return [...groupBy(rows, ({ table }) => table)].flatMap(
    ([table, own]) => listOf(own, table, tables[table]?.name ?? '') ?? [],
  );
}

function listOf(
  rows: readonly (WorldRow & { id: string })[],
  table: number,
  sheet: string,
): KeyedList | undefined {
  const hasFigure = ({ cells }: WorldRow): boolean =>
    cells.some((cell) => !cell.formula && numberIn(cell) !== undefined);
  const [header] = rows
    .slice(0, MOST_TITLE_ROWS)
    .filter(({ cells }) => cells.length >= 2 && cells.every(isWords))
    .sort((a, b) => b.cells.length - a.cells.length);
  const body = rows.filter((row) => header && row.index > header.index && hasFigure(row));
  if (!header || body.length < FEWEST_ROWS) return undefined;

  const typedCells = groupBy(
    body.flatMap(({ cells }) => cells.filter(({ formula }) => !formula)),
    ({ column }) => column,
  );
  const columns = header.cells.filter(({ column }) => typedCells.has(column));
  const columnsWhere = (test: (cells: WorldCell[]) => boolean): number[] =>
    columns.map(({ column }) => column).filter((column) => test(typedCells.get(column) ?? []));
  const nameColumns = columnsWhere(
    (cells) => cells.every(isWords) && unique(cells.map(({ text }) => folded(text))).length === body.length,
  );
  const [keyColumn] = nameColumns;
  if (keyColumn === undefined) return undefined;
  return {
    table,
    sheet,
    headings: new Map(columns.map(({ column, text }) => [column, text])),
    keyColumn,
    numberColumns: columnsWhere((cells) => cells.every((cell) => numberIn(cell) !== undefined)),
    rows: body.map(({ id, index, cells }) => {
      const typed = new Map(
        cells.flatMap((cell) =>
          cell.formula ? [] : [[cell.column, String(numberIn(cell) ?? cell.text)] as const],
        ),
      );
      const names = nameColumns.flatMap((column) => typed.get(column) ?? []);
      return { id, index, key: folded(names[0] ?? ''), names, typed };
    }),
  };
}

/** The column of another list that has the same heading. */
export function sameColumn(column: number, list: KeyedList, other: KeyedList): number | undefined {
  const heading = folded(list.headings.get(column) ?? '');
  return [...other.headings].find(([, text]) => folded(text) === heading)?.[0];
}
