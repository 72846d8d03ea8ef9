import { compareText, groupBy, sum, unique } from '../../../model/collections.js';
import { addDays, daysBetween, type IsoDate } from '../../../model/dates.js';
import type { LinkBasis, Party } from '../../../model/linkage.js';
import { comparableCurrencies, formatMoney } from '../../../model/money.js';
import type { Call, Origin } from '../../../model/task.js';
import type { Evidence } from '../../../tasks/evidence.js';
import {
  type Family,
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
  type Worklist,
} from '../../../tasks/family.js';
import { type Window, windowsOf } from '../../../tasks/windows.js';
import { type Allocation, namesParty, solveAllocation } from '../solvers/allocation.js';
import { type DebtIndex, indexDebts } from '../sources/debt-index.js';
import { entryOf, isPosting, namesOf } from '../sources/evidence.js';
import { echoesOf } from '../sources/payment-echoes.js';
import {
  type CashBook,
  cashBooks,
  clearedBefore,
  type Debt,
  isOnPartyAccount,
  leftOf,
  type Payment,
} from '../sources/payments.js';
import { isWitnessed, oneReading } from '../sources/witnessed.js';
import { ALLOCATIONS } from '../tools/allocate.js';

const PEOPLE_SAID_SO: ReadonlySet<LinkBasis> = new Set(['clearing', 'remittance', 'register']);
const NO_INVOICE = 'no_invoice';
const IN_TURN = 'the number, else the amount, else the newest; flagged if no party is named';

export const applyCash: Family = {
  id: 'apply-cash',
  title: 'Apply cash',
  needs: 'bank or cash-book lines together with the invoices that they pay, or a ledger with clearing codes',
  *mine(context) {
    for (const book of cashBooks(context.evidence)) {
      const linked = book.payments.filter(
        (payment) => payment.links.length > 0 && context.mayAsk(payment.record),
      );
      const usable = linked.filter((payment) => isUsable(payment, context));
      const indexed = { ...book, index: indexDebts(book.debts) };
      const unrelated = book.payments.filter((payment) => paysNoInvoice(payment, context.evidence));
      for (const payments of groupBy(
        usable,
        (payment) => `${originOf(payment)}/${payment.incoming}`,
      ).values()) {
        for (const window of windowsOf(payments, ({ date }) => date))
          yield worklistOf(window, indexed, unrelated, context);
      }
    }
  },
};

function originOf({ links }: Payment): Origin {
  return links.every(({ basis }) => PEOPLE_SAID_SO.has(basis)) ? 'observed' : 'derived';
}

function isUsable({ links, amount }: Payment, { drop }: MiningContext): boolean {
  if (links.some((link) => !link.sure)) drop('more than one invoice fits the payment');
  else if (sum(links.map((link) => link.amount?.minor ?? 0)) !== amount.minor)
    drop('its invoices do not account for the whole payment');
  else return true;
  return false;
}

/** The ledger shows that people posted the line straight to an account, and to no customer or supplier. */
function paysNoInvoice({ record, links }: Payment, evidence: Evidence): boolean {
  const booked = evidence.linksTo(record.id, 'books');
  const postings = booked.flatMap(({ from }) => evidence.record(from) ?? []).filter(isPosting);
  const entries = postings.flatMap((posting) => entryOf(evidence, posting));
  return (
    links.length === 0 &&
    postings.length > 0 &&
    booked.every(({ sure }) => sure) &&
    !entries.some(isOnPartyAccount)
  );
}

