import { placeKey, placeName } from '../../../model/areas.js';
import { isIsoDate } from '../../../model/dates.js';
import type { Call } from '../../../model/task.js';
import { columnLetters, type WorldCell, type WorldColumn } from '../../../model/world.js';
import { parseDate } from '../../../text/dates.js';
import { foldText } from '../../../text/folding.js';
import type { DeskFile, DeskRow } from '../layout.js';
import { readCsv } from '../read/csv.js';
import { tooLarge } from '../read/folder.js';
import { type Allowance, MOST_ADDED, type SavedRow, type SavedSheet } from '../read/saved.js';
import { readXlsx } from '../read/xlsx.js';
import { isZip } from '../read/zip.js';
import { type Sheet, sheetsOf } from '../write/xlsx.js';
import { inCalls } from './calls.js';
import { CellComparer, sameFormula } from './cells.js';
import { headerOf, inDeskColumns } from './columns.js';
import { formulaChange } from './formulas.js';
import { UNSUPPORTED, withResults } from './results.js';
import { cellsByColumn, isVerbatim, pairByAddress, pairRows } from './rows.js';

const LONGEST_CELL = 32_767;
/** The texts of so many of a table's first rows are sought in a delimited file, to find its separator. */
export const KNOWN_ROWS = 50;

/** What became of one sheet. */
interface SheetChanges {
  sheet: Sheet<DeskRow>;
  comparer: CellComparer;
  pairs: Map<DeskRow, SavedRow>;
  removed: DeskRow[];
  added: SavedRow[];
}

export interface TableChanges {
  calls: Call[];
  /** The file has a sheet with something on it that the desk's did not have. */
  hasNewSheet: boolean;
  /** A date that was written can be read with its day or its month first. */
  hasAmbiguousDate: boolean;
  /** The first changed cell whose formula could not be worked out. */
  unsupported?: string;
}

/** The calls that turn a table on the desk into the file that was saved. `isNew` is for a table that no one kept before. */
export function tableChanges(
  { document, form, deliverable }: DeskFile,
  rows: readonly DeskRow[],
  handedIn: Buffer | SavedSheet[],
  { allowance, isNew }: { allowance: Allowance; isNew: boolean },
): TableChanges {
  const sheets = sheetsOf(document.tables, rows);
  const known = new Set(
    rows.slice(0, KNOWN_ROWS).flatMap(({ cells }) => cells.map(({ text }) => foldText(text))),
  );
  const read = Array.isArray(handedIn)
    ? handedIn
    : form === 'xlsx' || isZip(handedIn)
      ? readXlsx(handedIn, allowance)
      : [readCsv(handedIn, known, allowance)];
  const positions = savedPositions(sheets, read);
  let onDesk: Map<number, WorldCell> | undefined;
  const saved = withResults(read, (place) => {
    onDesk ??= formulaCells(sheets, positions);
    return onDesk.get(placeKey(place));
  });
  const byFormulas = deliverable?.byFormulas;
  const changes = sheets.map((sheet, at) =>
    sheetChanges(
      sheet,
      document.tables[sheet.table]?.columns ?? [],
      saved[positions[at] ?? -1]?.rows ?? [],
      isNew,
      byFormulas,
    ),
  );

  // Formulas follow rows that move. Where none has moved, one that reads other rows was changed on purpose.
  const hasMoved = changes.some(
    ({ pairs, added, removed }) =>
      added.length + removed.length > 0 || [...pairs].some(([was, is]) => was.index !== is.index),
  );
  const names = { desk: document.tables.map(({ name }) => name), sheets };
  const result: TableChanges = {
    calls: [],
    hasNewSheet: read.some((sheet, at) => !positions.includes(at) && sheet.rows.length > 0),
    hasAmbiguousDate: false,
  };
  for (const { sheet, comparer, pairs, removed, added } of changes) {
    const columns = new Map(
      document.tables[sheet.table]?.columns.map((described) => [described.column, described]),
    );
    const nameOf = (column: number): string => columns.get(column)?.name ?? columnLetters(column);
    const written = (cell: WorldCell | undefined, row: number): string => {
      if (!cell) return '';
      if (cell.text === UNSUPPORTED && cell.formula)
        result.unsupported ??= `${sheet.name}!${placeName({ row, column: cell.column })}, =${cell.formula}`;
      const type = columns.get(cell.column)?.type ?? 'text';
      const value = type === 'text' ? undefined : comparer.saved.plainValue(cell);
      result.hasAmbiguousDate ||= type === 'date' && !value && parseDate(cell.text) !== undefined;
      const isOfType =
        value !== undefined && (type === 'date' ? isIsoDate(value) : !Number.isNaN(Number(value)));
      // A formula has been worked out by now, so whatever still begins like one is text.
      return isOfType ? value : cell.text.replace(/^\s*=/, "'=").slice(0, LONGEST_CELL);
    };
    const altered = [...pairs].filter(([was, is]) => !isVerbatim(was, is));
    const cells = altered.flatMap(([was, is]) => {
      const [before, after] = [cellsByColumn(was), cellsByColumn(is)];
      return [...new Set([...before.keys(), ...after.keys()])].flatMap((column) => {
        const [a, b] = [before.get(column), after.get(column)];
        const formula =
          byFormulas && formulaChange(a, b, { table: sheet.table, row: was.index, column }, names);
        if (formula) return { row: was.id, column: nameOf(column), value: formula };
        const isRewritten = !hasMoved && a?.formula && b?.formula && !sameFormula(a.formula, b.formula);
        if (isRewritten ? comparer.sameValue(a, b) : comparer.same(a, b)) return [];
        return { row: was.id, column: nameOf(column), value: written(b, is.index) };
      });
    });
    const newRows = added
      .map(({ index, cells }) =>
        cells.filter(({ text }) => text).map((cell) => [nameOf(cell.column), written(cell, index)]),
      )
      .filter((values) => values.length > 0);
    const [file, table] = [document.id, sheet.given];
    result.calls.push(
      ...inCalls('set_cells', { file, table }, 'cells', cells),
      ...inCalls('add_rows', { file, table }, 'rows', newRows.map(Object.fromEntries)),
      ...inCalls(
        'remove_rows',
        { file },
        'rows',
        removed.map(({ id }) => id),
      ),
    );
  }
  return result;
}

