import { type Content, type Table, textAt } from '../../model/content.js';
import { NO_CURRENCY } from '../../model/money.js';
import { findCurrencies, settleCurrency } from '../values/currencies.js';
import type { Block, BlockRow, Column } from './block.js';
import { readValues } from './column-values.js';
import { describeColumns } from './columns.js';
import { cellsOf, toGrid } from './grid.js';
import { findSections, type Section } from './headers.js';
import { inferMeanings } from './inference.js';
import { assignRowRoles } from './row-roles.js';
import { type StatedFacts, stateColumns } from './stated.js';
import { MONEY_MEANINGS } from './vocabulary.js';

/** In a delimited file, a separator inside an unquoted value pushes the row's cells past the header's end. */
function markShiftedRows(content: Content, table: Table, { headers }: Section, data: BlockRow[]): void {
  const header = headers.at(-1);
  const last = header && [...header.cells].at(-1);
  if (table.name || !header || !last || headers.length > 1) return;
  if (/[^\s"]/.test(content.text.slice(last[1].end, header.end))) return;
  const longer = data.filter((row) => [...row.cells.keys()].some((column) => column > last[0]));
  // Where every row is longer and holds words there, the header only lacks a heading.
  const unheaded =
    longer.length === data.length && longer.every((row) => row.cells.get(last[0] + 1)?.shape !== 'number');
  if (!unheaded) for (const row of longer) row.shifted = true;
}

function currencyOf(columns: Column[], title: string): string {
  const money = columns.filter(({ meaning, type }) =>
    meaning ? MONEY_MEANINGS.includes(meaning) : type === 'number',
  );
  const mentions = (text: string): string[] => findCurrencies(text).map(({ written }) => written);
  return (
    settleCurrency(money.flatMap(({ label }) => mentions(label))) ??
    settleCurrency([
      ...money.flatMap(({ cells }) => cells.map(({ amount }) => amount?.currency)),
      ...mentions(title),
    ]) ??
    NO_CURRENCY
  );
}

/** Every table of a document, with its rows' roles, its columns' meanings and its typed values. */
export function readBlocks(content: Content, stated: StatedFacts = {}): Block[] {
  return (content.tables ?? []).flatMap((table, position) =>
    findSections(toGrid(content, table)).map((section) => {
      const rows = assignRowRoles(section);
      const data = rows.filter(({ role }) => role === 'data');
      markShiftedRows(content, table, section, data);
      const titleLines = section.titles.map((row) =>
        cellsOf(row)
          .map(({ text }) => text)
          .join('  '),
      );
      const title = [table.name ? textAt(content, table.name) : '', ...titleLines].join('\n');
      const columns = describeColumns(section.headers, data);
      stateColumns(columns, stated.columns);
      const currency = stated.currency ?? currencyOf(columns, title);
      const block = { table: position, title, rows, data, columns, currency, stated };
      readValues(block);
      inferMeanings(block);
      return block;
    }),
  );
}