function worklistOf(
  window: Window<Payment>,
  book: CashBook & { index: DebtIndex },
  unrelated: Payment[],
  context: MiningContext,
): Worklist {
  const { first, last, members } = window;
  const origin = members.every((payment) => originOf(payment) === 'observed') ? 'observed' : 'derived';
  const incoming = members.every((payment) => payment.incoming);
  const isKnown = (debt: Debt): boolean => debt.knownAt <= last && (debt.incoming ?? incoming) === incoming;
  const [debts, known] = [book.debts.filter(isKnown), book.index.where(isKnown)];
  const exceptions = unrelated.filter(
    (payment) =>
      origin === 'observed' &&
      payment.incoming === incoming &&
      payment.date >= first &&
      payment.date <= last &&
      context.mayAsk(payment.record),
  );
  const parties = exceptions.length > 0 ? unique(debts.flatMap(({ party }) => party ?? [])) : [];
  const echoes = echoesOf([...members, ...exceptions], debts, window, context);
  const items = [
    ...members.flatMap((payment) => allocationItem(payment, known, first, context) ?? []),
    ...exceptions.flatMap((payment) => exceptionItem(payment, known, parties, context) ?? []),
  ].map((item) => ({ ...item, concealed: echoes.get(item.id) ?? [] }));
  const open = debts.filter((debt) => leftOf(debt, ({ date }) => date < first) !== 0);
  // A statement of account shows, by what it no longer lists, what the payments before it settled.
  const statements = context.evidence.documents.filter(
    ({ kind, knownAt = '' }) => kind === 'account_statement' && knownAt >= first && knownAt <= last,
  );
  const hide = [...[...echoes.values()].flat(), ...statements.map(({ id }) => id)];
  return {
    origin,
    items,
    view: { before: addDays(last, 1), filledBefore: first, hide, show: [] },
    tools: ['allocate'],
    hardestApart: true,
    flagReasons: {
      [NO_INVOICE]: 'It pays no invoice: a charge, interest, tax, pay, a transfer or the like.',
    },
    choice: { argument: 'invoice', options: open.flatMap(({ names }) => names.slice(0, 1)) },
    bystander: items[0]?.evidence[0]?.source,
    brief: (wording) => brief(wording, book.kind, incoming, last),
  };
}

function allocationItem(
  payment: Payment,
  debts: DebtIndex,
  first: IsoDate,
  context: MiningContext,
): WorkItem | undefined {
  const gold: Allocation = new Map(payment.links.map((link) => [link.to, link.amount?.minor ?? 0]));
  const settled = debts.withIds(gold.keys());
  // The link may tell the solver which party to try, but only if the payment's own text confirms that party.
  const account = payment.account ?? settled[0]?.account;
  const party = settled[0]?.party;
  const named =
    payment.account !== undefined ||
    (party && namesParty(payment.narrative, namesOf(context.evidence, party)));
  const payable = debts.where(
    (debt) =>
      debt.date <= payment.date && comparableCurrencies(debt.amount.currency, payment.amount.currency),
  );
  const candidates = named ? payable.onAccount(account) : payable.quotedIn(payment.narrative);
  const open = candidates
    .map((debt) => ({ ...debt, open: openAmount(debt, payment, settled) }))
    .filter((debt) => debt.open !== 0);
  const answer = solveAllocation(payment.narrative, payment.amount.minor, open);
  const agrees = (found: Allocation): boolean =>
    found.size === gold.size && [...found].every(([id, amount]) => gold.get(id) === amount);
  if (!context.witnessed(answer, agrees)) return undefined;
  // An invoice that is paid in full witnesses the amount. A part payment has only its own line.
  const { record: line } = payment.record;
  const isWhole = settled.every(({ id, amount }) => gold.get(id) === amount.minor);
  if (!isWhole && line.type === 'bank_line' && !isWitnessed(line.amount, payment.record, context.evidence)) {
    context.drop(oneReading('amount'));
    return undefined;
  }
  if (settled.some((debt) => clearedBefore(debt, first, context.evidence))) {
    context.drop('a clearing code or paid date shows the answer');
    return undefined;
  }

  const call = (debt: Debt | undefined, minor: number): Call[] =>
    debt
      ? [
          {
            tool: 'allocate',
            arguments: {
              line: payment.id,
              invoice: debt.names[0],
              amount: formatMoney({ ...payment.amount, minor }),
            },
          },
        ]
      : [];
  const unpaid = payable.where((debt) => leftOf(debt, ({ date }) => date < first) > 0);
  const oldestFirst = (some: Debt[]): Debt[] => some.sort((a, b) => compareText(a.date, b.date));
  const theirs = oldestFirst(unpaid.onAccount(account));
  const [quoted] = oldestFirst(unpaid.quotedIn(payment.narrative));
  const whole = (debt: Debt | undefined): Call[] => call(debt, payment.amount.minor);
  return {
    ...queueItem(payment),
    party,
    rules: [
      {
        type: 'sums',
        book: ALLOCATIONS,
        by: 'invoice',
        expected: settled.map(({ id, names }) => ({
          key: { match: 'exact', anyOf: names },
          amount: gold.get(id) ?? 0,
        })),
      },
    ],
    solution: settled.flatMap((debt) => call(debt, gold.get(debt.id) ?? 0)),
    heuristics: {
      [IN_TURN]: whole(
        quoted ?? theirs.find(({ amount }) => amount.minor === payment.amount.minor) ?? theirs.at(-1),
      ),
      'same amount': whole(oldestFirst(unpaid.ofAmount(payment.amount.minor))[0]),
      'number in the narrative': whole(quoted),
      'oldest first': whole(theirs[0]),
      'nearest date': whole(theirs.toSorted((a, b) => daysBetween(a.date, b.date))[0]),
    },
    evidence: settled.map(({ names, knownAt }) => ({
      source: names.find((name) => (context.evidence.document(name)?.knownAt ?? knownAt) === knownAt) ?? '',
      quotes: [],
    })),
  };
}

