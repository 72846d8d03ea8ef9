import { extended, sum, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Link, Party } from '../../../model/linkage.js';
import { formatMoney, type Money } from '../../../model/money.js';
import { type Evidence, type EvidenceRecord, type RecordOf, sourceOf } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { shared } from '../../../tasks/findings.js';
import { cell, less, signed } from '../../../tasks/items/places.js';
import { sizeIn } from '../derive/amounts.js';
import { accountKey } from '../look-up-keys.js';
import { entryOf, isPaper, isPosting, type Posting, papersIn } from './evidence.js';

/** Something that a payment can settle: a paper, or a line on a party's account in a ledger without papers. */
export interface Debt {
  id: string;
  /** Its document or row first, then the others by which an agent may fairly name it. */
  names: string[];
  date: IsoDate;
  knownAt: IsoDate;
  number?: string;
  /** Negative for a credit note. */
  amount: Money;
  /** Where the desk shows that amount. */
  from?: Derivation;
  /** Debts and payments with the same account can meet. */
  account?: string;
  party?: Party;
  /** Whether settling it brings money in. Unknown when we cannot tell which party is the company. */
  incoming?: boolean;
  /** A settlement has `from` only if it took a whole payment. */
  settlements: { link: Link; date: IsoDate; from?: Derivation }[];
}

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

export function isOnPartyAccount({ record }: Posting): boolean {
  return record.accountClass === 'receivable' || record.accountClass === 'payable';
}

/** What is left of a debt once the settlements that `counts` accepts are taken off. */
export function leftOf(debt: Debt, counts: (settlement: Debt['settlements'][number]) => boolean): number {
  let left = debt.amount.minor;
  for (const settlement of debt.settlements)
    if (counts(settlement)) left -= settlement.link.amount?.minor ?? debt.amount.minor;
  return left;
}

/** The same from the desk, as it stood before a day. */
export function deriveLeft({ from, settlements }: Debt, day: IsoDate): Derivation | undefined {
  return less(from, ...settlements.filter(({ date }) => date < day).map((paid) => paid.from));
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

/** A clearing code or paid date from before the day marks a debt that was not settled until later. */
export function clearedBefore(debt: Debt, day: IsoDate, evidence: Evidence): boolean {
  const logged = evidence.linksTo(debt.id, 'registers').map(({ from }) => from);
  const marks = [debt.id, ...logged].map((id) => {
    const record = evidence.record(id)?.record;
    if (record?.type === 'posting') return record.clearedOn?.value;
    return record?.type === 'list_row' ? record.paidOn?.value : undefined;
  });
  return (
    debt.settlements.every(({ date }) => date >= day) &&
    marks.some((mark) => mark !== undefined && mark < day)
  );
}

export function partyAccount({ document, record }: Posting): string {
  return [document, record.account.value, (record.partyCode ?? record.party)?.value].join('/');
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

/** Whether the part of a large half that is being mined lacks some of the account that a debt or a payment is on. */
export function isPartialAccount(line: EvidenceRecord | undefined, evidence: Evidence): boolean {
  if (!line || !isPosting(line)) return Boolean(evidence.counterparty(line?.id ?? '')?.party.isPartial);
  const key = accountKey(line.record) ?? '';
  return shared(
    evidence,
    `partial ${key}`,
    () => evidence.elsewhere(['posting'], [key], { latest: 1 }).length > 0,
  );
}

/** The debts outside that part which have one of these keys. */
export function debtsElsewhere(
  kind: CashBook['kind'],
  keys: string[],
  before: IsoDate,
  evidence: Evidence,
): Debt[] {
  return evidence
    .elsewhere(kind === 'ledger' ? ['posting'] : ['invoice', 'credit_note'], keys, { before })
    .flatMap((found) => (isPaper(found) && found.record.taxOnly ? [] : debtOf(found, evidence)));
}

function debtOf(found: EvidenceRecord, evidence: Evidence): Debt[] {
  const { id, knownAt } = found;
  const settlements = evidence.linksTo(id, 'pays').flatMap((link) => {
    const paidBy = evidence.record(link.from);
    // A paper is settled by the bank's line; the ledger's line for the same payment must not count twice.
    const counts = link.sure && paidBy?.knownAt && isPosting(paidBy) === isPosting(found);
    if (!counts || !paidBy.knownAt) return [];
    const paid = 'amount' in paidBy.record ? (paidBy.record.amount?.value.minor ?? 0) : 0;
    const from = Math.abs(paid) === link.amount?.minor ? signed(paid, cell(paidBy.id, 'amount')) : undefined;
    return [{ link, date: paidBy.knownAt, from }];
  });
  const counterparty = evidence.counterparty(id);
  const party = counterparty?.party;
  if (isPaper(found)) {
    const { type, date, number, total, payable } = found.record;
    const amount = (payable?.value.minor ? payable : total)?.value;
    if (!amount || !date || !knownAt) return [];
    const minor = type === 'credit_note' ? -Math.abs(amount.minor) : amount.minor;
    const copies = evidence.copiesOf(found.document);
    const earliestCopy =
      copies.map((copy) => evidence.document(copy)?.knownAt ?? knownAt).sort()[0] ?? knownAt;
    const incoming = counterparty && counterparty.role === 'buyer';
    const debt = {
      id,
      settlements,
      party,
      date: date.value,
      knownAt: earliestCopy,
      number: number?.value,
      amount: { ...amount, minor },
      from: signed(minor, sizeIn(found, payable?.value.minor ? 'payable' : 'total')),
      names: [...copies],
      account: party?.id,
      incoming,
    };
    return [debt];
  }
  if (!isPosting(found) || !found.row || !knownAt) return [];
  const { date, amount, accountClass } = found.record;
  const entry = entryOf(evidence, found);
  const ownEntry = entry.filter(isOnPartyAccount).length === 1 ? entry : [];
  const incoming = accountClass === 'receivable';
  const minor = incoming ? amount.value.minor : -amount.value.minor;
  const names = unique([found.row, ...ownEntry.map(sourceOf)]);
  const debt = {
    id,
    settlements,
    party,
    date: date.value,
    knownAt,
    number: found.record.reference?.value,
    amount: { ...amount.value, minor },
    from: signed(minor, sizeIn(found, 'amount')),
    names,
    account: partyAccount(found),
    incoming,
  };
  return [debt];
}
