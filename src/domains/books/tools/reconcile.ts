import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { itemArgument, subjectOf, textArgument } from '../../../runtime/tools/arguments.js';
import { isInSight } from '../../../runtime/tools/sightings.js';
import { isWriteId } from '../../../runtime/write-log.js';
import { JOURNAL } from './post-journal.js';

const MATCHES = 'matches';
const OUTSTANDING = 'outstanding';
/** Stands for the journal that the agent posted for the item, which has no row. */
export const OWN_JOURNAL = 'journal';

export const match = defineTool({
  name: 'match',
  lists: { [MATCHES]: 'rows' },
  description:
    'Ticks an item off against its other side: a statement line against the ledger, or a ledger row against the ' +
    'statement. Where the other side is several rows, call it once for each.',
  input: z.strictObject({
    item: itemArgument,
    row: textArgument(
      `The id of the row on the other side, or "${OWN_JOURNAL}" for the journal that you have posted for this item.`,
    ),
  }),
  run({ item: id, row }, desk) {
    const { item } = subjectOf(id, desk);
    const writes = row === OWN_JOURNAL || isWriteId(row) ? desk.log.about(item) : [];
    const journals = writes.filter(({ entries }) => entries[0]?.book === JOURNAL);
    const own = row === OWN_JOURNAL || journals.some((write) => write.id === row);
    if (own && journals.length === 0)
      throw new ToolError('No journal of yours stands for this item. Post it first.');
    if (!own && !isInSight('line', row, desk)) throw new ToolError(`No row has the id "${row}".`);
    return desk.log.add([{ book: MATCHES, item, fields: { row: own ? OWN_JOURNAL : row } }]);
  },
});

export const markOutstanding = defineTool({
  name: 'mark_outstanding',
  description: 'Carries a ledger row forward because it had not reached the bank by the end of the month.',
  input: z.strictObject({ item: itemArgument }),
  run: ({ item }, desk) =>
    desk.log.add([{ book: OUTSTANDING, item: subjectOf(item, desk).item, fields: { marked: 'yes' } }]),
});
