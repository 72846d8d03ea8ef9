import { z } from 'zod';
import { sum } from '../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../model/money.js';
import { defineTool } from '../../../runtime/tool.js';
import { ToolError } from '../../../runtime/tool-error.js';
import {
  amountArgument,
  halves,
  itemArgument,
  minorUnits,
  optional,
  subjectOf,
  textArgument,
} from '../../../runtime/tools/arguments.js';

export const JOURNAL = 'journal';

const lineSchema = z.strictObject({
  account: textArgument('The code of the account, as the ledger writes it.'),
  debit: optional(amountArgument()),
  credit: optional(amountArgument()),
});

export const postJournal = defineTool({
  name: 'post_journal',
  lists: { [JOURNAL]: { by: 'account' } },
  description: 'Posts a balanced journal entry for a document.',
  input: z.strictObject({
    item: itemArgument,
    lines: z.array(lineSchema).min(2).max(100).describe('The lines, each with a debit or a credit.'),
    memo: optional(textArgument('Any wording.', 2000)),
  }),
  inParts(args) {
    const lines = args.lines.flatMap((line) => {
      const side = line.debit ? 'debit' : 'credit';
      return halves(line[side] ?? '0').map((half) => ({ ...line, [side]: half }));
    });
    return [{ ...args, lines }];
  },
  run({ item: id, lines }, desk) {
    const { item, currency = NO_CURRENCY } = subjectOf(id, desk);
    const nets = lines.map(({ account, debit = '0', credit = '0' }) => ({
      account,
      amount: minorUnits(debit, currency) - minorUnits(credit, currency),
    }));
    const difference = sum(nets.map(({ amount }) => amount));
    if (difference !== 0) {
      throw new ToolError(
        `Debits less credits come to ${formatMoney({ minor: difference, currency })}, not zero.`,
      );
    }
    return desk.log.add(nets.map((fields) => ({ book: JOURNAL, item, fields })));
  },
});
