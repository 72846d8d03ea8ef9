import { cellsOf, type GridCell, type GridRow, share } from './grid.js';
import { candidatesFor, isListed } from './labels.js';

/** One table of a sheet: what stands above it, its header rows, and the rest. */
export interface Section {
  titles: GridRow[];
  headers: GridRow[];
  body: GridRow[];
}

const LOOK_AHEAD = 25;
const isText = (cell: GridCell): boolean => cell.shape === 'text';
const allText = (row: GridRow): boolean => row.cells.size > 0 && cellsOf(row).every(isText);

export function sameWords(a: GridRow, b: GridRow): boolean {
  return (
    a.cells.size === b.cells.size &&
    cellsOf(a).every(({ column, text }) => b.cells.get(column)?.text === text)
  );
}

function typicalWidth(rows: GridRow[]): number {
  const widths = rows.map((row) => row.cells.size).filter((width) => width > 1);
  return widths.sort((a, b) => a - b)[Math.floor(widths.length / 2)] ?? 0;
}

/** Its words alone show it to be a header. */
function isKnownHeader(row: GridRow): boolean {
  const labels = cellsOf(row)
    .filter(isText)
    .map(({ text }) => text);
  // Someone may have typed a rate or a year among the headings.
  const strays = row.cells.size - labels.length;
  if (
    labels.length < 2 ||
    strays > 1 ||
    (strays > 0 && (labels.length < 4 || cellsOf(row).some(({ date }) => date)))
  )
    return false;
  const known = new Set(labels.filter((label) => !label.endsWith(':') && isListed(label))).size;
  return known >= 4 || (strays === 0 && known >= 2 && known >= labels.length * 0.4);
}

function cellsBelow(rows: GridRow[], column: number): GridCell[] {
  return rows.flatMap((row) => row.cells.get(column) ?? []);
}

/** Words, years or dates that stand over columns of something else. */
function headsWhatFollows(row: GridRow, following: GridRow[]): boolean {
  return cellsOf(row).every((cell) => {
    const below = cellsBelow(following, cell.column);
    if (isText(cell)) return below.filter(({ text }) => text === cell.text).length < 2;
    if (cell.shape === 'date') return share(below, ({ shape }) => shape === 'date') < 0.5;
    const isYear = ({ text }: GridCell): boolean => /^(?:19|20)\d\d$/.test(text);
    return isYear(cell) && share(below, isYear) < 0.5;
  });
}

/** Where the table starts when its headings are unknown or missing. */
function findStart(rows: GridRow[]): { at: number; isHeader: boolean } {
  const width = Math.max(2, typicalWidth(rows.slice(0, 200)) * 0.6);
  const at = Math.max(
    0,
    rows.findIndex((row) => row.cells.size >= width),
  );
  const wide = rows.slice(at, at + 4);
  const header = wide.findIndex(
    (row, offset) =>
      row.cells.size >= width &&
      (offset === 0 || (allText(row) && row.cells.size > (wide[0]?.cells.size ?? 0))) &&
      headsWhatFollows(row, rows.slice(at + offset + 1, at + offset + LOOK_AHEAD)),
  );
  return { at: at + Math.max(header, 0), isHeader: header >= 0 && rows.length > 1 };
}

const namesDirection = (label: string): boolean =>
  isListed(label) && /^money_/.test(candidatesFor(label)[0]?.meaning ?? '');

function continuesAbove(upper: GridRow, header: GridRow): boolean {
  if (upper.index !== header.index - 1 || !allText(upper)) return false;
  const cells = cellsOf(upper);
  if (cells.some((cell) => cell.text.endsWith(':') || cell.text.length > 40)) return false;
  const merged = cells.some(
    ({ column, span }) => span > 1 && span < header.cells.size && (column > 0 || cells.length > 1),
  );
  const completes = cells.filter((cell) => {
    const lower = header.cells.get(cell.column);
    return lower ? isListed(`${cell.text} ${lower.text}`) : isListed(cell.text);
  });
  if (cells.length > 1 && cells.every(({ text }) => namesDirection(text))) return true;
  return merged || (completes.length > 0 && (cells.length > 1 || !upper.cells.has(0)));
}

