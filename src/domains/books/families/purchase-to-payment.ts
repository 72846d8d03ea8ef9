import { compareText, groupBy, sum } from '../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../model/dates.js';
import {
  amount,
  factFamily,
  type Item,
  less,
  type MiningContext,
  type Queue,
  RIVALLED,
} from '../../../tasks/items/index.js';
import { type AccountNotice, accountOn, bankDetails } from '../sources/bank-details.js';
import { chartsOf } from '../sources/ledgers.js';
import { deriveDiscount } from '../sources/party-accounts.js';
import { type Booked, bookedPaper, journalItem, LAST_ACCOUNTS } from './book-entry/papers.js';
import { titleOf } from './inbox.js';
import { collects, ibanOf, PAYING, transfer, wasCollected } from './prepare-payment/transfer.js';
import { type Purchase, purchases } from './three-way-match/chain.js';
import { MATCHING, matchItem } from './three-way-match/item.js';

/** A task needs at least this many writes, not counting any reads. */
const FEWEST_WRITES = 50;
const MONTHS_TO_A_TASK = 2;
const EVERY_TOTAL = 'approve, post and pay every total';

interface PaidPurchase extends Purchase {
  booked: Booked;
  payDay: IsoDate;
  /** The supplier's bank details up to that day, and the mail among them. */
  notices: AccountNotice[];
  mail: string[];
}

export const purchaseToPayment = factFamily({
  id: 'purchase-to-payment',
  title: 'Purchase to payment',
  divides: 'party',
  needs:
    "about twenty suppliers' invoices in two months, with their postings and payments, and a faulty one with its order and delivery note",
  *queues(context) {
    const { evidence } = context;
    const detailsOf = bankDetails(context);
    const all = purchases(context).flatMap((one) =>
      bookedPaper(one.paper, evidence).map((booked) => ({ ...one, booked })),
    );
    const history = all.map(({ booked }) => booked).sort((a, b) => compareText(a.until, b.until));
    const paid = all.flatMap((purchase): PaidPurchase[] => {
      const { paper, debt, file, supplier } = purchase;
      if (!context.mayAsk(paper)) return [];
      const payDay = debt.settlements.length === 1 ? debt.settlements[0]?.date : undefined;
      if (!payDay || (!file && /\d/.test(paper.record.orderNumber?.value ?? ''))) {
        context.drop(payDay ? 'its order or delivery note is missing' : 'it was not settled by one payment');
        return [];
      }
      const notices = detailsOf(supplier).filter(({ date }) => date <= payDay);
      const mail = notices
        .map(({ document }) => document)
        .filter((id) => evidence.document(id)?.kind === 'mail');
      return [{ ...purchase, payDay, notices, mail }];
    });
    const periodOf = ({ booked: { from } }: PaidPurchase): string =>
      `${from.slice(0, 4)}/${Math.ceil(Number(from.slice(5, 7)) / MONTHS_TO_A_TASK)}`;
    for (const members of groupBy(paid, periodOf).values()) yield queueOf(members, history, context);
  },
});

function queueOf(members: PaidPurchase[], history: readonly Booked[], context: MiningContext): Queue {
  const { evidence } = context;
  const first = earliest(members.map(({ booked }) => booked.from)) ?? '';
  const earlier = history.filter(({ until }) => until < first);
  const precedents = groupBy(earlier, ({ series }) => series);
  const show = [...chartsOf(evidence), ...members.flatMap(({ shown, mail }) => [...shown, ...mail])].sort();
  return {
    origin: 'observed',
    items: members.map((one) => itemOf(one, precedents.get(one.booked.series) ?? [], first, context)),
    refusal: (graded) =>
      (!graded.some(({ exception }) => exception) ||
        sum(graded.map(({ solution }) => solution.length)) < FEWEST_WRITES) &&
      'its two months hold too little work, or no faulty invoice, for a long task',
    view: { before: first, hide: members.flatMap(({ hidden }) => hidden), show },
    tools: ['approve', 'dispute', 'post_journal', 'pay'],
    queueSize: 24,
    brief: ({ counted }) =>
      `Nothing that has come in since ${first} has been worked. Please take the ${counted('supplier invoice')} in the ` +
      `inbox all the way to the bank. The post is in up to ${latest(members.map(({ booked }) => booked.until))}.\n\n` +
      `${MATCHING} A disputed invoice goes no further. Approve the others, and post each in full as we would in ` +
      `${titleOf(earlier.at(-1)?.postings[0]?.document, evidence)}. Pay each by a transfer of its own on the day in the ` +
      `queue, unless its supplier collects its own money. Net off no credit notes, and post no payments. ${PAYING}`,
  };
}

/** An invoice's steps in order. A disputed one stops at the first. */
function itemOf(
  purchase: PaidPurchase,
  earlier: readonly Booked[],
  first: IsoDate,
  context: MiningContext,
): Item {
  const { id, debt, supplier, payDay, notices, mail } = purchase;
  const { evidence, world } = context;
  const checked = matchItem(purchase, context);
  const matched = { ...checked, facts: { ...checked.facts, pay_on: payDay }, baselines: {} };
  if (matched.exception) return matched;

  const posted = journalItem(purchase.booked, earlier, evidence);
  const link = debt.settlements[0]?.link;
  const payment = supplier.payments.find(({ record }) => record.id === link?.from);
  const debit = collects(id, world);
  const notice = accountOn(notices, payDay);
  // Which other invoices share the inbox must not decide the account.
  const visible = notices.findLast(
    ({ document, date }) => document === id || mail.includes(document) || date < first,
  );
  const isSettled = debit !== undefined || (notice !== 'unconfirmed' && notice?.iban === visible?.iban);
  const paying = (minor: number) => {
    const owed = amount(minor, debt.amount.currency, less(debt.from, ...deriveDiscount(debt, payDay, world)));
    return debit ? [] : transfer(supplier, ibanOf(visible, world), owed, [[id]]);
  };
  const [approval = [], entry = [], paid] = [matched.answer, posted.answer, paying(link?.amount?.minor ?? 0)];
  return {
    ...matched,
    answer: [...approval, ...entry, ...paid],
    because: [...(matched.because ?? []), ...(debit ? [debit] : [])],
    doubt:
      matched.doubt ||
      (!(isSettled && payment && wasCollected(payment, world) === Boolean(debit)) && RIVALLED),
    mistakes: { 'paid before it was approved and posted': [...paid, ...approval, ...entry] },
    baselines: {
      [EVERY_TOTAL]: [...approval, ...(posted.baselines?.[LAST_ACCOUNTS] ?? []), ...paying(debt.minor)],
    },
    concealed: [...purchase.hidden, ...(posted.concealed ?? [])],
  };
}
