import { z } from 'zod';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import { itemArgument, minorUnits, subjectOf } from '../../../runtime/tools/arguments.js';
import { JOURNAL } from './post-journal.js';

const CONFIRMED = 'confirmed';
/** An entry under review shows its lines as facts, each named by this and its account. Debits are positive. */
export const POSTED_TO = 'posted to ';

export const confirmEntry = defineTool({
  name: 'confirm_entry',
  description: 'Signs a ledger entry off as right, so that it needs no correction.',
  input: z.strictObject({ item: itemArgument }),
  run: ({ item }, desk) =>
    desk.log.add([{ book: CONFIRMED, item: subjectOf(item, desk).item, fields: { confirmed: 'yes' } }]),
});

export const reverse = defineTool({
  name: 'reverse',
  description: 'Posts the exact opposite of a ledger entry under review.',
  input: z.strictObject({ item: itemArgument }),
  run({ item: id }, desk) {
    const { item, currency } = subjectOf(id, desk);
    const queued = desk.task.items.find((candidate) => candidate.id === item);
    // An entry outside the queue has no facts to reverse. The write is still logged, so that the episode scores 0.
    if (!queued) return desk.log.add([{ book: JOURNAL, item, fields: { account: '', amount: 0 } }]);
    const lines = Object.entries(queued.facts)
      .filter(([name]) => name.startsWith(POSTED_TO))
      .map(([name, net]) => ({ account: name.slice(POSTED_TO.length), amount: -minorUnits(net, currency) }));
    if (lines.length === 0) throw new ToolError('This item is not a ledger entry under review.');
    return desk.log.add(lines.map((fields) => ({ book: JOURNAL, item, fields })));
  },
});