function continuesBelow(header: GridRow, lower: GridRow, following: GridRow[]): boolean {
  if (lower.index !== header.index + 1 || !allText(lower)) return false;
  const overValues = cellsOf(lower).filter(
    ({ column }) => share(cellsBelow(following, column), (cell) => !isText(cell)) > 0.8,
  );
  if (lower.cells.size === 1) return overValues.length === 1 && !lower.cells.has(0);
  return overValues.length > 0 && overValues.length * 3 >= lower.cells.size;
}

function toSection(rows: GridRow[], at: number, isHeader: boolean): Section {
  const [upper, header, lower] = [rows[at - 1], rows[at], rows[at + 1]];
  if (!isHeader || !header) return { titles: rows.slice(0, at), headers: [], body: rows.slice(at) };
  const below =
    lower && !sameWords(header, lower) && continuesBelow(header, lower, rows.slice(at + 2, at + LOOK_AHEAD));
  const from = !below && upper && continuesAbove(upper, header) ? at - 1 : at;
  const to = below ? at + 2 : at + 1;
  return { titles: rows.slice(0, from), headers: rows.slice(from, to), body: rows.slice(to) };
}

function knownHeaders(rows: GridRow[]): number[] {
  const found: number[] = [];
  for (const [at, row] of rows.entries()) {
    // Deep in an unbroken run of rows of words, no table starts, and looking up every cell is slow.
    const above = rows[at - 1];
    const inRun =
      at > LOOK_AHEAD * 2 && above?.index === row.index - 1 && above.cells.size > 2 && allText(above);
    if (inRun || !isKnownHeader(row)) continue;
    const previous = rows[found.at(-1) ?? -1];
    if (previous && sameWords(previous, row)) continue;
    if (previous && found.at(-1) === at - 1) {
      if (row.cells.size > previous.cells.size) found[found.length - 1] = at;
    } else if (row.cells.size * 2 >= typicalWidth(rows.slice(at + 1, at + 6))) found.push(at);
  }
  return found;
}

/** Cuts a sheet at each new header. A header that only repeats, as after a page break, cuts nothing. */
export function findSections(rows: GridRow[], headed?: boolean): Section[] {
  if (headed !== undefined) {
    const count = Number(headed);
    return [{ titles: [], headers: rows.slice(0, count), body: rows.slice(count) }];
  }
  const headers = knownHeaders(rows);
  const unknown = findStart(rows);
  const first = headers[0];
  if (first === undefined) return [toSection(rows, unknown.at, unknown.isHeader)];
  const starts = headers.map((at, position) => {
    if (position === 0 && at - unknown.at < LOOK_AHEAD) return 0;
    let start = at;
    const floor = (headers[position - 1] ?? unknown.at) + 2;
    while (start > floor && at - start < 3 && (rows[start - 1]?.cells.size ?? 2) <= 1) start--;
    return start;
  });
  const sections = headers.map((at, position) => {
    const start = starts[position] ?? 0;
    return toSection(rows.slice(start, starts[position + 1]), at - start, true);
  });
  return starts[0]
    ? [toSection(rows.slice(0, starts[0]), unknown.at, unknown.isHeader), ...sections]
    : sections;
}

/** A column's heading. Under a two-row header it is both rows' words, or the one that is known. */
export function labelOf(headers: GridRow[], column: number): string {
  const [upper, lower] = headers;
  if (!upper || !lower) return upper?.cells.get(column)?.text ?? '';
  const covering = cellsOf(upper).find((cell) => cell.column <= column && column < cell.column + cell.span);
  const [above, below] = [covering?.text ?? '', lower.cells.get(column)?.text ?? ''];
  // "Receipts" stands over all columns up to "Payments", also where the file has no merged cells.
  const group = cellsOf(upper).findLast((cell) => cell.column <= column)?.text ?? '';
  const isPart = !isListed(below) || candidatesFor(below)[0]?.meaning === 'amount';
  if (namesDirection(group) && below && isPart) return `${group} ${below}`;
  const both = `${above} ${below}`.trim();
  if (isListed(both)) return both;
  if (isListed(below) && !candidatesFor(above).some(({ meaning }) => meaning === 'other')) return below;
  return both;
}
