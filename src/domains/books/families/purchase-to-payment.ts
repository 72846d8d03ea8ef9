import { compareText, groupBy, sum } from '../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../model/dates.js';
import type { Family, MiningContext, Wording, WorkItem, Worklist } from '../../../tasks/family.js';
import { discountOn } from '../solvers/open-items.js';
import { speaksOfDebit } from '../solvers/small-print.js';
import { type AccountNotice, accountOn, bankDetails } from '../sources/bank-details.js';
import { type Booked, bookedPaper, journalItem } from './book-entry/papers.js';
import {
  PAYING_CONVENTIONS,
  type Transfer,
  transferCalls,
  transferRules,
  wasCollected,
} from './prepare-payment/transfer.js';
import { type Purchase, paidOn, purchases } from './three-way-match/chain.js';
import { MATCHING_CONVENTIONS, matchItem } from './three-way-match/item.js';

/** A task needs at least this many writes, not counting any reads. */
const FEWEST_WRITES = 50;
const QUEUE_SIZE = 24;
const MONTHS_TO_A_JOB = 2;

interface BookedPurchase extends Purchase {
  booked: Booked;
  payDay: IsoDate;
  notices: AccountNotice[];
}

export const purchaseToPayment: Family = {
  id: 'purchase-to-payment',
  title: 'Purchase to payment',
  needs:
    "about twenty suppliers' invoices in two months, with their postings and payments, and a faulty one with its order and delivery note",
  *mine(context) {
    const { evidence } = context;
    const detailsOf = bankDetails(context);
    const all = purchases(context).flatMap((purchase) =>
      bookedPaper(purchase.paper, evidence).map((booked) => ({ ...purchase, booked })),
    );
    const history = all.map(({ booked }) => booked).sort((a, b) => compareText(a.until, b.until));
    const precedents = groupBy(history, ({ series }) => series);
    const jobs = all
      .filter(({ paper }) => context.mayAsk(paper))
      .flatMap((purchase): BookedPurchase[] => {
        const payDay = paidOn(purchase);
        const unmatched = !purchase.file && /\d/.test(purchase.paper.record.orderNumber?.value ?? '');
        if (payDay && !unmatched) return [{ ...purchase, payDay, notices: detailsOf(purchase.supplier) }];
        context.drop(payDay ? 'its order or delivery note is missing' : 'it was not settled by one payment');
        return [];
      });
    const periodOf = ({ booked: { from } }: BookedPurchase): string =>
      `${from.slice(0, 4)}/${Math.ceil(Number(from.slice(5, 7)) / MONTHS_TO_A_JOB)}`;
    for (const members of groupBy(jobs, periodOf).values()) yield* worklistOf(members, precedents, context);
  },
};

function worklistOf(
  members: BookedPurchase[],
  precedents: ReadonlyMap<string, Booked[]>,
  context: MiningContext,
): Worklist[] {
  const { evidence } = context;
  const first = earliest(members.map(({ booked }) => booked.from)) ?? '';
  const earlier = ({ booked }: BookedPurchase): Booked[] =>
    (precedents.get(booked.series) ?? []).filter(({ until }) => until < first);
  const items = members.flatMap((job) => jobItem(job, earlier(job), first, context) ?? []);
  const routine = items.filter(({ exception }) => !exception);
  if (routine.length === items.length || sum(items.map(({ solution }) => solution.length)) < FEWEST_WRITES) {
    for (const _ of items)
      context.drop('its two months hold too little work, or no faulty invoice, for a long job');
    return [];
  }
  const last = members.flatMap(earlier).at(-1);
  const lastDay = latest(members.map(({ booked }) => booked.until)) ?? first;
  const ledger = evidence.document(last?.postings[0]?.document ?? '');
  const charts = evidence.documents.filter(({ kind, knownAt }) => kind === 'chart_of_accounts' && !knownAt);
  return [
    {
      origin: 'observed',
      // Every trial replays the whole job, and these two are the same for all invoices.
      items: items.map((item) =>
        item.exception || item === routine[0] ? item : { ...item, mistakes: {}, alternatives: {} },
      ),
      view: {
        before: first,
        hide: members.flatMap(({ hidden }) => hidden),
        show: [
          ...charts.map(({ id }) => id),
          ...members.flatMap((job) => [...job.shown, ...noticesOf(job, context)]),
        ].sort(),
      },
      tools: ['approve', 'dispute', 'post_journal', 'pay'],
      queueSize: QUEUE_SIZE,
      bystander: last?.id,
      brief: (wording) => brief(wording, `"${ledger?.path}" (${ledger?.id})`, first, lastDay),
    },
  ];
}

