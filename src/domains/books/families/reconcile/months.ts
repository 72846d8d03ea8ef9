import { groupBy, sum, unique } from '../../../../model/collections.js';
import { addDays, earliest, latest } from '../../../../model/dates.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import { CLEARS_WITHIN_DAYS, type Movement } from '../../solvers/bank-match.js';
import {
  type BankAccount,
  bankAccountsOf,
  type CashRow,
  type StatementLine,
} from '../../sources/bank-accounts.js';
import { type Ledger, type LedgerEntry, type Month, monthOf } from '../../sources/ledgers.js';
import { isOnPartyAccount } from '../../sources/payments.js';
import { chargeItem, matchItem, type Sides, solveCharge } from './items.js';

/** A statement that ends more than this many days before the month's end may have been cut short. */
const QUIET_DAYS = 7;

export interface Reconciliation {
  month: Month;
  code: string;
  items: WorkItem[];
  /** Entries that are taken out of the ledger, for the agent to post. */
  unposted: LedgerEntry[];
  /** Where the month's statement is, for a brief. */
  statements: string;
  /** Rows of the other side, for a guesser. */
  candidates: string[];
}

export const RECONCILE_RULES =
  'Each such item is a line of the statement or a row of the ledger. Match it to its other side, which is dated ' +
  `within ${CLEARS_WITHIN_DAYS} days of it, perhaps in the month before. One ledger row may cover several statement ` +
  'lines. Mark a ledger row as outstanding if the bank has not seen it by the end of the month. If a statement line ' +
  'is not in the ledger, post it as we have posted its like before, then match it to that journal.';

export function* reconciliationsOf(ledger: Ledger, context: MiningContext): Generator<Reconciliation> {
  for (const account of bankAccountsOf(ledger, context.evidence)) {
    const byWording = groupBy(account.lines, (line) => (isDirect(line) ? wordingOf(line) : undefined));
    for (const name of unique(account.lines.map(({ date }) => date.slice(0, 7))).sort()) {
      yield* reconcileMonth(monthOf(`${name}-01`), account, byWording, ledger, context);
    }
  }
}

const wordingOf = ({ words, minor }: StatementLine): string => `${Math.sign(minor)} ${words.join(' ')}`;

/** Booked straight to one account, as a fee or interest is, with no party's invoice behind it. */
function isDirect({ bookedBy, words }: StatementLine): boolean {
  const postings = bookedBy?.entry.postings ?? [];
  return words.length > 0 && postings.length === 2 && !postings.some(isOnPartyAccount);
}

function* reconcileMonth(
  month: Month,
  account: BankAccount,
  byWording: Map<string, StatementLine[]>,
  ledger: Ledger,
  context: MiningContext,
): Generator<Reconciliation> {
  const { code } = account;
  const within = ({ date }: Movement): boolean => date >= month.first && date < month.next;
  const since = addDays(month.first, -2 * CLEARS_WITHIN_DAYS);
  const inSight = ({ date }: Movement): boolean => date >= since && date < month.next;
  const lines = account.lines.filter(within);
  const rows = account.rows.filter(within);
  const subjects = [
    ...rows.filter(({ clearedBy }) => clearedBy.length > 0),
    ...lines.filter(({ bookedBy }) => bookedBy && bookedBy.date < month.first),
  ].filter((side) => context.mayAsk('posting' in side ? side.posting : side.line));
  const obstacle = obstacleTo(month, rows, lines, account, ledger);
  if (obstacle) for (const _ of subjects) context.drop(obstacle);
  if (obstacle || subjects.length === 0) return;

  const precedentsOf = (line: StatementLine): StatementLine[] =>
    (byWording.get(wordingOf(line)) ?? []).filter(({ bookedBy }) => bookedBy && bookedBy.date < month.first);
  const isCharge = ({ clearedBy: [line], entry }: CashRow): boolean =>
    line !== undefined &&
    within(line) &&
    isDirect(line) &&
    entry.postings.some(
      ({ record }) => record.accountClass === 'expense' || record.accountClass === 'income',
    ) &&
    solveCharge(line, precedentsOf(line), code) !== undefined;
  const charges = new Set(subjects.filter((side) => 'posting' in side && isCharge(side)));
  const sides: Sides = {
    ledger,
    code,
    rows: account.rows.filter((row) => inSight(row) && !charges.has(row)),
    lines: account.lines.filter(inSight),
  };
  const unposted: LedgerEntry[] = [];
  const items = subjects.flatMap((side) => {
    if (!('posting' in side)) return broughtForward(side, sides, context);
    const seen = side.clearedBy.filter(({ date }) => date < month.next);
    const [line] = seen;
    if (line && charges.has(side)) {
      const posted = chargeItem(line, side, precedentsOf(line), sides, context);
      if (posted.length > 0) unposted.push(side.entry);
      return posted;
    }
    if (line && seen.length < side.clearedBy.length) {
      context.drop('only part of it had reached the bank');
      return [];
    }
    // A matched pair is asked from either side, so that an item's side does not give its answer away.
    const fromStatement = line && seen.length === 1 && within(line) && /[0-7]$/.test(side.id);
    return fromStatement ? matchItem(line, [side], sides, context) : matchItem(side, seen, sides, context);
  });
  const statements = unique(lines.map(({ line }) => line.document))
    .map((id) => `"${context.evidence.document(id)?.path}" (${id})`)
    .join(' and ');
  const candidates = [...lines, ...sides.rows].map(({ id }) => id);
  yield { month, code, items, unposted, statements, candidates };
}

/** A ledger row that was outstanding last month may appear on this month's statement. */
function broughtForward(line: StatementLine, sides: Sides, context: MiningContext): WorkItem[] {
  if (line.bookedBy?.clearedBy.length === 1) return matchItem(line, [line.bookedBy], sides, context);
  context.drop('only part of it had reached the bank');
  return [];
}

/**
 * The pairs come from our matching, not the bookkeeper's, so the month's sums must confirm them with nothing left
 * over.
 */
function obstacleTo(
  month: Month,
  rows: readonly CashRow[],
  lines: readonly StatementLine[],
  account: BankAccount,
  ledger: Ledger,
): string | undefined {
  const reach = [latest(account.lines.map(({ date }) => date)) ?? '', ledger.lastDay];
  if (reach.some((day) => day < addDays(month.last, -QUIET_DAYS))) return 'the books end within its month';
  const unexplained =
    sum(rows.map(({ clearedBy, minor }) => (clearedBy.length > 0 ? 0 : minor))) -
    sum(lines.map(({ bookedBy, minor }) => (bookedBy ? 0 : minor)));
  // A statement may run newest first, so any line of the first day could be the one that follows the opening balance.
  const firstDay = earliest(lines.map(({ date }) => date));
  const opensBooks =
    rows[0] === account.rows[0] &&
    lines.some(
      ({ date, minor, line }) =>
        date === firstDay && line.record.balance?.value.minor === unexplained + minor,
    );
  return unexplained === 0 || opensBooks ? undefined : 'its month does not reconcile';
}