/**
 * What an agent can know to be left of a debt. If its equal twin is among the answers and was already there
 * when a payment without a reference came, nothing visible says which of the two that payment settled.
 */
function openAmount(debt: Debt, payment: Payment, settled: readonly Debt[]): number {
  const twins = settled.filter((other) => other.id !== debt.id && other.amount.minor === debt.amount.minor);
  return leftOf(debt, ({ link, date }) => {
    const plain =
      link.basis === 'reference' || link.basis === 'remittance' || twins.every((twin) => date < twin.date);
    return date < payment.date && plain;
  });
}

function exceptionItem(
  payment: Payment,
  debts: DebtIndex,
  parties: readonly Party[],
  context: MiningContext,
): WorkItem | undefined {
  const looksLikeOne =
    debts.ofAmount(payment.amount.minor).length > 0 ||
    debts.quotedIn(payment.narrative).length > 0 ||
    parties.some((party) => namesParty(payment.narrative, namesOf(context.evidence, party)));
  if (!context.witnessed(looksLikeOne ? undefined : NO_INVOICE, () => true)) return undefined;
  const held = flagged(payment.id, NO_INVOICE);
  return { ...queueItem(payment), ...held, heuristics: { [IN_TURN]: held.solution }, evidence: [] };
}

function queueItem({
  id,
  record,
  facts,
  amount,
}: Payment): Pick<WorkItem, 'id' | 'facts' | 'currency' | 'subjects' | 'case' | 'concealed'> {
  return {
    id,
    facts,
    currency: amount.currency,
    subjects: [record.row ?? record.document],
    case: record.case,
    concealed: [],
  };
}

function brief(wording: Wording, kind: CashBook['kind'], incoming: boolean, today: IsoDate): string {
  const payments = wording.counted(incoming ? 'receipt' : 'payment');
  const whose = incoming ? 'our customers' : 'our suppliers';
  const opening = wording.oneOf(
    `It is ${today}. We have ${payments} not yet matched to invoices, and I need to know where we stand with ${whose}.`,
    `As of ${today} the queue holds ${payments} that nobody has allocated. Please find what each one settles.`,
    `Today is ${today}. Before I go through the open items with ${whose}, please allocate the ${payments} in your queue.`,
  );
  const naming =
    kind === 'ledger'
      ? "The invoices are rows of the ledger: name each by the id of its row on the party's account."
      : 'Name each invoice by the id of its document; any copy will do.';
  return (
    `${opening}\n\n${naming} One payment may settle several invoices, or part of one. A payment's allocations add up ` +
    'to the money that moved: if it falls short of an invoice, for whatever reason, allocate only what was paid, and ' +
    `give a credit note that was netted off as a negative amount. Flag a line that pays no invoice as ${NO_INVOICE}.`
  );
}
