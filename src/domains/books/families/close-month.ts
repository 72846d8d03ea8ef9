import { groupBy, sum, Tally, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney } from '../../../model/money.js';
import type { Evidence } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import {
  amount,
  cell,
  factFamily,
  type Item,
  type MiningContext,
  plus,
  type Queue,
  queued,
  worklistOf,
  write,
} from '../../../tasks/items/index.js';
import { movements } from '../derive/journal.js';
import type { Nets } from '../sources/ledgers.js';
import { type Ledger, ledgersOf, type Month } from '../sources/ledgers.js';
import { journalItem } from './book-entry/papers.js';
import { REVIEWING, type Review, type Reviewed, reviewsOf } from './fix-error/review.js';
import { type Reconciliation, reconciliationsOf } from './reconcile/months.js';

const FEWEST_WRITES = 50;
const MOST_WRITES = 180;
/** Invoices of the month's last days have not been posted yet. */
const BACKLOG_DAYS = 7;
const BROUGHT_FORWARD = 'balance brought forward into the ledger file, debit positive';
const CONTROL_ACCOUNTS = ['bank', 'receivable', 'payable', 'tax'];

export const closeMonth = factFamily({
  id: 'close-month',
  title: 'Close the month',
  divides: 'period',
  needs: `a ledger, its bank statements and its invoices, with ${FEWEST_WRITES} or more steps of work in a month`,
  *queues(context) {
    for (const ledger of ledgersOf(context.evidence)) {
      const reviews = new Map([...reviewsOf(ledger, context)].map((review) => [review.month.name, review]));
      if (reviews.size === 0) continue;
      for (const [name, banks] of groupBy(reconciliationsOf(ledger, context), ({ month }) => month.name)) {
        // A close takes in the busiest bank account.
        const [[bank], review] = [banks.sort((a, b) => b.items.length - a.items.length), reviews.get(name)];
        if (bank && review) yield closeOf(review, bank, ledger, context);
      }
    }
  },
});

function closeOf(review: Review, bank: Reconciliation, ledger: Ledger, context: MiningContext): Queue {
  const { month, reviewed } = review;
  const hide = [...review.hide, ...bank.unposted.flatMap(({ rows }) => rows)];
  const queue: Queue = {
    origin: 'derived',
    items: [
      ...reviewed.map(({ item }) => step('review', item)),
      ...bank.items.map((item) => step('reconcile', item)),
    ],
    view: { before: month.next, hide, show: ledger.charts },
    tools: ['post_journal', 'confirm_entry', 'reverse', 'match', 'mark_outstanding', 'report_balance'],
    brief: ({ counted }) =>
      `Please close ${month.name}. The checklist has ${counted('item')}, and each names its step. The ledger is in ${ledger.title}.\n\n` +
      `Post: post each document in the inbox as we would.\n\nReview: ${REVIEWING}\n\nReconcile: ${bank.request}\n\n` +
      "Report: give the account's balance with all your journals added, which the ledger file does not show.",
  };
  // What an agent posts for an open item would move the closing balances, so a close holds only graded ones.
  const graded = new Set(worklistOf(queue, context).items.map(({ id }) => id));
  const backlog = reviewed.filter(
    (one) => graded.has(one.item.id) && isBacklog(one, review, context.evidence),
  );
  for (const { item } of backlog) graded.delete(item.id);
  const work = [
    ...backlog.map(({ booking: { entry, paper }, earlier }) =>
      step('post', journalItem({ ...entry, paper }, earlier, context.evidence)),
    ),
    ...queue.items.filter(({ id }) => graded.has(id)),
  ];
  const hidden = [...hide, ...backlog.flatMap(({ booking }) => booking.entry.rows)];
  const writes = sum(work.map(({ answer = [] }) => answer.length));
  const fits =
    writes >= FEWEST_WRITES &&
    writes <= MOST_WRITES &&
    work.filter(({ exception }) => exception).length * 3 <= work.length;
  const opening = fits ? broughtForward(ledger, context.evidence) : new Map();
  const items = [...work, ...balanceItems(work, new Set(hidden), month, ledger, opening)];
  return {
    ...queue,
    items,
    view: { ...queue.view, hide: hidden },
    queueSize: items.length,
    refusal: ({ length }) =>
      (!fits || length < items.length) && 'its month has too little or too much work for one close',
  };
}

