import { compareText, extended, groupBy, sum, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Party } from '../../../model/linkage.js';
import { decimalsOf } from '../../../model/money.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { shared } from '../../../tasks/findings.js';
import { amount, type Fact } from '../../../tasks/items/item.js';
import { less, percent, plus, Quoter, rounded, signed, times } from '../../../tasks/items/places.js';
import { namesParty } from '../derive/allocation.js';
import { discountOn } from '../derive/open-items.js';
import { type Discount, discountOffered } from '../derive/small-print.js';
import { type Debt, isOnPartyAccount, isPartialAccount } from './debts.js';
import { isPosting, namesOf } from './evidence.js';
import { type CashBook, cashBooks, ledgerPayment, type Payment } from './payments.js';

/** An account with more debts than this is a collective one, such as all cash sales, and is not asked about. */
const MOST_DEBTS = 300;

export type AccountDebt = Debt & { minor: number; discount?: Discount };

/** All that passed between the company and one customer or supplier. */
export interface PartyAccount {
  id: string;
  kind: CashBook['kind'];
  /** It is a customer's. */
  incoming: boolean;
  party?: Party;
  names: [string, ...string[]];
  /** For an account in a ledger: that document, and the account's code there. */
  ledger?: { document: string; code: string };
  /** Oldest first. */
  debts: AccountDebt[];
  payments: Payment[];
}

/** Accounts made of papers and bank lines, and those of a ledger that has no papers behind it. */
export function partyAccounts(context: MiningContext): PartyAccount[] {
  const { evidence } = context;
  return shared(evidence, 'party accounts', () =>
    cashBooks(evidence).flatMap((book) => {
      const payments = book.kind === 'ledger' ? ledgerPayments(book, evidence) : bankPayments(book, evidence);
      const keyOf = ({ account, incoming }: Debt): string | undefined =>
        account && incoming !== undefined ? `${account}/${incoming}` : undefined;
      return [...groupBy(book.debts, keyOf)].flatMap(([id, debts]) =>
        accountOf({ id, kind: book.kind }, debts, payments.get(debts[0]?.account ?? '') ?? [], context),
      );
    }),
  );
}

/** The link may tell which party a line is for, but only if its narrative or a quoted number confirms that party. */
function bankPayments({ payments }: CashBook, evidence: Evidence): Map<string, Payment[]> {
  return groupBy(payments, ({ record, links, narrative }) => {
    const party = (evidence.counterparty(record.id) ?? evidence.counterparty(links[0]?.to ?? ''))?.party;
    const quoted = links.some(({ basis }) => basis === 'reference');
    return party && (quoted || namesParty(narrative, namesOf(evidence, party))) ? party.id : undefined;
  });
}

function ledgerPayments({ debts }: CashBook, evidence: Evidence): Map<string, Payment[]> {
  const debtIds = new Set(debts.map(({ id }) => id));
  const others = evidence
    .records('posting')
    .filter((line) => isOnPartyAccount(line) && !debtIds.has(line.id));
  const payments = others.map((line) => ledgerPayment(line, evidence));
  return groupBy(payments, ({ account }) => account);
}

function accountOf(
  { id, kind }: Pick<PartyAccount, 'id' | 'kind'>,
  listed: Debt[],
  payments: Payment[],
  { evidence, world }: MiningContext,
): PartyAccount[] {
  const [first] = listed;
  const source = evidence.record(first?.id ?? '');
  if (!first || !source || listed.length > MOST_DEBTS || isPartialAccount(source, evidence)) return [];
  const posting = isPosting(source) ? source.record : undefined;
  const hasPaper = (line: string): boolean =>
    evidence.linksFrom(line, 'books').some(({ to }) => evidence.record(to)?.record.type === 'invoice');
  if (
    posting &&
    [...listed.map((debt) => debt.id), ...payments.map(({ record }) => record.id)].some(hasPaper)
  )
    return [];
  const own = posting && (posting.party ?? posting.partyCode ?? posting.accountName)?.value;
  const [name, ...aliases] = unique([
    ...(own ? [own] : []),
    ...(first.party ? namesOf(evidence, first.party) : []),
  ]);
  if (!name) return [];

  const incoming = first.incoming === true;
  const debts = listed
    .map((debt) =>
      extended(debt, {
        minor: debt.amount.minor,
        discount: posting ? undefined : discountOffered(world.textOf(debt.names[0] ?? '')),
      }),
    )
    .sort((a, b) => compareText(a.date, b.date) || compareText(a.id, b.id));
  const ledger = posting && {
    document: source.document,
    code: unique([posting.account.value, posting.partyCode?.value].filter(Boolean)).join(' '),
  };
  return [{ id, kind, incoming, party: first.party, names: [name, ...aliases], ledger, debts, payments }];
}

/** The ids by which an agent could name a debt on the day. */
export function namesOn({ names }: Debt, day: IsoDate, evidence: Evidence): string[] {
  return names.filter((name) => (evidence.document(name)?.knownAt ?? day) <= day);
}

/** Earlier than any book. As a view's `filledBefore`, it hides every paid date, status and clearing code. */
export const NEVER_FILLED = '1900-01-01';

/** The discount that paying a debt on the day earns, from the rate that its paper offers. None if it earns nothing. */
export function deriveDiscount(debt: AccountDebt, day: IsoDate, world: World): (Derivation | undefined)[] {
  if (discountOn(debt, day) === 0) return [];
  const rate = Quoter.of(debt.names[0] ?? '', world).number(debt.discount?.percent ?? 0);
  return [rounded(times(debt.from, percent(rate)), decimalsOf(debt.amount.currency))];
}

/**
 * That nothing else is open on an account: its debts known by `known`, less its payments before `paid` and the
 * discounts that they earned, come to what is open.
 */
export function tiesOut(
  account: PartyAccount,
  open: ReadonlyMap<string, number>,
  known: IsoDate,
  paid: IsoDate,
  world: World,
): Fact {
  const debts = account.debts.filter(({ knownAt }) => knownAt <= known);
  const payments = account.payments
    .filter(({ date }) => date < paid)
    .map(({ from, incoming }) => signed(incoming === account.incoming ? 1 : -1, from));
  const discounts = debts.flatMap((debt) => {
    const [only] = debt.settlements;
    const isCut =
      only && !open.has(debt.id) && only.link.amount?.minor === debt.minor - discountOn(debt, only.date);
    return isCut ? deriveDiscount(debt, only.date, world) : [];
  });
  const owed = less(plus(...debts.map(({ from }) => from)), ...payments, ...discounts);
  return amount(sum(debts.map(({ id }) => open.get(id) ?? 0)), debts[0]?.amount.currency ?? '', owed);
}
