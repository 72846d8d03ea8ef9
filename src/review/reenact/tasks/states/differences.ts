import {
  areaOf,
  parseFormula,
  printFormula,
  type Tree,
  unlessRefused,
} from '../../../../../verifiers/formulas/syntax.js';
import { type Place, placeName, SHEET_ROWS } from '../../../../model/areas.js';
import { groupBy } from '../../../../model/collections.js';
import type { WorldCell, WorldRow } from '../../../../model/world.js';
import { foldText } from '../../../../text/folding.js';
import { RowMap, typedText } from './rows.js';

export interface Sheets {
  names: string[];
  rows: WorldRow[];
}

/** All addresses are those of the earlier state, which is what the agent gets. */
export interface Differences {
  cells: (Place & { value: string })[];
  rows: { table: number; cells: WorldCell[] }[];
  formulas: (Place & { formula: string })[];
  /** Changes that no tool can make, in words. */
  ungraded: string[];
}

/** What was done to a workbook between two states. A formula's result that moved by itself is no change. */
export function differences(before: Sheets, after: Sheets): Differences {
  const found: Differences = { cells: [], rows: [], formulas: [], ungraded: [] };
  const [early, late] = [before, after].map(({ rows }) => groupBy(rows, ({ table }) => table));
  const sheets = after.names.map((name, position) => {
    const isRenamed = !after.names.includes(before.names[position] ?? name);
    const table = before.names.includes(name) ? before.names.indexOf(name) : isRenamed ? position : -1;
    const [from, to] = [early?.get(table) ?? [], late?.get(position) ?? []];
    return { name, position, table, from, to, map: new RowMap(from, to) };
  });
  const hasLostRows = sheets.some(({ map }) => map.removed.length > 0);
  const inEarlierTerms = (formula: string, at: Place, place: Place): string | undefined => {
    const tree = unlessRefused(() => parseFormula(formula, at, after.names));
    const moved = tree && translated(tree, at, place, sheets);
    return moved && printFormula(moved, place, before.names);
  };

  for (const { name, position, table, from, to, map } of sheets) {
    if (table < 0) {
      found.ungraded.push(`the new sheet ${name}`);
      continue;
    }
    if (haveColumnsMoved(from, to)) {
      found.ungraded.push(`the changes to ${name}, whose columns have moved`);
      continue;
    }
    const earlier = new Map(from.map((row) => [row.index, row]));
    placeTotals(to, map, earlier);
    for (const row of map.removed) found.ungraded.push(`the removal of row ${row.index + 1} of ${name}`);
    if (map.reordered) found.ungraded.push(`the new order of the rows of ${name}`);

    for (const { index, cells } of to) {
      const row = map.earlier(index);
      if (row === undefined) {
        const typed = cells.filter(({ formula }) => !formula);
        if (typed.length > 0) found.rows.push({ table, cells: typed });
        else found.ungraded.push(`the new row ${index + 1} of ${name}, which has only formulas`);
        continue;
      }
      const old = new Map(earlier.get(row)?.cells.map((cell) => [cell.column, cell]));
      for (const cell of cells) {
        const [was, place] = [old.get(cell.column), { table, row, column: cell.column }];
        old.delete(cell.column);
        if (!cell.formula) {
          const value = typedText(cell);
          // Checks ignore case, spacing and Unicode form, so a difference in those alone is no change.
          if (!was || was.formula || foldText(typedText(was)) !== foldText(value))
            found.cells.push({ ...place, value });
        } else if (cell.formula !== was?.formula || index !== row) {
          const formula = inEarlierTerms(cell.formula, { ...place, table: position, row: index }, place);
          const tree = unlessRefused(() => parseFormula(was?.formula ?? '', place, before.names));
          if (formula ? tree && printFormula(tree, place, before.names) === formula : was?.formula && !tree)
            continue;
          // Excel shortens a range by itself when a row goes.
          if (hasLostRows && shapeOf(cell) === shapeOf(was)) continue;
          if (formula && !map.reordered) found.formulas.push({ ...place, formula });
          else found.ungraded.push(`the formula in ${name}!${placeName(place)}`);
        }
      }
      for (const column of old.keys())
        found.ungraded.push(`the emptying of ${name}!${placeName({ row, column })}`);
    }
  }
  for (const [table, name] of before.names.entries())
    if (!sheets.some((sheet) => sheet.table === table))
      found.ungraded.push(`the removal of the sheet ${name}`);
  return found;
}

/** Equal for copies of a formula in other rows. */
const shapeOf = (cell?: WorldCell): string | undefined => cell?.formula?.replace(/(?<=[A-Z]\$?)\d+/g, '');

/** A new total is not a row of the list. It was typed into an empty row, if there was one in its place. */
function placeTotals(after: readonly WorldRow[], map: RowMap, earlier: ReadonlyMap<number, WorldRow>): void {
  let last = -1;
  for (const [at, row] of after.entries()) {
    const neighbours = [after[at - 1], after[at + 1]].flatMap((other) => other?.cells ?? []);
    const isOwn = (cell: WorldCell): boolean =>
      cell.formula !== undefined &&
      !neighbours.some((other) => other.column === cell.column && shapeOf(other) === shapeOf(cell));
    const place = last + row.index - (after[at - 1]?.index ?? -1);
    if (map.isAdded(row.index) && row.cells.some(isOwn) && !earlier.has(place)) map.place(row.index, place);
    last = map.earlier(row.index) ?? last;
  }
}

/** No tool adds or moves a column, and cell by cell it would look as if everything had been typed again. */
function haveColumnsMoved(before: readonly WorldRow[], after: readonly WorldRow[]): boolean {
  const isHeading = ({ cells }: WorldRow): boolean =>
    cells.length > 1 && cells.every(({ type, formula }) => !type && !formula);
  const [early = [], late = []] = [before, after].map((rows) => rows.find(isHeading)?.cells);
  const columnsOf = groupBy(late, ({ text }) => text);
  return early.some(({ text, column }) => columnsOf.get(text)?.every((cell) => cell.column !== column));
}

/** The formula at `at` in the later state, as it would read at `place` in the earlier one. */
function translated(
  tree: Tree,
  at: Place,
  place: Place,
  sheets: readonly { table: number; map: RowMap }[],
): Tree | undefined {
  if (tree.kind === 'literal') return tree;
  if (tree.kind !== 'reference') {
    const parts = tree.parts.flatMap((part) => translated(part, at, place, sheets) ?? []);
    return parts.length === tree.parts.length ? { ...tree, parts } : undefined;
  }
  const area = areaOf(tree, at);
  const sheet = sheets[area.table];
  if (!sheet || sheet.table < 0 || (area.top === area.bottom && sheet.map.isAdded(area.top)))
    return undefined;
  const edge = (end: 'top' | 'bottom'): typeof tree.top => {
    const { fixed } = tree[end];
    // The ends of a whole column stay where they are.
    const row = area[end] === SHEET_ROWS - 1 ? area[end] : sheet.map.edge(area[end], end);
    return { fixed, at: fixed ? row : row - place.row };
  };
  const table = tree.table === undefined ? undefined : sheet.table;
  return { ...tree, table, top: edge('top'), bottom: edge('bottom') };
}
