import { z } from 'zod';
import { columnLetters } from '../../model/world.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { pageArgument, textArgument } from './arguments.js';
import { clipped, paged } from './paging.js';
import { tableArguments, visibleTable } from './tables.js';

export const readRange = defineTool({
  name: 'read_range',
  description: "Reads a table's cells by address, with their formulas. Empty cells are left out.",
  input: z.strictObject({
    ...tableArguments,
    range: textArgument('A cell or a range, such as B2 or A1:F20.'),
    page: pageArgument,
  }),
  run({ range, page, ...names }, desk) {
    const [from = '', to = from, ...rest] = range.split(':');
    const [first, last] = [address(from), address(to)];
    if (!first || !last || rest.length > 0) throw new ToolError('Write the range as B2 or A1:F20.');
    const cells = visibleTable(names, desk)
      .rows.filter(({ index }) => index >= first.row && index <= last.row)
      .flatMap(({ index, cells: held }) =>
        held
          .filter(({ column }) => column >= first.column && column <= last.column)
          .map(({ column, text, formula }) => ({
            cell: `${columnLetters(column)}${index + 1}`,
            text: clipped(text, 1000),
            ...(formula ? { formula: `=${clipped(formula, 1000)}` } : {}),
          })),
      );
    const { entries, ...position } = paged(cells, page, 400);
    return { ...position, cells: entries };
  },
});

function address(text: string): { column: number; row: number } | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(text.trim().toUpperCase()) ?? [];
  if (!letters) return undefined;
  const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
  return { column: column - 1, row: Number(digits) - 1 };
}
