import type { Content, Table } from '../../model/content.js';
import type { Block, BlockRow } from './block.js';
import { readValues } from './column-values.js';
import { describeColumns } from './columns.js';
import { currencyOf, inferCurrencyColumn } from './currency.js';
import { cellsOf, toGrid } from './grid.js';
import { findSections, type Section } from './headers.js';
import { inferMeanings } from './inference.js';
import { dateByMonths, monthColumn } from './month-dates.js';
import { setQuantitiesAside } from './quantities.js';
import { assignRowRoles } from './row-roles.js';
import { completeShortDates } from './short-dates.js';
import { splitSideBySide } from './side-by-side.js';
import { type StatedFacts, stateColumns } from './stated.js';
import { type Direction, directionOf, titlesOf } from './titles.js';

/** In a delimited file, a separator inside an unquoted value pushes the row's cells past the header's end. */
function markShiftedRows(content: Content, table: Table, { headers }: Section, data: BlockRow[]): void {
  const header = headers.at(-1);
  const last = header && cellsOf(header).at(-1);
  if (table.name || table.layout || !header || !last || headers.length > 1) return;
  if (/[^\s"]/.test(content.text.slice(last.end, header.end))) return;
  const longer = data.filter((row) => cellsOf(row).some(({ column }) => column > last.column));
  // Where every row is longer and holds words there, the header only lacks a heading.
  const unheaded =
    longer.length === data.length &&
    longer.every((row) => row.cells.get(last.column + 1)?.shape !== 'number');
  if (!unheaded) for (const row of longer) row.shifted = true;
}

function toBlock(
  content: Content,
  table: Table,
  position: number,
  section: Section,
  stated: StatedFacts,
  byMonths = true,
): Block {
  const rows = assignRowRoles(section, table.layout);
  const data = rows.filter(({ role }) => role === 'data');
  markShiftedRows(content, table, section, data);
  const titles = titlesOf(content, position, section.titles);
  const columns = describeColumns(section.headers, data, table.labels);
  stateColumns(columns, stated);
  const currency = stated.currency ?? currencyOf(columns, titles.join('\n'));
  const block: Block = {
    table: position,
    layout: table.layout,
    fromProgram: table.layout === 'records' && /^\s*[[{<]/.test(content.text.slice(0, 200)),
    titles,
    rows,
    data,
    columns,
    currency,
    stated,
  };
  inferCurrencyColumn(block);
  completeShortDates(block);
  readValues(block);
  setQuantitiesAside(block);
  const months = byMonths ? monthColumn(block) : undefined;
  if (months) dateByMonths(months);
  inferMeanings(block);
  // Reports and budgets go by months too, so such rows are a book's only where a balance runs through them.
  const isBook = block.proof === 'balances' || (stated.kind ?? 'table') !== 'table';
  return months && !isBook ? toBlock(content, table, position, section, stated, false) : block;
}

const headingIn = (row: BlockRow): string | undefined =>
  row.role === 'note' && row.cells.size === 1 ? cellsOf(row)[0]?.text : undefined;

/** A section's title holds until the next that names a direction, as "Rent" stands under "Expenses". */
function markDirections(blocks: Block[]): void {
  const besideOut = blocks.some(({ titles, rows }) =>
    [...titles, ...rows.flatMap((row) => headingIn(row) ?? [])].some(
      (title) => directionOf(title, false) === 'out',
    ),
  );
  for (const { titles, rows } of blocks) {
    let direction: Direction | undefined = titles.map((title) => directionOf(title, besideOut)).find(Boolean);
    for (const row of rows) {
      direction = directionOf(headingIn(row) ?? '', besideOut) ?? direction;
      row.direction = direction;
    }
  }
  // An undated summary of income does not make the list of payments beside it one side of a cash book.
  const listsReceipts = ({ columns, data }: Block): boolean =>
    columns.some(({ type }) => type === 'date') && data.some(({ direction }) => direction === 'in');
  const twoWay = besideOut && blocks.some(listsReceipts);
  for (const block of twoWay ? blocks : []) block.twoWay = true;
}

/** Every table of a document, with its rows' roles, its columns' meanings and its typed values. */
export function readBlocks(content: Content, stated: StatedFacts = {}): Block[] {
  const blocks = (content.tables ?? []).flatMap((table, position) =>
    findSections(toGrid(content, table), table.headed)
      .flatMap(splitSideBySide)
      .map((section) => toBlock(content, table, position, section, stated)),
  );
  markDirections(blocks);
  return blocks;
}
