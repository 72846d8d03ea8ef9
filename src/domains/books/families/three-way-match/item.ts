import type { Rule } from '../../../../model/checks.js';
import { formatMoney } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import { type Excess, solveMatch } from '../../solvers/order-match.js';
import { APPROVALS } from '../../tools/approve.js';
import { DISPUTES } from '../../tools/dispute.js';
import { bearsOut, hasOutcome, type Purchase } from './chain.js';

const APPROVED: Rule = {
  type: 'fields',
  book: APPROVALS,
  expected: { decision: { match: 'exact', anyOf: ['approved'] } },
};

export const MATCHING_CONVENTIONS =
  "We pay for what was delivered, over all of an order's delivery notes, at the order's price or at a new one that we " +
  'accepted in writing. Dispute each line that charges more, with the excess before tax, and do not approve that invoice.';

/** Approves or disputes an invoice. One that has no order has nothing to disagree with. */
export function matchItem(purchase: Purchase, context: MiningContext): WorkItem | undefined {
  const { id, paper, debt, file } = purchase;
  if (!hasOutcome(purchase)) {
    context.drop('no payment or credit note shows what became of it');
    return undefined;
  }
  const excesses = file ? solveMatch(paper.record, file) : [];
  if (!context.witnessed(excesses, (found) => bearsOut(purchase, found))) return undefined;

  const deciding = (found: readonly Excess[] = []): Call[] =>
    found.length === 0
      ? [{ tool: 'approve', arguments: { item: id } }]
      : found.map(({ line, reason, amount }) => ({
          tool: 'dispute',
          arguments: { item: id, line, reason, amount: formatMoney({ ...debt.amount, minor: amount }) },
        }));
  const altered = (change: (excess: Excess) => Partial<Excess>): Call[] =>
    deciding(excesses.map((excess) => ({ ...excess, ...change(excess) })));
  const disputed: Pick<WorkItem, 'rules' | 'exception' | 'mistakes'> = {
    exception: true,
    rules: [
      {
        type: 'rows',
        book: DISPUTES,
        expected: excesses.map(({ line, reason, amount }) => ({
          line: { match: 'exact', anyOf: [line] },
          reason: { match: 'exact', anyOf: [reason] },
          amount: { match: 'exact', anyOf: [amount] },
        })),
      },
    ],
    mistakes: {
      'the next line disputed': altered(({ line }) => ({ line: line + 1 })),
      'the other reason': altered(({ reason }) => ({ reason: reason === 'price' ? 'quantity' : 'price' })),
      'disputed and approved': [...deciding(excesses), ...deciding()],
    },
  };
  const overOrder = (paper.record.subtotal?.value.minor ?? 0) - (file?.order.subtotal?.value.minor ?? 0);
  const guess: Excess[] = [{ line: 1, reason: 'price', amount: Math.max(1, overOrder) }];
  return {
    id,
    facts: { document: id },
    currency: debt.amount.currency,
    inInbox: true,
    subjects: [id],
    case: paper.case,
    party: purchase.supplier.party,
    ...(excesses.length > 0
      ? disputed
      : { rules: [APPROVED], mistakes: { 'a sound invoice disputed': deciding(guess) } }),
    solution: deciding(excesses),
    heuristics: {
      'approve all': deciding(),
      "compare with the order's total": deciding(file && overOrder > 0 ? guess : []),
      'dispute what has mail': deciding(file?.mail.length ? guess : []),
    },
    evidence: [id, ...purchase.shown].map((source) => ({ source, quotes: [] })),
    concealed: purchase.hidden,
  };
}
