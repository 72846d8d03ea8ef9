import { z } from 'zod';
import type { FormField } from '../../model/task.js';
import { defineTool } from '../tool.js';
import { AMOUNT_FORM, calendarDate, itemArgument, minorUnits, subjectOf, textArgument } from './arguments.js';

export const ANSWERS = 'answers';

const FORMS: Record<FormField['type'], { hint: string; read(text: string): string | number }> = {
  text: { hint: 'As the records write it.', read: (text) => text },
  date: { hint: 'As YYYY-MM-DD.', read: calendarDate },
  amount: { hint: AMOUNT_FORM, read: (text) => minorUnits(text) },
};

/** The task's form has one field, `answer`, which gives the answer's type. */
export const reportAnswer = defineTool({
  name: 'report_answer',
  description: 'Reports the answer to a question in the queue.',
  input: ({ form }) =>
    z.strictObject({ item: itemArgument, answer: textArgument(FORMS[form?.[0]?.type ?? 'text'].hint) }),
  run({ item, answer }, desk) {
    const fields = { answer: FORMS[desk.task.form?.[0]?.type ?? 'text'].read(answer) };
    return desk.log.add([{ book: ANSWERS, item: subjectOf(item, desk).item, fields }]);
  },
});
