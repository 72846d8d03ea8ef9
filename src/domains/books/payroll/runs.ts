import { groupBy, sum, unique } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';
import type { PostingRecord } from '../records.js';
import { type BookRecord, payeeOf, personOfAccount, saysPay } from './recognise.js';

/** One payment of pay: a row, or the postings that book it. */
export interface Payment {
  rows: BookRecord[];
  payees: string[];
  /** Its rows do not balance by themselves, so they may merge only with each other. */
  confined?: true;
}

/** Rows that give way to one row of their total. */
export interface Merge {
  kept: BookRecord;
  dropped: BookRecord[];
  minor: number;
  label: string;
  /** How many people's pay it holds. */
  people: number;
  /** It holds other business too, so it has no one category. */
  mixed?: true;
}

const FEWEST_PEOPLE = 5;
const RUN_DAYS = 3;
const RUN_LABEL = 'Payroll total';
const SMALL_LABEL = 'Withheld lines';

export const minorOf = (record: BookRecord): number => record.amount?.value.minor ?? 0;

/** `rows` are oldest first, and so are the payments. */
export function findPayments(rows: BookRecord[], tabular: boolean): Payment[] {
  const staff = new Set(rows.filter(saysPay).map(payeeOf).filter(Boolean));
  if (staff.size === 0) return [];
  // A bonus or an advance often carries the name alone. In a ledger the account says what is pay.
  const isPay = (row: BookRecord): boolean =>
    (saysPay(row) || (row.type === 'bank_line' && minorOf(row) < 0)) && staff.has(payeeOf(row));
  const entries = groupBy(rows, (row) => (row.type === 'posting' ? row.entry : row));
  return [...entries.values()].flatMap((entry) => {
    const paid = entry.filter(isPay);
    if (paid.length === 0) return [];
    const payees = unique(paid.map(payeeOf));
    const isOtherBusiness = (row: BookRecord): boolean =>
      row.type === 'posting' && row.accountClass !== 'bank' && !saysPay(row) && !staff.has(payeeOf(row));
    // A plain-text entry has one payee, so all of it is that person's.
    if (!tabular || !entry.some(isOtherBusiness)) return [{ rows: entry, payees }];
    const balanced = withCounterparts(entry, paid);
    return [balanced ? { rows: balanced, payees } : { rows: paid, payees, confined: true }];
  });
}

/** An entry that books a day's banking gives up only its pay, each posting with the one that balances it. */
function withCounterparts(entry: BookRecord[], paid: BookRecord[]): BookRecord[] | undefined {
  const part = new Set(paid);
  for (const row of paid) {
    const other = entry.find((candidate) => !part.has(candidate) && minorOf(candidate) === -minorOf(row));
    if (other) part.add(other);
  }
  return sum([...part].map(minorOf)) === 0 ? entry.filter((row) => part.has(row)) : undefined;
}

/**
 * Merges each run into its last payment. Runs of under five people are pooled until there are five, or no more.
 * Only payments on the same accounts merge, so every account's total, and every entry's balance, stays.
 */
export function planMerges(payments: Payment[]): Merge[] {
  return [
    ...groupBy(payments, (payment) => (payment.confined ? payment : shapeOf(payment))).values(),
  ].flatMap((alike) => {
    const runs = runsOf(alike);
    const large = runs.filter((run) => headCount(run) >= FEWEST_PEOPLE);
    const pools: Payment[][] = [];
    let pool: Payment[] = [];
    for (const run of runs.filter((other) => !large.includes(other))) {
      pool.push(...run);
      if (headCount(pool) < FEWEST_PEOPLE) continue;
      pools.push(pool);
      pool = [];
    }
    if (pool.length > 0) {
      // A few left over would stand out, so they join the last pool, or else the last run.
      const host = pools.pop() ?? large.pop() ?? [];
      const joined = new Set([...host, ...pool]);
      pools.push(alike.filter((payment) => joined.has(payment)));
    }
    return [
      ...large.flatMap((run) => mergesOf(run, RUN_LABEL)),
      ...pools.flatMap((run) => mergesOf(run, SMALL_LABEL)),
    ];
  });
}

function runsOf(payments: Payment[]): Payment[][] {
  const dateOf = (payment?: Payment): string | undefined => payment?.rows[0]?.date?.value;
  const runs: Payment[][] = [];
  for (const payment of payments) {
    const run = runs.at(-1);
    const [start, day] = [dateOf(run?.[0]), dateOf(payment)];
    if (run && (!start || !day || Math.abs(daysBetween(start, day)) <= RUN_DAYS)) run.push(payment);
    else runs.push([payment]);
  }
  return runs;
}

function mergesOf(run: Payment[], label: string): Merge[] {
  const slots = groupBy(
    run.flatMap(({ rows }) => rows),
    slotOf,
  );
  const people = headCount(run);
  return [...slots.values()].flatMap((rows) => {
    const kept = rows.at(-1);
    return kept ? [{ kept, dropped: rows.slice(0, -1), minor: sum(rows.map(minorOf)), label, people }] : [];
  });
}

function headCount(run: Payment[]): number {
  return new Set(run.flatMap(({ payees }) => payees)).size;
}

function shapeOf({ rows }: Payment): string {
  return unique(rows.map(slotOf)).sort().join('\n');
}

/** Rows of one slot may be added up. Each person's own pay account counts as the same account. */
export function slotOf(row: BookRecord): string {
  const account = row.type === 'posting' ? accountOf(row) : '';
  return `${account} ${Math.sign(minorOf(row))} ${row.amount?.value.currency}`;
}

function accountOf(posting: PostingRecord): string {
  return personOfAccount(posting) ? `staff ${posting.account.value.slice(0, 3)}` : posting.account.value;
}
