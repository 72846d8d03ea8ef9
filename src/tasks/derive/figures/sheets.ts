import { wordingOf } from '../../../../verifiers/derivations/conditions.js';
import { isDecimal } from '../../../../verifiers/derivations/values.js';
import type { Tree } from '../../../../verifiers/formulas/syntax.js';
import { Workbook } from '../../../../verifiers/formulas/workbook.js';
import type { Place } from '../../../model/areas.js';
import { obtained, remembering, sum, Tally } from '../../../model/collections.js';
import type { Segment, WorldCell, WorldFile, WorldRow } from '../../../model/world.js';
import type { World } from '../../../runtime/world/world.js';
import { MONTH_WORDS } from '../../../text/months.js';
import { valueOfCell } from '../sources.js';

/** A number in a sheet or in a report's table, with the words that say what it is. */
export interface Figure extends Place {
  sheet: Sheet;
  /** The id of its row. */
  segment: string;
  cell: WorldCell;
  value: string;
  number: number;
  /** The nearest words to its left. */
  label: string;
  /** The nearest words above its column's first figure. */
  heading: string;
  /** What its row and its column are called in any edition, wherever they stand. */
  rowKey: string;
  columnKey: string;
}

export type SheetRow = WorldRow & { id: string };

/** A label without the numbers and months that change from one edition to the next. */
export const timeless = remembering((label) =>
  wordingOf(label)
    .split(' ')
    .filter((word) => !MONTH_WORDS.has(word))
    .join(' '),
);

export const keyOf = ({ rowKey, columnKey }: Pick<Figure, 'rowKey' | 'columnKey'>): string =>
  `${rowKey}\t${columnKey}`;

/** Equal for numbers that differ only by a spreadsheet's float noise. */
export const amountKey = (number: number): number => Math.round(number * 1e5);

function numberIn(cell: WorldCell): string | undefined {
  const value = cell.type === 'number' || cell.value !== undefined ? valueOfCell(cell) : undefined;
  return value !== undefined && isDecimal(value) ? value : undefined;
}

const isWords = (cell: WorldCell): boolean =>
  /\p{L}/u.test(cell.text) && cell.type !== 'error' && numberIn(cell) === undefined;

/** Gives each key once: a key that comes again is numbered. */
function numberer(): (key: string) => string {
  const counts = new Tally();
  return (key) => {
    counts.add(key);
    return counts.of(key) === 1 ? key : `${key}#${counts.of(key)}`;
  };
}

/** One table of a document, read as labelled figures. */
export class Sheet {
  /** Row by row. */
  readonly figures: Figure[] = [];
  /** Its name as any edition has it. */
  readonly key: string;
  readonly #rows: Map<number, { row: SheetRow; key: string; figures: Map<number, Figure> }> = new Map();
  readonly #columnKeys = new Map<number, string>();

  constructor(
    readonly book: Book,
    readonly table: number,
    readonly name: string,
    readonly rows: readonly SheetRow[],
  ) {
    this.key = timeless(name).split(' ').sort().join(' ');
    const headings = headingsOf(rows);
    const [nextColumn, nextRow] = [numberer(), numberer()];
    for (const [column, heading] of [...headings].sort(([a], [b]) => a - b))
      this.#columnKeys.set(column, heading ? nextColumn(timeless(heading)) : `@${column}`);
    let above = { key: '', index: -1 };
    for (const row of rows) {
      const words = row.cells.find(isWords)?.text;
      // A row without words is known by its distance from the last that has some.
      const key = words ? nextRow(timeless(words)) : `${above.key}+${row.index - above.index}`;
      if (words) above = { key, index: row.index };
      const figures = new Map<number, Figure>();
      let label = '';
      for (const cell of row.cells) {
        const [value, { column }] = [numberIn(cell), cell];
        if (isWords(cell)) label = cell.text.trim();
        if (value === undefined) continue;
        figures.set(column, {
          table,
          row: row.index,
          column,
          sheet: this,
          segment: row.id,
          label,
          heading: headings.get(column) ?? '',
          rowKey: key,
          columnKey: this.columnKey(column),
          cell,
          value,
          number: Number(value),
        });
      }
      this.#rows.set(row.index, { row, key, figures });
      for (const figure of figures.values()) this.figures.push(figure);
    }
  }

  row(index: number): SheetRow | undefined {
    return this.#rows.get(index)?.row;
  }

  at(row: number, column: number): Figure | undefined {
    return this.#rows.get(row)?.figures.get(column);
  }

