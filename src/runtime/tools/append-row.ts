import { z } from 'zod';
import type { Value } from '../../model/checks.js';
import type { FormField } from '../../model/task.js';
import { defineTool } from '../tool.js';
import { AMOUNT_FORM, calendarDate, itemArgument, minorUnits, subjectOf, textArgument } from './arguments.js';

export const REGISTER = 'register';

const FORMS: Record<FormField['type'], string> = {
  text: '',
  date: ' As YYYY-MM-DD.',
  amount: ` ${AMOUNT_FORM}`,
};

export const appendRow = defineTool({
  name: 'append_row',
  description: 'Adds the row for one item to the register.',
  input: ({ form = [] }) =>
    z.strictObject({
      item: itemArgument,
      values: z
        .strictObject(
          Object.fromEntries(
            form.map(({ name, type, description }) => [name, textArgument(description + FORMS[type])]),
          ),
        )
        .describe("The row's cells."),
    }),
  run({ item: id, values }, desk) {
    const { item, currency } = subjectOf(id, desk);
    const typed = ({ name, type }: FormField): [string, Value] => {
      const text = values[name] ?? '';
      if (type === 'amount') return [name, minorUnits(text, currency)];
      return [name, type === 'date' ? calendarDate(text) : text];
    };
    return desk.log.add([
      { book: REGISTER, item, fields: Object.fromEntries((desk.task.form ?? []).map(typed)) },
    ]);
  },
});
