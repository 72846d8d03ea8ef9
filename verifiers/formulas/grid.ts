import type { Place } from '../../src/model/areas.js';
import { daysBetween, isIsoDate } from '../../src/model/dates.js';
import type { WorldCell, WorldRow } from '../../src/model/world.js';
import type { CopiedFormula } from './copies.js';
import { Fault, type Outcome } from './values.js';

export interface SheetCell extends Place {
  readonly source: WorldCell;
  readonly saved: Outcome;
  /** What `Workbook` has learnt of its formula. `isLive` is set only if it follows from the cell's own row. */
  copied: CopiedFormula | undefined;
  isLive: boolean | undefined;
}

/** The cells of one row, by column. */
interface Line {
  table: number;
  index: number;
  /** The workbook's sheet names, which decide what its formulas mean. */
  names: string;
  cells: (SheetCell | undefined)[];
}

/** The views of one workbook differ in few rows, so they share the lines of the others. */
const lines = new WeakMap<readonly WorldCell[], Line>();

const hasFormula = ({ formula }: WorldCell): boolean => formula !== undefined;

/** One sheet's cells by their places. A row is read when it is first needed. */
export class Grid {
  readonly #rows: WorldRow[] = [];
  readonly #lines: Line[] = [];
  #extent?: { row: number; column: number };

  constructor(
    private readonly listed: readonly WorldRow[],
    private readonly names: string,
  ) {
    for (const row of listed) {
      const same = this.#rows[row.index];
      this.#rows[row.index] = same ? { ...row, cells: [...same.cells, ...row.cells] } : row;
    }
  }

  /** A row counts even when a task has emptied it, since formulas may be written there. */
  get extent(): { row: number; column: number } {
    if (this.#extent) return this.#extent;
    let last = 0;
    for (const { cells } of this.listed) for (const { column } of cells) if (column > last) last = column;
    this.#extent = { row: Math.max(0, this.#rows.length - 1), column: last };
    return this.#extent;
  }

  row(index: number): WorldRow | undefined {
    return this.#rows[index];
  }

  cell(row: number, column: number): SheetCell | undefined {
    return (this.#lines[row] ?? this.#line(row))?.cells[column];
  }

  /** Row by row. Where two cells have one place, the later stands. */
  cells(onlyFormulas: boolean): SheetCell[] {
    const found: SheetCell[] = [];
    for (const { index, cells } of this.listed)
      for (const source of cells) {
        const cell = !onlyFormulas || hasFormula(source) ? this.cell(index, source.column) : undefined;
        if (cell?.source === source) found.push(cell);
      }
    return found;
  }

  #line(index: number): Line | undefined {
    const row = this.#rows[index];
    if (!row) return undefined;
    const [{ table, cells: sources }, { names }] = [row, this];
    let line = lines.get(sources);
    if (line?.index !== index || line.table !== table || line.names !== names) {
      const cells: Line['cells'] = new Array((sources.at(-1)?.column ?? -1) + 1);
      for (const source of sources)
        cells[source.column] = {
          table,
          row: index,
          column: source.column,
          source,
          saved: savedValue(source),
          copied: undefined,
          isLive: undefined,
        };
      line = { table, index, names, cells };
      lines.set(sources, line);
    }
    this.#lines[index] = line;
    return line;
  }
}

function savedValue({ type, text }: WorldCell): Outcome {
  if (type === 'number' && Number.isFinite(Number(text))) return Number(text);
  if (type === 'date' && isIsoDate(text)) return daysBetween('1899-12-30', text);
  if (type === 'boolean') return text === 'TRUE';
  return type === 'error' ? new Fault(text) : text;
}
