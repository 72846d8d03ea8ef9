import { extended, sum, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Link } from '../../../model/linkage.js';
import { formatMoney, type Money } from '../../../model/money.js';
import type { Evidence, EvidenceRecord, RecordOf } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { sizeIn } from '../derive/amounts.js';
import { type Debt, debtOf, isOnPartyAccount, partyAccount } from './debts.js';
import { entryOf, type Posting, papersIn } from './evidence.js';

export interface Payment {
  id: string;
  record: EvidenceRecord;
  date: IsoDate;
  /** Positive. */
  amount: Money;
  from?: Derivation;
  incoming: boolean;
  narrative: string;
  /** For a ledger line, the party's account that it was posted to. */
  account?: string;
  facts: Record<string, string>;
  links: Link[];
}

/** Payments of one kind, with all that they could settle. */
export interface CashBook {
  kind: 'statement' | 'ledger';
  payments: Payment[];
  debts: Debt[];
}

export function cashBooks(evidence: Evidence): CashBook[] {
  const papers = papersIn(evidence).filter(
    ({ record }) => record.type === 'invoice' || record.type === 'credit_note',
  );
  const lines = evidence.records('bank_line').flatMap((line) => bankPayment(line, evidence));
  const paidPapers = new Set(lines.flatMap(({ links }) => links.map(({ to }) => to)));
  // Where the papers and the statement tell of a payment, the ledger's copy of it is the same work again.
  const hasPaidPaper = (posting: Posting): boolean =>
    entryOf(evidence, posting).some(({ id }) =>
      evidence.linksFrom(id, 'books').some(({ to }) => paidPapers.has(to)),
    );
  const postings = evidence.records('posting').filter(isOnPartyAccount);
  const isPayment = (posting: Posting): boolean =>
    evidence.linksFrom(posting.id, 'pays').length > 0 ||
    (evidence.linksTo(posting.id, 'pays').length === 0 &&
      entryOf(evidence, posting).length <= 2 &&
      touchesBank(posting, evidence));
  const ledgerDebts = postings.filter((posting) => !isPayment(posting) && !hasPaidPaper(posting));
  const debtIds = new Set(ledgerDebts.map(({ id }) => id));
  const ledgerPayments = postings
    .filter(({ id }) => {
      const links = evidence.linksFrom(id, 'pays');
      return links.length > 0 && links.every(({ to }) => debtIds.has(to));
    })
    .map((posting) => ledgerPayment(posting, evidence));
  return [
    { kind: 'statement', payments: lines, debts: papers.flatMap((paper) => debtOf(paper, evidence)) },
    {
      kind: 'ledger',
      payments: ledgerPayments,
      debts: ledgerDebts.flatMap((posting) => debtOf(posting, evidence)),
    },
  ];
}

export function touchesBank(posting: Posting, evidence: Evidence): boolean {
  return entryOf(evidence, posting).some(({ record }) => record.accountClass === 'bank');
}

/** Whether this half may ask about a payment, and the records say for certain what all of it paid. */
export function isExplained({ record, links, amount }: Payment, { mayAsk, drop }: MiningContext): boolean {
  if (links.length === 0 || !mayAsk(record)) return false;
  if (links.some((link) => !link.sure)) drop('more than one invoice fits the payment');
  else if (sum(links.map((link) => link.amount?.minor ?? 0)) !== amount.minor)
    drop('its invoices do not account for the whole payment');
  else return true;
  return false;
}

function bankPayment(line: RecordOf<'bank_line'>, evidence: Evidence): Payment[] {
  const { date, amount, text, party, reference } = line.record;
  if (amount.value.minor === 0) return [];
  const narrative = unique([party?.value, text.value, reference?.value].filter(Boolean)).join(' ');
  return [payment(line, date.value, amount.value, narrative, evidence)];
}

export function ledgerPayment(posting: Posting, evidence: Evidence): Payment {
  const { date, amount, text, reference, account, party, partyCode } = posting.record;
  const cash = { ...amount.value, minor: -amount.value.minor };
  const made = payment(posting, date.value, cash, text?.value ?? reference?.value ?? '', evidence);
  const holder = unique([account.value, partyCode?.value, party?.value].filter(Boolean)).join(' ');
  return extended(made, { account: partyAccount(posting), facts: extended(made.facts, { account: holder }) });
}

function payment(
  record: RecordOf<'bank_line' | 'posting'>,
  date: IsoDate,
  cash: Money,
  narrative: string,
  evidence: Evidence,
): Payment {
  const amount = { ...cash, minor: Math.abs(cash.minor) };
  const incoming = cash.minor > 0;
  const facts = {
    date,
    [incoming ? 'received' : 'paid']: formatMoney(amount),
    text: narrative,
    book: record.document,
  };
  const links = evidence.linksFrom(record.id, 'pays');
  return {
    id: record.row ?? record.id,
    record,
    date,
    amount,
    from: sizeIn(record, 'amount'),
    incoming,
    narrative,
    facts,
    links,
  };
}
