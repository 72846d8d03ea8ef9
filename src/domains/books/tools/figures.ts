import { z } from 'zod';
import { unique } from '../../../model/collections.js';
import { defineTool } from '../../../runtime/tool.js';
import {
  amountArgument,
  itemArgument,
  minorUnits,
  subjectOf,
  textArgument,
  visibleFile,
} from '../../../runtime/tools/arguments.js';
import { isInSight } from '../../../runtime/tools/sightings.js';

export const FIGURES = 'figures';
const FIGURE_SOURCES = 'sources';
const MOST_SOURCES = 300;

export const setBox = defineTool({
  name: 'set_box',
  lists: { [FIGURE_SOURCES]: 'rows' },
  description: 'Fills in one box of a tax return, with the documents that make it up.',
  input: z.strictObject({
    item: itemArgument,
    amount: amountArgument(),
    sources: z
      .array(textArgument('The id of a document.'))
      .min(1)
      .max(MOST_SOURCES)
      .describe('Every invoice and credit note that goes into the amount. Name one copy of each.'),
  }),
  run({ item: id, amount, sources }, desk) {
    const { item, currency } = subjectOf(id, desk);
    return desk.log.add([
      { book: FIGURES, item, fields: { amount: minorUnits(amount, currency) } },
      ...unique(sources).map((source) => ({
        book: FIGURE_SOURCES,
        item,
        fields: { document: isInSight('file', source, desk) ? source : visibleFile(source, desk).id },
      })),
    ]);
  },
});

export const reportBalance = defineTool({
  name: 'report_balance',
  description: "Reports an account's closing balance.",
  input: z.strictObject({
    item: itemArgument,
    amount: amountArgument('Positive for a debit balance, negative for a credit balance.'),
  }),
  run({ item: id, amount }, desk) {
    const { item, currency } = subjectOf(id, desk);
    return desk.log.add([{ book: FIGURES, item, fields: { amount: minorUnits(amount, currency) } }]);
  },
});