/** The desk's cells that have a formula, by their place in the saved file. */
function formulaCells(sheets: readonly Sheet[], positions: readonly number[]): Map<number, WorldCell> {
  const found = new Map<number, WorldCell>();
  for (const [at, { rows }] of sheets.entries())
    for (const { index, cells } of rows)
      for (const cell of cells)
        if (cell.formula)
          found.set(placeKey({ table: positions[at] ?? -1, row: index, column: cell.column }), cell);
  return found;
}

/** For each sheet of the desk, its position in the saved file. A data frame is saved as `Sheet1`, whatever it was read from. */
function savedPositions(sheets: readonly Sheet[], saved: readonly SavedSheet[]): number[] {
  const names = saved.map(({ name = '' }) => foldText(name));
  const named = sheets.map(({ name }) => {
    const exact = saved.findIndex((other) => other.name === name);
    return exact >= 0 ? exact : names.indexOf(foldText(name));
  });
  const others = [...saved.keys()].filter((at) => !named.includes(at) && saved[at]?.rows.length);
  return named.map((at) => (at >= 0 ? at : (others.shift() ?? -1)));
}

function sheetChanges(
  sheet: Sheet<DeskRow>,
  columns: readonly WorldColumn[],
  saved: readonly SavedRow[],
  isNew: boolean,
  byAddress = false,
): SheetChanges {
  if (saved.length > sheet.rows.length + MOST_ADDED) throw tooLarge();
  const header = headerOf(sheet.rows);
  const placed = byAddress ? { rows: [...saved], header: -1 } : inDeskColumns(header, saved);
  let [was, is] = [sheet.rows, placed.rows];
  if (isNew && header) {
    // Of a new table only the named columns under its header count, so a title or a column of notes costs nothing.
    const names = new Map(header.cells.map(({ column, text }) => [column, foldText(text)]));
    was = was.filter((row) => row !== header);
    is = is
      .slice(placed.header + 1)
      .map(({ index, cells }) => ({ index, cells: cells.filter(({ column }) => names.has(column)) }))
      .filter(({ cells }) => cells.some(({ column, text }) => foldText(text) !== names.get(column)));
  }
  const comparer = new CellComparer(
    was,
    is,
    new Set(columns.flatMap(({ column, type }) => (type === 'date' ? column : []))),
  );
  // Work on a long book leaves its earlier years as they were, and those need no pairing.
  const firstChange = was.findIndex(
    (row, at) => is[at]?.index !== row.index || !isVerbatim(row, is[at] ?? row),
  );
  const settled = firstChange < 0 ? was.length : firstChange;
  [was, is] = [was.slice(settled), is.slice(settled)];
  const pairs = byAddress ? pairByAddress(was, is) : pairRows(was, is, comparer);
  const paired = new Set(pairs.values());
  const isBlank = ({ cells }: DeskRow): boolean => cells.every((cell) => comparer.same(cell, undefined));
  return {
    sheet,
    comparer,
    pairs,
    removed: was.filter((row) => !pairs.has(row) && !isBlank(row)),
    added: is.filter((row) => !paired.has(row)),
  };
}
