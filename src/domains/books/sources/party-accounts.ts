import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Party } from '../../../model/linkage.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { shared } from '../../../tasks/findings.js';
import { namesParty } from '../solvers/allocation.js';
import { type Charge, followAccount, type OpenBefore } from '../solvers/open-items.js';
import { discountOffered } from '../solvers/small-print.js';
import { isPosting, namesOf } from './evidence.js';
import {
  type CashBook,
  cashBooks,
  type Debt,
  isOnPartyAccount,
  ledgerPayment,
  type Payment,
  partyAccount,
} from './payments.js';

/** An account with more debts than this is a collective one, such as all cash sales, and is not asked about. */
const MOST_DEBTS = 300;

export type AccountDebt = Debt & Charge;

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
  /** The blind solver's view of it. */
  openBefore: OpenBefore;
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
  const payments = others.map((line) => ({ ...ledgerPayment(line, evidence), account: partyAccount(line) }));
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
  if (!first || !source || listed.length > MOST_DEBTS) return [];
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
    .map((debt) => ({
      ...debt,
      minor: debt.amount.minor,
      discount: posting ? undefined : discountOffered(world.textOf(debt.names[0] ?? '')),
    }))
    .sort((a, b) => compareText(a.date, b.date) || compareText(a.id, b.id));
  const receipts = payments.map(({ date, narrative, amount, incoming: received }) => ({
    date,
    narrative,
    minor: received === incoming ? amount.minor : -amount.minor,
  }));
  let followed: OpenBefore | undefined;
  const openBefore: OpenBefore = (day) => {
    followed ??= followAccount(debts, receipts);
    return followed(day);
  };
  const ledger = posting && {
    document: source.document,
    code: unique([posting.account.value, posting.partyCode?.value].filter(Boolean)).join(' '),
  };
  return [
    {
      id,
      kind,
      incoming,
      party: first.party,
      names: [name, ...aliases],
      ledger,
      debts,
      payments,
      openBefore,
    },
  ];
}

/** The ids by which an agent could name a debt on the day. */
export function namesOn({ names }: Debt, day: IsoDate, evidence: Evidence): string[] {
  return names.filter((name) => (evidence.document(name)?.knownAt ?? day) <= day);
}
