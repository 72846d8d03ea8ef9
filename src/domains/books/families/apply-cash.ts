import { extended, groupBy, sum, unique } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import type { LinkBasis, Party } from '../../../model/linkage.js';
import { comparableCurrencies } from '../../../model/money.js';
import type { Evidence } from '../../../tasks/evidence.js';
import {
  amount,
  counted,
  Fact,
  factFamily,
  flag,
  type Item,
  type MiningContext,
  type Queue,
  Reference,
  RIVALLED,
  type Window,
  windowsOf,
  write,
} from '../../../tasks/items/index.js';
import { namesParty, quotesNumber, solveAllocation } from '../derive/allocation.js';
import { quotedKeys, sizeKey } from '../look-up-keys.js';
import { type DebtIndex, indexDebts } from '../sources/debt-index.js';
import {
  clearedBefore,
  type Debt,
  debtsElsewhere,
  deriveLeft,
  isOnPartyAccount,
  isPartialAccount,
  leftOf,
} from '../sources/debts.js';
import { entryOf, isPosting, namesOf } from '../sources/evidence.js';
import { echoesOf } from '../sources/payment-echoes.js';
import { type CashBook, cashBooks, isExplained, type Payment } from '../sources/payments.js';
import { isWitnessed, oneReading } from '../sources/witnessed.js';

const PEOPLE_SAID_SO: ReadonlySet<LinkBasis> = new Set(['clearing', 'remittance', 'register']);
const NO_INVOICE = 'no_invoice';
const IN_TURN = 'the number, else the amount, else the newest; flagged if no party is named';

/** The debts with some keys that an agent can see, but that lie outside this part of a large half. */
type Elsewhere = (keys: string[]) => Debt[];

const quotedElsewhere = (narrative: string, elsewhere: Elsewhere): Debt[] =>
  elsewhere(quotedKeys(narrative)).filter(({ number }) => quotesNumber(narrative, number));

export const applyCash = factFamily({
  id: 'apply-cash',
  title: 'Apply cash',
  divides: 'party',
  needs: 'bank or cash-book lines together with the invoices that they pay, or a ledger with clearing codes',
  *queues(context) {
    for (const book of cashBooks(context.evidence)) {
      const usable = book.payments.filter((payment) => isExplained(payment, context));
      const index = indexDebts(book.debts);
      const unrelated = book.payments.filter((payment) => paysNoInvoice(payment, context.evidence));
      for (const payments of groupBy(
        usable,
        (payment) => `${isObserved(payment)}/${payment.incoming}`,
      ).values())
        for (const window of windowsOf(payments, ({ date }) => date))
          yield queueOf(window, book, index, unrelated, context);
    }
  },
});

const isObserved = ({ links }: Payment): boolean => links.every(({ basis }) => PEOPLE_SAID_SO.has(basis));

/** The ledger shows that people posted the line straight to an account, and to no customer or supplier. */
function paysNoInvoice({ record, links }: Payment, evidence: Evidence): boolean {
  const booked = evidence.linksTo(record.id, 'books');
  const postings = booked.flatMap(({ from }) => evidence.record(from) ?? []).filter(isPosting);
  const isDirect = !postings.flatMap((posting) => entryOf(evidence, posting)).some(isOnPartyAccount);
  return links.length === 0 && postings.length > 0 && booked.every(({ sure }) => sure) && isDirect;
}

function queueOf(
  window: Window<Payment>,
  book: CashBook,
  index: DebtIndex,
  unrelated: Payment[],
  context: MiningContext,
): Queue {
  const { first, last, members } = window;
  const { evidence } = context;
  const [observed, incoming] = [members.every(isObserved), members.every((payment) => payment.incoming)];
  const isKnown = (debt: Debt): boolean => debt.knownAt <= last && (debt.incoming ?? incoming) === incoming;
  const [debts, known] = [book.debts.filter(isKnown), index.where(isKnown)];
  const exceptions = unrelated.filter(
    (one) =>
      observed &&
      one.incoming === incoming &&
      one.date >= first &&
      one.date <= last &&
      context.mayAsk(one.record),
  );
  const parties =
    exceptions.length > 0
      ? unique([
          ...debts.flatMap(({ party }) => party ?? []),
          ...evidence.partiesElsewhere(incoming ? 'buyer' : 'seller', addDays(last, 1)),
        ])
      : [];
  const elsewhere: Elsewhere = (keys) =>
    debtsElsewhere(book.kind, keys, addDays(last, 1), evidence).filter(isKnown);
  const echoes = echoesOf([...members, ...exceptions], debts, window, context);
  const open = debts.filter((debt) => leftOf(debt, ({ date }) => date < first) !== 0);
  const items = [...members, ...exceptions].map((payment): Item => {
    const { id, facts, record } = payment;
    return {
      id,
      facts,
      currency: payment.amount.currency,
      subjects: [record.row ?? record.document],
      case: record.case,
      concealed: echoes.get(id),
      ...(payment.links.length > 0
        ? allocation(payment, known, elsewhere, first, evidence)
        : noInvoice(payment, known, elsewhere, open, parties, evidence)),
    };
  });
  // A statement of account shows, by what it no longer lists, what the payments before it settled.
  const statements = evidence
    .documentsOfKind('account_statement')
    .filter(({ knownAt = '' }) => knownAt >= first && knownAt <= last);
  const hide = [...[...echoes.values()].flat(), ...statements.map(({ id }) => id)];
  const naming =
    book.kind === 'ledger' ? "its row on the party's account in the ledger" : 'its document, in any copy';
  return {
    origin: observed ? 'observed' : 'derived',
    items,
    view: { before: addDays(last, 1), filledBefore: first, hide, show: [] },
    tools: ['allocate'],
    hardestApart: true,
    flagReasons: {
      [NO_INVOICE]: 'It pays no invoice: a charge, interest, tax, pay, a transfer or the like.',
    },
    choice: { argument: 'invoice', options: open.flatMap(({ names }) => names.slice(0, 1)) },
    brief: (wording) =>
      `As of ${last} we have ${wording.counted(incoming ? 'receipt' : 'payment')} that nobody has allocated. Please find what each settles.\n\n` +
      `Name each invoice by the id of ${naming}. A payment's allocations add up to the money that moved, with a ` +
      `credit note as a negative amount. Flag a line that pays no invoice as ${NO_INVOICE}.`,
  };
}