  rowKey(index: number): string {
    return this.#rows.get(index)?.key ?? `@${index}`;
  }

  columnKey(column: number): string {
    return this.#columnKeys.get(column) ?? `@${column}`;
  }
}

function headingsOf(rows: readonly SheetRow[]): Map<number, string> {
  const [words, headings] = [new Map<number, string>(), new Map<number, string>()];
  for (const { cells } of rows)
    for (const cell of cells) {
      if (headings.has(cell.column)) continue;
      if (numberIn(cell) !== undefined) headings.set(cell.column, words.get(cell.column) ?? '');
      else if (isWords(cell)) words.set(cell.column, cell.text.trim());
    }
  return headings;
}

/** A document's tables. Each is read when it is first asked for, since a workbook's ledgers are long. */
export class Book {
  readonly #world: World;
  readonly #rows = new Map<number, SheetRow[]>();
  readonly #sheets = new Map<number, Sheet>();
  #ids?: Map<number, string[]>;
  #workbook?: Workbook;

  /** With `ends` it reads only the first and last rows of a long table, which are enough for `reports` and `latestRows`. */
  constructor(
    readonly file: WorldFile,
    world: World,
    private readonly extent: 'whole' | 'ends' = 'whole',
  ) {
    this.#world = world;
  }

  /** It reads every table. */
  get segments(): readonly Segment[] {
    return this.extent === 'whole'
      ? this.#world.segmentsOf(this.file.id)
      : this.file.tables.flatMap((_, table) => this.#segmentsOf(table));
  }

  get workbook(): Workbook {
    this.#workbook ??= new Workbook(
      this.file.tables.map(({ name }) => name),
      (table) => this.rowsOf(table),
    );
    return this.#workbook;
  }

  rowsOf(table: number): readonly SheetRow[] {
    return obtained(this.#rows, table, () => {
      const segments = this.file.tables.length === 1 ? this.segments : this.#segmentsOf(table);
      return segments.flatMap(({ id, row }) => (row?.table === table ? { id, ...row } : []));
    });
  }

  #segmentsOf(table: number): Segment[] {
    const ids = this.#idsOf(table);
    const unread = this.extent === 'ends' ? ids.length - 2 * MOST_ROWS : 0;
    return ids.toSpliced(MOST_ROWS, unread).flatMap((id) => this.#world.segment(id) ?? []);
  }

  #idsOf(table: number): readonly string[] {
    this.#ids ??= this.#world.rowIdsOf(this.file.id);
    return this.#ids.get(table) ?? [];
  }

  #isShort(table: number): boolean {
    if (this.file.tables.length > 1 && this.#idsOf(table).length > MOST_ROWS) return false;
    const rows = this.rowsOf(table);
    return rows.length <= MOST_ROWS && sum(rows.map(({ cells }) => cells.length)) <= MOST_CELLS;
  }

  sheet(table: number): Sheet {
    const name = this.file.tables[table]?.name ?? '';
    return obtained(this.#sheets, table, () => new Sheet(this, table, name, this.rowsOf(table)));
  }

  /** The sheets that are short enough to be reports, and not ledgers. */
  reports(): Sheet[] {
    return this.file.tables
      .flatMap((_, table) => (this.#isShort(table) ? this.sheet(table) : []))
      .filter(({ figures }) => figures.length > 0);
  }

  /** The latest stretch of a file that is one long list without formulas, under its header. */
  latestRows(): Sheet[] {
    const [table, other] = this.file.tables;
    if (!table || other || this.#isShort(0)) return [];
    const rows = this.rowsOf(0);
    if (rows.some(({ cells }) => cells.some(({ formula }) => formula))) return [];
    const days = this.segments.flatMap(({ row, knownAt }) => (row?.data && knownAt) || []);
    const data = rows.filter((row) => row.data);
    const stretch = new Set(
      (days[0] ?? '') > (days.at(-1) ?? '') ? data.slice(0, STRETCH) : data.slice(-STRETCH),
    );
    return [
      new Sheet(
        this,
        0,
        table.name,
        rows.filter((row) => !row.data || stretch.has(row)),
      ),
    ];
  }
}

const MOST_ROWS = 400;
const MOST_CELLS = 8000;
const STRETCH = 120;

/** A figure's formula, if it gives the saved value. */
export function formulaOf(figure: Figure): Tree | undefined {
  if (figure.cell.formula === undefined) return undefined;
  const { workbook } = figure.sheet.book;
  const cell = workbook.cell(figure);
  return cell && workbook.liveFormula(cell);
}
