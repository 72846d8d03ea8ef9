import { groupBy, sum } from '../../../model/collections.js';
import type { PostingRecord } from '../../../model/records.js';

const minorOf = ({ amount }: PostingRecord): number => amount.value.minor;
const accountOf = ({ account }: PostingRecord): string => account.value;
const DEBIT_NORMAL: readonly unknown[] = ['bank', 'receivable', 'expense'];
const CREDIT_NORMAL: readonly unknown[] = ['income', 'payable'];

/** For each account, how often another has the same sign (positive) or the opposite one, by two-line entries. */
function votesBetween(postings: PostingRecord[]): Map<string, Map<string, number>> {
  const votes = new Map<string, Map<string, number>>();
  const vote = (from: PostingRecord, to: PostingRecord): void => {
    const own = votes.get(accountOf(from)) ?? new Map<string, number>();
    own.set(accountOf(to), (own.get(accountOf(to)) ?? 0) - Math.sign(minorOf(from) * minorOf(to)));
    votes.set(accountOf(from), own);
  };
  const keyOf = (posting: PostingRecord): string =>
    [posting.date.value, posting.reference?.value, posting.party?.value, Math.abs(minorOf(posting))].join(
      '\n',
    );
  for (const [one, other, third] of groupBy(postings, keyOf).values()) {
    if (!one || !other || third || accountOf(one) === accountOf(other)) continue;
    vote(one, other);
    vote(other, one);
  }
  return votes;
}

/** Turns an account wherever more days then balance. It settles the accounts that only stand in split entries. */
function settleByDays(postings: PostingRecord[], signs: Map<string, number>): void {
  const signed = (posting: PostingRecord): number => minorOf(posting) * (signs.get(accountOf(posting)) ?? 1);
  const byDay = (some: PostingRecord[]): Map<string, number> =>
    new Map([...groupBy(some, ({ date }) => date.value)].map(([day, same]) => [day, sum(same.map(signed))]));
  const gaps = byDay(postings);
  for (const [account, own] of groupBy(postings, accountOf)) {
    const turned = [...byDay(own)].map(([day, total]) => [day, (gaps.get(day) ?? 0) - 2 * total] as const);
    if (sum(turned.map(([day, gap]) => Number(gap === 0) - Number(gaps.get(day) === 0))) <= 0) continue;
    signs.set(account, -(signs.get(account) ?? 1));
    for (const [day, gap] of turned) gaps.set(day, gap);
  }
}

/**
 * A report may sign each amount by its account's normal side, so that sales and debts grow by positive
 * amounts. Gives the accounts whose signs must turn for the entries to balance. Needs `accountClass`.
 */
export function creditNormalAccounts(postings: PostingRecord[]): Set<string> {
  const votes = votesBetween(postings);
  const classes = new Map(postings.map((posting) => [accountOf(posting), posting.accountClass]));
  const signs = new Map<string, number>();
  // Accounts that grow by debits read the same under both customs, so the others are judged from them.
  const accounts = [...classes.keys()].sort(
    (a, b) => Number(DEBIT_NORMAL.includes(classes.get(b))) - Number(DEBIT_NORMAL.includes(classes.get(a))),
  );
  for (const start of accounts) {
    if (signs.has(start)) continue;
    signs.set(start, CREDIT_NORMAL.includes(classes.get(start)) ? -1 : 1);
    const reached = [start];
    for (const account of reached)
      for (const [other, vote] of votes.get(account) ?? []) {
        if (signs.has(other) || vote === 0) continue;
        signs.set(other, Math.sign(vote) * (signs.get(account) ?? 1));
        reached.push(other);
      }
  }
  settleByDays(postings, signs);
  return new Set([...signs].flatMap(([account, sign]) => (sign < 0 ? account : [])));
}
