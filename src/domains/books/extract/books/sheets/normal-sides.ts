import { groupBy, sum } from '../../../../../model/collections.js';
import type { PostingRecord } from '../../../records.js';

const DEBIT_NORMAL: readonly unknown[] = ['bank', 'receivable', 'expense'];
const CREDIT_NORMAL: readonly unknown[] = ['income', 'payable'];
const MOST_UNKNOWN = 5;
const MOST_ROUNDS = 8;

/** By account, the sum of some lines that may be one entry. */
type Totals = [account: string, minor: number][];

/** Reports give no entry numbers, so lines are tried together by day, by paper and as pairs of one amount. */
function likelyEntries(postings: PostingRecord[]): Totals[] {
  const paperOf = ({ date, reference, party }: PostingRecord): string =>
    [date.value, reference?.value, party?.value].join('\n');
  const keys = [
    ({ date }: PostingRecord) => date.value,
    paperOf,
    ({ date, amount }: PostingRecord) => `${date.value} ${Math.abs(amount.value.minor)}`,
  ];
  return keys
    .flatMap((keyOf) => [...groupBy(postings, keyOf).values()])
    .filter((lines) => lines.length > 1)
    .map((lines) =>
      [...groupBy(lines, ({ account }) => account.value)].map(([account, own]): Totals[number] => [
        account,
        sum(own.map(({ amount }) => amount.value.minor)),
      ]),
    );
}

/** The signs of the unsettled accounts, if just one choice of them balances the entry. */
function solve(entry: Totals, signs: Map<string, number>): [string, number][] {
  const unknown = entry.filter(([account, minor]) => minor !== 0 && !signs.has(account));
  if (unknown.length === 0 || unknown.length > MOST_UNKNOWN) return [];
  const known = sum(entry.map(([account, minor]) => minor * (signs.get(account) ?? 0)));
  const signOf = (choice: number, at: number): number => ((choice >> at) & 1 ? -1 : 1);
  const [choice, rival] = Array.from({ length: 2 ** unknown.length }, (_, at) => at).filter(
    (tried) => known + sum(unknown.map(([, minor], at) => minor * signOf(tried, at))) === 0,
  );
  return choice === undefined || rival !== undefined
    ? []
    : unknown.map(([account], at) => [account, signOf(choice, at)]);
}

/**
 * A report may sign each amount by its account's normal side, so that sales and debts grow by positive
 * amounts. Gives the accounts whose signs must turn for the entries to balance. Needs `accountClass`.
 */
export function creditNormalAccounts(postings: PostingRecord[]): Set<string> {
  const entries = likelyEntries(postings);
  const classes = new Map(postings.map(({ account, accountClass }) => [account.value, accountClass]));
  const signs = new Map<string, number>();
  const spreadFrom = (accounts: string[], sign: number): void => {
    for (const account of accounts) if (!signs.has(account)) signs.set(account, sign);
    for (let round = 0, settled = 0; round < MOST_ROUNDS && settled < signs.size; round++) {
      settled = signs.size;
      const votes = groupBy(
        entries.flatMap((entry) => solve(entry, signs)),
        ([account]) => account,
      );
      for (const [account, cast] of votes) signs.set(account, sum(cast.map(([, vote]) => vote)) < 0 ? -1 : 1);
    }
  };
  const ofClass = (...wanted: unknown[]): string[] =>
    [...classes].flatMap(([account, own]) => (wanted.includes(own) ? account : []));
  // Names mislead, as with "Bank loan", so the entries settle all that they can from the fewest names.
  spreadFrom(ofClass('bank').slice(0, 1), 1);
  spreadFrom(ofClass(...DEBIT_NORMAL), 1);
  spreadFrom(ofClass(...CREDIT_NORMAL), -1);
  // A report starts with its assets.
  spreadFrom([...classes.keys()].slice(0, 1), 1);
  return new Set([...signs].flatMap(([account, sign]) => (sign < 0 ? account : [])));
}
