import { z } from 'zod';
import { FormulaError, LONGEST_FORMULA, parseFormula } from '../../../../verifiers/formulas/syntax.js';
import { FORMULAS, type FormulaFields, placementOf } from '../../../../verifiers/formulas/written.js';
import {
  type Area,
  areaAt,
  areaName,
  cornerOf,
  holds,
  meet,
  placeName,
  sizeOf,
} from '../../../model/areas.js';
import { type Desk, defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { itemArgument, textArgument } from '../../../runtime/tools/arguments.js';
import { cellArgument, formulaTarget, rangeArgument } from '../../../runtime/tools/cells.js';

export const MOST_FILLED_CELLS = 1000;

export const setFormula = defineTool({
  name: 'set_formula',
  description:
    "Writes a formula into one cell of an item's sheet. A cell takes one formula: to change it, first undo the " +
    'writes that put the old one there. recalculate shows the result.',
  input: z.strictObject({
    item: itemArgument,
    cell: textArgument('The address, such as D5.'),
    formula: textArgument(
      "As in Excel, with English names and commas: =ROUND(B5*'Price list'!$C$2,2).",
      LONGEST_FORMULA,
    ),
  }),
  run({ item, cell, formula }, desk) {
    const { file, table, own } = formulaTarget(item, desk);
    const place = cellArgument(cell, table);
    if (!formula.startsWith('=')) throw new ToolError('A formula begins with =.');
    try {
      parseFormula(
        formula,
        place,
        file.tables.map(({ name }) => name),
      );
    } catch (error) {
      throw error instanceof FormulaError
        ? new ToolError(`That formula cannot be used. ${error.message}`)
        : error;
    }
    const from = placeName(place);
    return write(
      item,
      own,
      areaAt(place),
      { document: file.id, table, cells: from, from, formula, filled: 0 },
      desk,
    );
  },
});

export const fill = defineTool({
  name: 'fill',
  description:
    'Copies a formula that you set into the other cells of a range. References move with it, except where $ fixes them.',
  input: z.strictObject({
    item: itemArgument,
    from: textArgument('The cell that holds your formula, such as D5.'),
    range: textArgument('The cells to fill, such as D5:D20. It may include that cell.'),
  }),
  run({ item, from, range }, desk) {
    const { file, table, own } = formulaTarget(item, desk);
    const source = placeName(cellArgument(from, table));
    const area = rangeArgument(range, table);
    if (sizeOf(area) > MOST_FILLED_CELLS)
      throw new ToolError(`Fill at most ${MOST_FILLED_CELLS} cells at once.`);
    const set = desk.log
      .entries()
      .findLast(
        ({ book, fields }) =>
          book === FORMULAS && fields.table === table && !fields.filled && fields.from === source,
      );
    if (!set) throw new ToolError(`You have set no formula in ${source}. Use set_formula first.`);
    const formula = String(set.fields.formula);
    return write(
      item,
      own,
      area,
      { document: file.id, table, cells: areaName(area), from: source, formula, filled: 1 },
      desk,
    );
  },
});

/** A write that reaches beyond the item's cells is a change to the workbook itself, and so outside the queue. */
function write(item: string, own: Area | undefined, area: Area, fields: FormulaFields, desk: Desk): object {
  const inside =
    own &&
    holds(own, cornerOf(area)) &&
    holds(own, { ...cornerOf(area), row: area.bottom, column: area.right });
  const earlier = desk.log.about(item).filter(({ entries }) =>
    entries.some((entry) => {
      const isSource = fields.filled && !entry.fields.filled && entry.fields.from === fields.from;
      if (entry.book !== FORMULAS || isSource) return false;
      const other = placementOf(entry);
      return fields.filled ? meet(other.area, area) : other.covers(cornerOf(area));
    }),
  );
  const made = desk.log.add([{ book: FORMULAS, item: inside ? item : fields.document, fields }]);
  if (!inside) return { ...made, note: "This changes cells that are not the item's." };
  const ids = earlier.slice(0, 20).map(({ id }) => id);
  return ids.length === 0
    ? made
    : { ...made, note: `It overlaps ${ids.join(', ')}. Undo what you no longer want.` };
}
