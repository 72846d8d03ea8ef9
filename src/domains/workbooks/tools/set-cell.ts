import { z } from 'zod';
import { placeName } from '../../../model/areas.js';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { itemArgument, subjectOf, textArgument } from '../../../runtime/tools/arguments.js';
import { cellArgument, sheetNamed, taskWorkbook } from '../../../runtime/tools/cells.js';

export const CHANGES = 'changes';

const VALUE_FORM = 'Text, or a plain decimal with no currency sign or thousands separator. Write 5% as 0.05.';
const sheetArgument = textArgument('The name of the sheet.');

/** One spelling for each number. What looks like a number but is not written plainly is refused, not guessed at. */
export function typedValue(text: string): string {
  if (/^-?\d+(\.\d+)?$/.test(text)) return String(Number(text));
  if (/^[-+(\p{Sc}]*\d[\d\s,.']*[%)\p{Sc}]?$/u.test(text) || text.startsWith('='))
    throw new ToolError(`"${text}" cannot be typed in. ${VALUE_FORM}`);
  return text;
}

export const setCell = defineTool({
  name: 'set_cell',
  description:
    "Types a value into a cell of the workbook's next version, on account of an item. Changes take effect when " +
    'the work is handed in. To correct one, undo it first.',
  input: z.strictObject({
    item: itemArgument,
    sheet: sheetArgument,
    cell: textArgument('Its address in the present version, such as C7.'),
    value: textArgument(VALUE_FORM),
  }),
  run({ item, sheet, cell, value }, desk) {
    const table = sheetNamed(sheet, taskWorkbook(desk));
    const fields = { table, cell: placeName(cellArgument(cell, table)), value: typedValue(value) };
    return desk.log.add([{ book: CHANGES, item: subjectOf(item, desk).item, fields }]);
  },
});

export const insertRow = defineTool({
  name: 'insert_row',
  description:
    "Adds a row to a sheet's list in the next version, on account of an item. The list's formulas are copied into " +
    'it and its totals take it in. No address moves before the work is handed in.',
  input: z.strictObject({
    item: itemArgument,
    sheet: sheetArgument,
    values: z
      .record(z.string().regex(/^[A-Za-z]{1,3}$/), textArgument(VALUE_FORM))
      .refine(
        (values) => Object.keys(values).length > 0 && Object.keys(values).length <= 100,
        'Give 1 to 100 cells.',
      )
      .describe('The typed cells by column letter, such as {"A": "Brass hinge", "C": "4.20"}.'),
  }),
  run({ item, sheet, values }, desk) {
    const cells = Object.entries(values).map(([column, value]) => [column.toUpperCase(), typedValue(value)]);
    const fields = { table: sheetNamed(sheet, taskWorkbook(desk)), ...Object.fromEntries(cells) };
    return desk.log.add([{ book: CHANGES, item: subjectOf(item, desk).item, fields }]);
  },
});