function allocation(
  payment: Payment,
  debts: DebtIndex,
  elsewhere: Elsewhere,
  first: IsoDate,
  evidence: Evidence,
): Partial<Item> {
  const { narrative, record } = payment;
  const { minor, currency } = payment.amount;
  const shares = new Map(payment.links.map((link) => [link.to, link.amount?.minor ?? 0]));
  const settled = debts.withIds(shares.keys());
  const { party, account } = { ...settled[0], ...(payment.account && { account: payment.account }) };
  const isPayable = (debt: Debt): boolean =>
    debt.date <= payment.date && comparableCurrencies(debt.amount.currency, currency);
  const payable = debts.where(isPayable);

  // The party's other invoices are the rivals if the payment names the party, and otherwise it must quote its own.
  const named = payment.account !== undefined || (party && namesParty(narrative, namesOf(evidence, party)));
  // Where only some of the account is at hand, its rivals are unknown, so the payment must quote its invoices too.
  const isOnAccount = named && !isPartialAccount(evidence.record(settled[0]?.id ?? ''), evidence);
  const quotedDebts = (): Debt[] =>
    [...payable.quotedIn(narrative), ...quotedElsewhere(narrative, elsewhere).filter(isPayable)].filter(
      (debt) => !named || debt.account === account,
    );
  const rivals = (isOnAccount ? payable.onAccount(account) : quotedDebts())
    .filter((debt) => openAmount(debt, payment, settled) !== 0)
    .map((debt) => extended(debt, { open: openAmount(debt, payment, settled) }));
  const only = solveAllocation(narrative, minor, rivals);
  const isSole =
    only?.size === shares.size && settled.length === shares.size && settled.every(({ id }) => only.has(id));
  // An invoice that is paid in full witnesses the amount. A part payment has only its own line.
  const isWhole = sum(settled.map((debt) => debt.amount.minor)) === minor;
  const isSure =
    isWhole || record.record.type !== 'bank_line' || isWitnessed(record.record.amount, record, evidence);

  const allocate = (debt: Debt | undefined, share = amount(minor, currency)) =>
    debt ? write('allocate', { invoice: new Reference(debt.names), amount: share }) : [];
  const unpaid = payable.where((debt) => leftOf(debt, ({ date }) => date < first) > 0);
  const [theirs, [quoted]] = [unpaid.onAccount(account), unpaid.quotedIn(narrative)];
  return {
    party,
    answer: settled.flatMap((debt) => {
      const [share = 0, left] = [shares.get(debt.id), leftOf(debt, ({ date }) => date < payment.date)];
      const from = share < left && settled.length === 1 ? payment.from : deriveLeft(debt, payment.date);
      return allocate(debt, amount(share, currency, from));
    }),
    doubt:
      (!isSole && RIVALLED) ||
      (!isSure && oneReading('amount')) ||
      (settled.some((debt) => clearedBefore(debt, first, evidence)) &&
        'a clearing code or paid date shows the answer'),
    baselines: {
      [IN_TURN]: allocate(quoted ?? theirs.find((debt) => debt.amount.minor === minor) ?? theirs.at(-1)),
      'same amount': allocate(unpaid.ofAmount(minor)[0]),
    },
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

/** No open invoice has its amount, and it names neither an invoice nor a party. */
function noInvoice(
  payment: Payment,
  debts: DebtIndex,
  elsewhere: Elsewhere,
  open: readonly Debt[],
  parties: readonly Party[],
  evidence: Evidence,
): Partial<Item> {
  const { narrative, amount: money } = payment;
  const looksLikeOne =
    debts.ofAmount(money.minor).length + debts.quotedIn(narrative).length > 0 ||
    quotedElsewhere(narrative, elsewhere).length > 0 ||
    elsewhere([sizeKey(money.minor)]).some((debt) => debt.amount.minor === money.minor) ||
    parties.some((party) => namesParty(narrative, namesOf(evidence, party)));
  const papers = open
    .flatMap(({ id }) => evidence.record(id) ?? [])
    .filter(({ knownAt = '9' }) => knownAt <= payment.date);
  const value = String(Number(amount(money.minor, money.currency).value));
  const equal = counted(unique(papers.map(({ document }) => document)), 'invoice', [
    { column: 'total', is: 'equals', value },
  ]);
  return {
    answer: flag(NO_INVOICE),
    because: [new Fact('0', equal)],
    doubt: looksLikeOne && RIVALLED,
    baselines: { [IN_TURN]: flag(NO_INVOICE) },
  };
}
