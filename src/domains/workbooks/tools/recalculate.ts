import { z } from 'zod';
import { Calculation } from '../../../../verifiers/formulas/calculation.js';
import { Fault, textOf } from '../../../../verifiers/formulas/values.js';
import { FORMULAS, writtenFormulas } from '../../../../verifiers/formulas/written.js';
import { placeKey, placeName, placesIn, sizeOf } from '../../../model/areas.js';
import { addDays } from '../../../model/dates.js';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { textArgument } from '../../../runtime/tools/arguments.js';
import { rangeArgument, sheetNamed, taskWorkbook } from '../../../runtime/tools/cells.js';
import { clipped } from '../../../runtime/tools/paging.js';

const MOST_CELLS = 100;

export const recalculate = defineTool({
  name: 'recalculate',
  description:
    'Shows what cells of the workbook come to with your formulas in place. Empty cells are left out, and a date ' +
    `is its day number (45000 is ${addDays('1899-12-30', 45_000)}).`,
  input: z.strictObject({
    sheet: textArgument('The name of the sheet.'),
    range: textArgument(`A cell or a range of up to ${MOST_CELLS} cells, such as D5:D20.`),
  }),
  run({ sheet, range }, desk) {
    const file = taskWorkbook(desk);
    const area = rangeArgument(range, sheetNamed(sheet, file));
    if (sizeOf(area) > MOST_CELLS) throw new ToolError(`Ask for at most ${MOST_CELLS} cells at once.`);
    const workbook = desk.view.sharedWorkbook(file.id);
    if (!workbook) throw new ToolError('That document has no table.');
    const written = desk.log.entries().filter(({ book }) => book === FORMULAS);
    const { trees } = writtenFormulas(written, workbook.sheets);
    const calculation = new Calculation(workbook, (place) => trees.get(placeKey(place)));
    const cells = placesIn(area).flatMap((place) => {
      const value = calculation.valueAt(place);
      if (value === null) return [];
      return [
        { cell: placeName(place), value: value instanceof Fault ? value.code : clipped(textOf(value), 40) },
      ];
    });
    return { cells };
  },
});
