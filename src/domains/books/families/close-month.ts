import { groupBy, sum, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { Family, MiningContext, Wording, WorkItem, Worklist } from '../../../tasks/family.js';
import type { Nets } from '../solvers/journal.js';
import { journalCall, journalRule } from '../sources/journal-answer.js';
import { type Ledger, ledgersOf, type Month } from '../sources/ledgers.js';
import { FIGURES } from '../tools/figures.js';
import { REVIEW_RULES, type Review, type Reviewed, reviewsOf } from './fix-error/review.js';
import { RECONCILE_RULES, type Reconciliation, reconciliationsOf } from './reconcile/months.js';

const FEWEST_WRITES = 50;
const MOST_WRITES = 180;
/** Invoices of the month's last days have not been posted yet. */
const BACKLOG_DAYS = 7;

export const closeMonth: Family = {
  id: 'close-month',
  title: 'Close the month',
  needs: `a ledger, its bank statements and its invoices, with ${FEWEST_WRITES} or more steps of work in a month`,
  *mine(context) {
    for (const ledger of ledgersOf(context.evidence)) {
      const banks = groupBy(reconciliationsOf(ledger, context), ({ month }) => month.name);
      if (banks.size === 0) continue;
      for (const review of reviewsOf(ledger, context)) {
        const [bank, ...others] = (banks.get(review.month.name) ?? []).toSorted(
          (a, b) => b.items.length - a.items.length,
        );
        banks.delete(review.month.name);
        for (const _ of others.flatMap(({ items }) => items))
          context.drop('a close takes in one bank account');
        if (bank) yield* closeOf(review, bank, ledger, context);
        else for (const _ of review.reviewed) context.drop('its month has no bank reconciliation');
      }
      for (const _ of [...banks.values()].flat().flatMap(({ items }) => items))
        context.drop('its month has no invoices to review');
    }
  },
};

function* closeOf(
  review: Review,
  bank: Reconciliation,
  ledger: Ledger,
  context: MiningContext,
): Generator<Worklist> {
  const { month, reviewed } = review;
  const backlog = reviewed.filter((found) => isBacklog(found, review, context.evidence));
  const work = [
    ...backlog.map((found) => step('post', postingItem(found, ledger))),
    ...reviewed.filter((found) => !backlog.includes(found)).map(({ item }) => step('review', item)),
    ...bank.items.map((item) => step('reconcile', item)),
  ];
  const writes = sum(work.map(({ solution }) => solution.length));
  const exceptions = work.filter(({ exception }) => exception).length;
  // If an exception were left out of the queue, the closing balances would no longer follow from the queue.
  if (writes < FEWEST_WRITES || writes > MOST_WRITES || exceptions * 3 > work.length) {
    for (const _ of work) context.drop('its month has too little or too much work for one close');
    return;
  }
  const unposted = [...bank.unposted, ...backlog.map(({ booking }) => booking.entry)];
  const hide = [...review.hide, ...unposted.flatMap(({ rows }) => rows)];
  const journals = [...unposted.map(({ nets }) => nets), ...reviewed.map(({ repair }) => repair)];
  const balances = balanceItems(journals, new Set(hide), month, ledger).map((item) => step('report', item));
  yield {
    origin: 'derived',
    items: [...work, ...balances],
    view: { before: month.next, hide, show: ledger.charts },
    tools: ['post_journal', 'confirm_entry', 'reverse', 'match', 'mark_outstanding', 'report_balance'],
    queueSize: work.length + balances.length,
    bystander: ledger.entries.find(({ date }) => date < month.first)?.id,
    brief: (wording) => brief(wording, ledger, bank),
  };
}

/** A routine item's near misses are proven in its own family. Here each would need a replay of the whole month. */
function step(name: string, item: WorkItem): WorkItem {
  const shortcuts = Object.values(item.heuristics);
  return {
    ...item,
    facts: { step: name, ...item.facts },
    mistakes: item.exception ? item.mistakes : undefined,
    heuristics: { "each step's cheapest shortcut": shortcuts[0] ?? [] },
  };
}

/** Taking an entry out must not turn its double into the only one, nor leave its payment without a debt. */
function isBacklog({ booking, repair }: Reviewed, { month, reviewed }: Review, evidence: Evidence): boolean {
  const { entry, paper } = booking;
  const payments = evidence.linksTo(paper.id, 'pays').map(({ from }) => evidence.record(from)?.knownAt ?? '');
  return (
    repair.size === 0 &&
    entry.date >= addDays(month.next, -BACKLOG_DAYS) &&
    payments.every((day) => day >= month.next) &&
    reviewed.every((other) => other.booking === booking || other.booking.paper !== paper)
  );
}

function postingItem({ booking: { entry, paper }, item }: Reviewed, ledger: Ledger): WorkItem {
  const id = paper.document;
  const solution = [journalCall(id, entry.nets, entry.currency)];
  return {
    ...item,
    id,
    facts: { document: id },
    inInbox: true,
    subjects: [id],
    rules: [journalRule(entry.nets, ledger)],
    solution,
    heuristics: {},
    evidence: item.evidence.filter(({ source }) => source !== entry.id),
    concealed: entry.rows,
  };
}

/** The control accounts that the agent's own journals move. Naming a cost account would point at an error. */
function balanceItems(
  journals: Nets[],
  hidden: ReadonlySet<string>,
  month: Month,
  ledger: Ledger,
): WorkItem[] {
  const visible = ledger.entries.filter(({ id, date }) => date < month.next && !hidden.has(id));
  const controls = visible
    .flatMap(({ postings }) => postings)
    .filter(({ record }) => ['bank', 'receivable', 'payable', 'tax'].includes(record.accountClass ?? ''));
  const currencies = unique(visible.map(({ currency }) => currency));
  const [currency] = currencies;
  if (!currency || currencies.length > 1) return [];
  return [...groupBy(controls, ({ record }) => record.account.value)].flatMap(([account, postings]) => {
    const before = sum(visible.map(({ nets }) => nets.get(account) ?? 0));
    const moved = sum(journals.map((nets) => nets.get(account) ?? 0));
    if (moved === 0 || before + moved === 0) return [];
    const id = derivedId('balance', ledger.document, month.name, postings[0]?.id ?? '');
    const reporting = (minor: number): Call[] => [
      { tool: 'report_balance', arguments: { item: id, amount: formatMoney({ minor, currency }) } },
    ];
    const expected = { amount: { match: 'exact' as const, anyOf: [before + moved] } };
    return {
      id,
      facts: { account },
      currency,
      subjects: [],
      rules: [{ type: 'fields', book: FIGURES, expected }],
      solution: reporting(before + moved),
      heuristics: { 'the ledger as it stands': reporting(before) },
      evidence: postings.slice(0, 1).map(({ row, document }) => ({ source: row ?? document, quotes: [] })),
      concealed: [],
    };
  });
}

function brief(wording: Wording, { title }: Ledger, { month, code, statements }: Reconciliation): string {
  const items = wording.counted('item');
  const opening = wording.oneOf(
    `Please close ${month.name}. The checklist has ${items}, and each names its step.`,
    `It is month end, and I want final figures as at ${month.last}. There are ${items}, each marked with its step.`,
    `The books for ${month.name} are yours to close: ${items} in all, each under one of the steps below.`,
  );
  return [
    `${opening} The ledger is in ${title}.`,
    'Post: a document in the inbox is not in the ledger yet. Post it as we have posted that party before.',
    `Review: the queue shows each entry's lines, debits positive. ${REVIEW_RULES}`,
    `Reconcile: the statement is ${statements}, and the bank is account ${code}. ${RECONCILE_RULES}`,
    "Report: give the account's balance over the whole ledger, with all your journals for this queue added. " +
      'The ledger file does not show your journals.',
  ].join('\n\n');
}
