import { groupBy } from '../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import type { Evidence, RecordOf } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import { foldText } from '../../../text/folding.js';
import { isOnPartyAccount } from './debts.js';
import type { Posting } from './evidence.js';
import type { PartyAccount } from './party-accounts.js';
import { touchesBank } from './payments.js';

/** A line older than this many days is taken to be settled, unless a paid date or a clearing code says otherwise. */
const OPEN_DAYS = 90;

export const PAPERLESS = 'the books show an open invoice whose document cannot be seen';

type DebtRow = Posting | RecordOf<'list_row'>;

/** By party, the lines of ledgers and invoice registers that raise a debt. */
function linesByParty(evidence: Evidence): Map<string, DebtRow[]> {
  const rows = evidence.records('list_row');
  const registers = new Set(
    rows.filter(({ id }) => evidence.linksFrom(id, 'registers').length > 0).map(({ document }) => document),
  );
  const raisesDebt = (line: Posting): boolean =>
    isOnPartyAccount(line) &&
    line.record.amount.value.minor > 0 === (line.record.accountClass === 'receivable') &&
    !touchesBank(line, evidence);
  const lines = [
    ...evidence.records('posting').filter(raisesDebt),
    ...rows.filter(({ document }) => registers.has(document)),
  ];
  return groupBy(lines, ({ id }) => evidence.counterparty(id)?.party.id);
}

/**
 * Whether the books before `start` show an open invoice, dated up to `upTo`, that is none of the account's papers
 * known by `day`. A clerk would count it or query it, so an answer made from the papers alone is not the only one.
 */
export function hasPaperlessDebt(
  account: PartyAccount,
  { start, day, upTo }: Record<'start' | 'day' | 'upTo', IsoDate>,
  evidence: Evidence,
): boolean {
  if (account.ledger || !account.party) return false;
  const papers = account.debts.filter(({ knownAt }) => knownAt <= day);
  const ids = new Set(papers.map(({ id }) => id));
  const numbers = new Set(papers.map(({ number = '' }) => foldText(number)));
  return (shared(evidence, 'debt lines', () => linesByParty(evidence)).get(account.party.id) ?? []).some(
    ({ id, knownAt = start, record }) => {
      const date = record.date?.value ?? knownAt;
      if (knownAt >= start || date > upTo || !record.reference) return false;
      const settled = (record.type === 'posting' ? record.clearedOn : record.paidOn)?.value;
      const links = evidence.linksFrom(id, record.type === 'posting' ? 'books' : 'registers');
      return (
        (settled ? settled >= start : daysBetween(date, start) <= OPEN_DAYS) &&
        !numbers.has(foldText(record.reference.value)) &&
        !links.some(({ to }) => ids.has(to))
      );
    },
  );
}