function noticesOf({ notices, payDay }: BookedPurchase, { evidence }: MiningContext): string[] {
  return notices
    .filter(({ document, date }) => date <= payDay && evidence.document(document)?.kind === 'mail')
    .map(({ document }) => document);
}

/** An invoice's steps in order. A disputed one stops at the first. */
function jobItem(
  job: BookedPurchase,
  precedents: Booked[],
  first: IsoDate,
  context: MiningContext,
): WorkItem | undefined {
  const matched = matchItem(job, context);
  if (!matched) return undefined;
  const facts = { ...matched.facts, pay_on: job.payDay };
  if (matched.exception)
    return { ...matched, facts, heuristics: { 'approve, post and pay every total': [] } };
  const posted = journalItem(job.booked, precedents, context);
  const paid = posted && transferOf(job, first, context);
  if (!posted || !paid) return undefined;

  const transfers = paid === 'collected' ? [] : [paid];
  const steps = [...matched.solution, ...posted.solution];
  const total = {
    item: job.id,
    payee: job.supplier.names,
    invoices: [],
    ...transfers[0],
    amount: job.debt.amount,
  };
  const usualAccounts = Object.values(posted.heuristics)[0] ?? [];
  return {
    ...matched,
    facts,
    rules: [...matched.rules, ...posted.rules, ...transfers.flatMap(transferRules)],
    solution: [...steps, ...transfers.flatMap(transferCalls)],
    mistakes:
      paid === 'collected'
        ? {}
        : { 'paid before it was approved and posted': [...transferCalls(paid), ...steps] },
    alternatives: {
      'posted before it was approved': [...steps.toReversed(), ...transfers.flatMap(transferCalls)],
    },
    heuristics: {
      'approve, post and pay every total': [...matched.solution, ...usualAccounts, ...transferCalls(total)],
    },
    evidence: [...matched.evidence, ...posted.evidence],
    concealed: [...matched.concealed, ...posted.concealed],
  };
}

function transferOf(
  job: BookedPurchase,
  first: IsoDate,
  context: MiningContext,
): Transfer | 'collected' | undefined {
  const { id, debt, supplier, payDay, notices } = job;
  const link = debt.settlements[0]?.link;
  const payment = supplier.payments.find(({ record }) => record.id === link?.from);
  const collected = speaksOfDebit(context.world.textOf(id));
  const agrees = (amount: number): boolean =>
    amount === link?.amount?.minor &&
    payment !== undefined &&
    collected === wasCollected(payment, context.world);
  const minor = debt.minor - discountOn(debt, payDay);
  if (!context.witnessed(minor, agrees)) return undefined;
  if (collected) return 'collected';

  // Which other invoices share the inbox must not decide the account.
  const certain = new Set([id, ...noticesOf(job, context)]);
  const account = accountOn(notices, payDay);
  const visible = notices.findLast(({ document, date }) => certain.has(document) || date < first);
  if (account === 'unconfirmed' || account?.iban !== visible?.iban) {
    context.drop("the view does not settle the supplier's account");
    return undefined;
  }
  return {
    item: id,
    payee: supplier.names,
    iban: account?.iban,
    amount: { ...debt.amount, minor },
    invoices: [[id]],
  };
}

function brief(wording: Wording, ledger: string, first: IsoDate, last: IsoDate): string {
  const invoices = wording.counted('supplier invoice');
  const opening = wording.oneOf(
    `Nothing that has come in since ${first} has been worked. Please take the ${invoices} in the inbox all the way to the bank.`,
    `We have ${invoices}, from ${first} on, that are not checked, posted or paid. I would like the inbox cleared.`,
    `The purchase ledger has not been touched since ${first}. See the ${invoices} in the inbox through to payment.`,
  );
  return [
    `${opening} The post is in up to ${last}.`,
    `${MATCHING_CONVENTIONS} A disputed invoice is neither posted nor paid. Approve the others, and any that cite no order.`,
    'Post each approved invoice in full, with the accounts and the treatment of tax that we have used for that supplier ' +
      `before; where there are several accounts, what was supplied decides, line by line. The ledger is in ${ledger}. Do not post payments.`,
    'The bank takes only what has been approved and posted. Pay each invoice by a transfer of its own, for the day that ' +
      `the queue gives, and net off no credit notes. ${PAYING_CONVENTIONS} Send nothing to a supplier that collects its own money.`,
  ].join('\n\n');
}