/** A routine item's near misses are proven in its own family. Here each would need a replay of the whole month. */
function step(name: string, item: Item): Item {
  return {
    ...item,
    facts: { step: name, ...item.facts },
    mistakes: item.exception ? item.mistakes : undefined,
    baselines: { "each step's cheapest shortcut": Object.values(item.baselines ?? {})[0] ?? [] },
  };
}

/** Taking an entry out must not turn its double into the only one, nor leave its payment without a debt. */
function isBacklog({ booking, item }: Reviewed, { month, reviewed }: Review, evidence: Evidence): boolean {
  const { entry, paper } = booking;
  return (
    !item.exception &&
    entry.date >= addDays(month.next, -BACKLOG_DAYS) &&
    evidence
      .linksTo(paper.id, 'pays')
      .every(({ from }) => (evidence.record(from)?.knownAt ?? '') >= month.next) &&
    reviewed.every((other) => other.booking === booking || other.booking.paper !== paper)
  );
}

/** Where the desk shows only a period of a long ledger, each account's balance before it. */
function broughtForward({ document }: Ledger, evidence: Evidence): Nets {
  return shared(evidence, `brought forward in ${document}`, () => {
    const nets = new Tally();
    for (const { record } of evidence.rowsBefore(document))
      if (record.type === 'posting') nets.add(record.account.value, record.amount.value.minor);
    return nets;
  });
}

/** The control accounts that the agent's own journals move. Naming a cost account would point at an error. */
function balanceItems(
  work: readonly Item[],
  hidden: ReadonlySet<string>,
  month: Month,
  ledger: Ledger,
  opening: Nets,
): Item[] {
  const visible = ledger.entries.filter(({ id, date }) => date < month.next && !hidden.has(id));
  const controls = visible
    .flatMap(({ postings }) => postings)
    .filter(({ record }) => CONTROL_ACCOUNTS.includes(record.accountClass ?? ''));
  const [currency, other] = unique(visible.map((entry) => entry.currency));
  if (!currency || other) return [];
  const posted = groupBy(
    movements(
      work.flatMap(({ answer }) => answer ?? []),
      currency,
    ),
    ({ account }) => account,
  );
  return [...groupBy(controls, ({ record }) => record.account.value)].flatMap(([account, [posting]]) => {
    const [own = [], forward = 0] = [posted.get(account), opening.get(account)];
    const [before, moved] = [
      forward + sum(visible.map(({ nets }) => nets.get(account) ?? 0)),
      sum(own.map(({ minor }) => minor)),
    ];
    if (moved === 0 || before + moved === 0) return [];
    const where = [{ column: 'account', is: 'equals', value: account } as const];
    const id = derivedId('balance', ledger.document, month.name, posting?.id ?? '');
    const from = plus(
      { op: 'sum', from: [{ document: ledger.document, table: 'posting' }], where, column: 'amount' },
      ...(forward ? [cell(queued(id), BROUGHT_FORWARD)] : []),
      ...own.map(({ net }) => net),
    );
    const reporting = (minor: number) => write('report_balance', { amount: amount(minor, currency, from) });
    const answer = reporting(before + moved);
    return step('report', {
      id,
      facts: {
        account,
        ...(forward !== 0 && { [BROUGHT_FORWARD]: formatMoney({ minor: forward, currency }) }),
      },
      currency,
      subjects: [],
      answer,
      baselines: { unchanged: reporting(before) },
    });
  });
}
