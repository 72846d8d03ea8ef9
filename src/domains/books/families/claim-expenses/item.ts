import type { Expectation } from '../../../../model/checks.js';
import { largest } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { formatMoney } from '../../../../model/money.js';
import type { Call, FormField } from '../../../../model/task.js';
import { REGISTER } from '../../../../runtime/tools/append-row.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import { sumsIn } from '../../../../text/amounts.js';
import type { Claimed } from '../../solvers/expense-claim.js';
import type { Receipt } from './receipts.js';

export const DATE: FormField = { name: 'date', type: 'date', description: 'The day of the purchase.' };
export const AMOUNT: FormField = {
  name: 'amount',
  type: 'amount',
  description: 'What is claimed, with any tax.',
};
export const CATEGORY: FormField = {
  name: 'category',
  type: 'text',
  description: 'As earlier claims write it.',
};

/** The heuristics are given the right date and category, so their scores are upper bounds. */
export function claimItem(
  receipt: Receipt,
  { minor, category, date }: Claimed & { date?: IsoDate },
  { world }: MiningContext,
): WorkItem {
  const { id, money, paper } = receipt;
  const claiming = (claimed: number): Call[] => {
    const values = {
      ...(date && { date }),
      amount: formatMoney({ ...money, minor: claimed }),
      ...(category && { category }),
    };
    return [{ tool: 'append_row', arguments: { item: id, values } }];
  };
  const expected: Record<string, Expectation> = {
    ...(date && { date: { match: 'exact', anyOf: [date] } }),
    amount: { match: 'exact', anyOf: [minor] },
    ...(category && { category: { match: 'text', anyOf: [category] } }),
  };
  return {
    id,
    facts: { receipt: id },
    currency: money.currency,
    inInbox: true,
    subjects: [id],
    case: paper.case,
    rules: [{ type: 'fields', book: REGISTER, expected }],
    solution: claiming(minor),
    mistakes: minor < money.minor ? { 'claimed beyond the limit': claiming(money.minor) } : {},
    heuristics: {
      'copy the total': claiming(money.minor),
      'largest amount': claiming(largest(sumsIn(world.textOf(id)), 0)),
    },
    evidence: [{ source: id, quotes: [] }],
    concealed: receipt.row?.row ? [receipt.row.row] : [],
  };
}
