import { unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Link, Party } from '../../../model/linkage.js';
import type { Money } from '../../../model/money.js';
import { type Evidence, type EvidenceRecord, sourceOf } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import { cell, less, signed } from '../../../tasks/items/places.js';
import { sizeIn } from '../derive/amounts.js';
import { accountKey } from '../look-up-keys.js';
import { entryOf, isPaper, isPosting, type Posting } from './evidence.js';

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

/** How the desk shows what was left of a debt before a day. */
export function deriveLeft({ from, settlements }: Debt, day: IsoDate): Derivation | undefined {
  return less(from, ...settlements.filter(({ date }) => date < day).map((paid) => paid.from));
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

/** The debts that lie outside this part of a large half, and have one of these keys. */
export function debtsElsewhere(
  kind: 'statement' | 'ledger',
  keys: string[],
  before: IsoDate,
  evidence: Evidence,
): Debt[] {
  return evidence
    .elsewhere(kind === 'ledger' ? ['posting'] : ['invoice', 'credit_note'], keys, { before })
    .flatMap((found) => (isPaper(found) && found.record.taxOnly ? [] : debtOf(found, evidence)));
}

export function debtOf(found: EvidenceRecord, evidence: Evidence): Debt[] {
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
