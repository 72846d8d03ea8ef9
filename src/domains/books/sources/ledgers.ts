import { compareText, groupBy, unique } from '../../../model/collections.js';
import { addDays, type IsoDate, latest } from '../../../model/dates.js';
import type { Evidence } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import type { Posting } from './evidence.js';

/** Net amounts by account, debits positive. */
export type Nets = Map<string, number>;

export interface LedgerEntry {
  /** Its first row, by which the tools name it. */
  id: string;
  rows: string[];
  date: IsoDate;
  postings: Posting[];
  nets: Nets;
  currency: string;
  reference?: string;
}

export interface Ledger {
  document: string;
  /** How a brief points at it. */
  title: string;
  /** Oldest first. */
  entries: LedgerEntry[];
  lastDay: IsoDate;
  charts: string[];
  spellings(account: string): string[];
}

export interface Month {
  /** YYYY-MM. */
  name: string;
  first: IsoDate;
  last: IsoDate;
  /** The first day of the next. */
  next: IsoDate;
}

export const minorOf = ({ record }: Posting): number => record.amount.value.minor;
export const isOnBank = ({ record }: Posting): boolean => record.accountClass === 'bank';

export function monthOf(date: IsoDate): Month {
  const name = date.slice(0, 7);
  const next = `${addDays(`${name}-28`, 4).slice(0, 7)}-01`;
  return { name, first: `${name}-01`, last: addDays(next, -1), next };
}

/** The accounts that do not come to nothing. */
export function netted(lines: Iterable<readonly [account: string, minor: number]>): Nets {
  const nets: Nets = new Map();
  for (const [account, minor] of lines) nets.set(account, (nets.get(account) ?? 0) + minor);
  return new Map([...nets].filter(([, net]) => net !== 0).sort(([a], [b]) => compareText(a, b)));
}

export function opposite(nets: Nets): Nets {
  return new Map([...nets].map(([account, net]) => [account, -net]));
}

/** The charts of accounts, which have no date of their own. */
export function chartsOf({ documents }: Evidence): string[] {
  return documents
    .filter(({ kind, knownAt }) => kind === 'chart_of_accounts' && !knownAt)
    .map(({ id }) => id);
}

/** The right ways to name an account. */
export function spellingsAmong(postings: readonly Posting[]): (account: string) => string[] {
  const names = new Map(postings.map(({ record }) => [record.account.value, record.accountName?.value]));
  return (account) => {
    const name = names.get(account);
    return name && name !== account ? [account, `${account} ${name}`] : [account];
  };
}

/** Each double-entry book, as whole entries. Several families read them, so they are put together once. */
export function ledgersOf(evidence: Evidence): Ledger[] {
  return shared(evidence, 'ledgers', () => readLedgers(evidence));
}

function readLedgers(evidence: Evidence): Ledger[] {
  const charts = chartsOf(evidence);
  return [...groupBy(evidence.records('posting'), ({ document }) => document)].flatMap(([document, all]) => {
    const entries = [...groupBy(all, ({ record }) => record.entry).values()]
      .flatMap(ledgerEntry)
      .sort((a, b) => compareText(a.date, b.date));
    const lastDay = entries.at(-1)?.date;
    const title = `"${evidence.document(document)?.path}" (${document})`;
    return lastDay ? [{ document, title, entries, lastDay, charts, spellings: spellingsAmong(all) }] : [];
  });
}

export function ledgerEntry(postings: Posting[]): LedgerEntry[] {
  const rows = unique(postings.flatMap(({ row }) => row ?? []));
  const date = latest(postings.map(({ knownAt }) => knownAt));
  const [id] = rows;
  const [first] = postings;
  if (!id || !date || !first) return [];
  const nets = netted(postings.map((posting) => [posting.record.account.value, minorOf(posting)]));
  const reference = postings.find(({ record }) => record.reference)?.record.reference?.value;
  return [{ id, rows, date, postings, nets, currency: first.record.amount.value.currency, reference }];
}
