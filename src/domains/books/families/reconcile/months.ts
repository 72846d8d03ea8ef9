import { compareText, groupBy, sum, unique } from '../../../../model/collections.js';
import { addDays, earliest, latest } from '../../../../model/dates.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import { shared } from '../../../../tasks/findings.js';
import type { Item, MiningContext } from '../../../../tasks/items/index.js';
import { namingKey } from '../../look-up-keys.js';
import {
  type BankAccount,
  bankAccountsOf,
  type CashRow,
  type Movement,
  type StatementLine,
} from '../../sources/bank-accounts.js';
import { isOnPartyAccount } from '../../sources/debts.js';
import { entryOf, isPosting, type Posting } from '../../sources/evidence.js';
import { type Ledger, type LedgerEntry, type Month, monthOf } from '../../sources/ledgers.js';
import { titleOf } from '../inbox.js';
import { CLEARS_WITHIN_DAYS, chargeItem, matchItem, type Sides, usualAccount } from './items.js';

/** A statement that ends more than this many days before the month's end may have been cut short. */
const QUIET_DAYS = 7;
/** So many earlier lines of one wording are looked up outside a part. Older ones say little of today's habit. */
const EARLIER_LINES = 200;

export interface Reconciliation {
  month: Month;
  items: Item[];
  /** Entries that are taken out of the ledger, for the agent to post. */
  unposted: LedgerEntry[];
  /** What a brief asks for. */
  request: string;
  /** Rows of the other side, for a guesser. */
  candidates: string[];
}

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

const oldestFirst = (postings: Posting[]): Posting[] =>
  postings.sort((a, b) => compareText(a.knownAt ?? '', b.knownAt ?? ''));

/** The entries of earlier direct lines with the same wording, outside this part of a large half. */
function postedElsewhere(
  { words, minor }: StatementLine,
  { first }: Month,
  code: string,
  { document }: Ledger,
  evidence: Evidence,
): Posting[] {
  const key = namingKey(words);
  const read = (): Posting[] =>
    evidence
      .elsewhere(['bank_line'], [key], { before: first, latest: EARLIER_LINES })
      .filter(({ record }) => Math.sign(record.amount.value.minor) === Math.sign(minor))
      .flatMap(({ id }) => evidence.linksTo(id, 'books'))
      .flatMap(({ from, sure }) => (sure && evidence.record(from)) || [])
      .filter(isPosting)
      .filter(
        (row) =>
          row.document === document && row.record.account.value === code && (row.knownAt ?? first) < first,
      )
      .map((row) => entryOf(evidence, row))
      .filter((postings) => postings.length === 2 && !postings.some(isOnPartyAccount))
      .flat();
  return shared(evidence, `posted ${document} ${code} ${first} ${Math.sign(minor)} ${key}`, read);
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

  const { evidence } = context;
  const charges = new Map(
    rows.flatMap((row) => {
      const [line] = row.clearedBy;
      const isCost = row.entry.postings.some(({ record }) =>
        ['expense', 'income'].includes(record.accountClass ?? ''),
      );
      if (!line || !within(line) || !isDirect(line) || !isCost || !subjects.includes(row)) return [];
      const earlier = byWording
        .get(wordingOf(line))
        ?.filter(({ bookedBy }) => bookedBy && bookedBy.date < month.first);
      const outside = postedElsewhere(line, month, code, ledger, evidence);
      const postings = earlier?.flatMap(({ bookedBy }) => bookedBy?.entry.postings ?? []) ?? [];
      const usual = usualAccount(
        line,
        outside.length > 0 ? oldestFirst([...outside, ...postings]) : postings,
        code,
      );
      return usual ? [[row, usual] as const] : [];
    }),
  );
  const [shownRows, shownLines] = [
    account.rows.filter((row) => inSight(row) && !charges.has(row)),
    account.lines.filter(inSight),
  ];
  const statements = unique(lines.map(({ line }) => line.document));
  const amountOf = ({ minor }: Movement): number => minor;
  const sides: Sides = {
    ledger,
    code,
    statements,
    rows: groupBy(shownRows, amountOf),
    lines: groupBy(shownLines, amountOf),
  };
  const items = subjects.flatMap((side) => {
    const row = 'posting' in side ? side : side.bookedBy;
    const seen = row?.clearedBy.filter(({ date }) => date < month.next) ?? [];
    const [line] = seen;
    if (!row || (line && (row === side ? seen.length : 1) < row.clearedBy.length)) {
      context.drop('only part of it had reached the bank');
      return [];
    }
    const usual = charges.get(row);
    if (line && usual) return chargeItem(line, row, usual, sides, evidence);
    // A matched pair is asked from either side, so that an item's side does not give its answer away.
    const fromStatement =
      line && seen.length === 1 && within(line) && (row !== side || /[0-7]$/.test(side.id));
    return fromStatement ? matchItem(line, [row], sides, evidence) : matchItem(row, seen, sides, evidence);
  });
  const request =
    `Agree account ${code} to ${statements.map((id) => titleOf(id, evidence)).join(' and ')} as at ${month.last}. ` +
    'Each item ends up matched, or carried forward as outstanding. Post what the ledger lacks as we would, and match it.';
  const unposted = [...charges.keys()].map(({ entry }) => entry);
  yield { month, items, unposted, request, candidates: [...lines, ...shownRows].map(({ id }) => id) };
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
