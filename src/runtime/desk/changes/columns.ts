import { groupBy, largest } from '../../../model/collections.js';
import type { WorldCell, WorldRow } from '../../../model/world.js';
import { foldText } from '../../../text/folding.js';
import type { SavedRow } from '../read/saved.js';

/** A header is looked for among so many rows. */
const FIRST_ROWS = 30;
/** What pandas calls a column without a name. */
const UNNAMED = /^Unnamed: \d+(?:\.\d+)?$/;
/** What a data frame's index holds in the header's row, which is a row of data to it if a title stands above. */
const INDEX = /^(?:index|level_0|\d*)$/;

const namesOf = (row: SavedRow): WorldCell[] => row.cells.filter(({ text, formula }) => text && !formula);

/** The widest of a table's first rows that hold no data, or else its first row. */
export function headerOf<Row extends WorldRow>(rows: readonly Row[]): Row | undefined {
  const candidates = rows.slice(0, FIRST_ROWS).filter(({ data }) => !data);
  const widest = largest(candidates.map((row) => namesOf(row).length));
  return candidates.find((row) => namesOf(row).length === widest) ?? rows[0];
}

/**
 * The saved rows with each column where the desk has the column of that name, and the position of their header.
 * A data frame's index is dropped.
 */
export function inDeskColumns(
  header: SavedRow | undefined,
  saved: readonly SavedRow[],
): { rows: SavedRow[]; header: number } {
  const rows = saved
    .map((row, at) => (at === 0 ? withoutFrameNames(row, header) : row))
    .filter(({ cells }) => cells.length > 0);
  const wanted = header ? namesOf(header) : [];
  const pairings = rows.slice(0, FIRST_ROWS).map((row) => {
    const named = groupBy(namesOf(row), ({ text }) => foldText(text));
    return new Map(
      wanted.flatMap(({ text, column }) => {
        const found = named.get(foldText(text))?.shift();
        return found ? [[found.column, column] as const] : [];
      }),
    );
  });
  const most = largest(pairings.map(({ size }) => size));
  // A sheet can have the same headings twice, in other columns. Those that have not moved are the header.
  const unmoved = pairings.findIndex(
    (pairs) => pairs.size === most && [...pairs].every(([from, to]) => from === to),
  );
  const at = unmoved >= 0 ? unmoved : pairings.findIndex(({ size }) => size === most);
  const places = pairings[at];
  if (!places || most < Math.max(1, wanted.length / 2)) return { rows, header: -1 };
  if (unmoved >= 0) return { rows, header: at };

  const shifts = new Set([...places].map(([from, to]) => from - to));
  const [shift = 0] = shifts.size === 1 ? shifts : [];
  const taken = new Set(places.values());
  const beyond = largest(taken) + 1;
  const placeOf = (column: number): number | undefined => {
    if (places.has(column)) return places.get(column);
    if (column >= shift && !taken.has(column - shift)) return column - shift;
    const name = rows[at]?.cells.find((cell) => cell.column === column)?.text ?? '';
    return INDEX.test(name) ? undefined : beyond + column;
  };
  const columns = new Set(rows.flatMap(({ cells }) => cells.map(({ column }) => column)));
  const moves = new Map([...columns].map((column) => [column, placeOf(column)]));
  const moved = rows.map(({ index, cells }) => ({
    index,
    cells: cells.flatMap((cell) => {
      const column = moves.get(cell.column);
      return column === undefined ? [] : { ...cell, column };
    }),
  }));
  return { rows: moved, header: at };
}

/** pandas names an empty heading `Unnamed: 3`, and the second `Amount` of a row `Amount.1`. */
function withoutFrameNames(row: SavedRow, header: SavedRow | undefined): SavedRow {
  const own = new Set(header?.cells.map(({ text }) => text));
  const seen = new Set<string>();
  const cells = row.cells.flatMap((cell) => {
    if (cell.formula || own.has(cell.text)) {
      if (!cell.formula) seen.add(cell.text);
      return cell;
    }
    if (UNNAMED.test(cell.text)) return [];
    const stem = cell.type ? undefined : /^(.+)\.\d{1,3}$/.exec(cell.text)?.[1];
    seen.add(cell.text);
    return stem && seen.has(stem) ? { ...cell, text: stem } : cell;
  });
  return { ...row, cells };
}
