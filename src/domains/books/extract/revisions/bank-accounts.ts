import type { Revision } from '../../../../extract/revision.js';
import { groupBy, sum, unique } from '../../../../model/collections.js';
import { addDays } from '../../../../model/dates.js';
import type { Extraction } from '../../../../model/extraction.js';
import { comparableCurrencies } from '../../../../model/money.js';
import { mapList } from '../../../../model/packed.js';
import type { BankLineRecord, PostingRecord } from '../../records.js';
import { classByName } from '../books/accounts/names.js';

/** The days between a posting and its bank line, the likeliest first. */
const LAGS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5];
const LEAST_EVIDENCE = 3;

type Movement = BankLineRecord | PostingRecord;

const minorOf = ({ amount }: Movement): number => amount.value.minor;
const monthOf = ({ date }: Movement): string => date.value.slice(0, 7);
const accountOf = ({ account }: PostingRecord): string => account.value;
const isBank = ({ accountClass }: PostingRecord): boolean => accountClass === 'bank';
const isOpen = ({ accountClass = 'other' }: PostingRecord): boolean => accountClass === 'other';

/**
 * The ledger with one account marked as a bank's, or nothing if it has no such account. `account` is its code,
 * path or name, in any case.
 */
export function withBankAccount(extraction: Extraction, account: string): Extraction | undefined {
  const plain = (name = ''): string => name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
  const wanted = plain(account);
  let found = false;
  const records = mapList(extraction.records, (record) => {
    if (record.type !== 'posting' && record.type !== 'account') return record;
    const [code, name] =
      record.type === 'posting' ? [record.account, record.accountName] : [record.code, record.name];
    if (
      ![code.value, name?.value, `${code.value} ${name?.value}`].some((one) => one && plain(one) === wanted)
    )
      return record;
    found = true;
    return { ...record, accountClass: 'bank' as const };
  });
  return found ? { ...extraction, records } : undefined;
}

/** The estate's bank lines by amount and day. */
class Statements {
  readonly #lines: Map<string, BankLineRecord[]>;
  readonly #months: Set<string>;
  readonly #amounts: Set<number>;

  constructor(lines: BankLineRecord[]) {
    this.#lines = groupBy(lines, (line) => `${minorOf(line)} ${line.date.value}`);
    this.#months = new Set(lines.map(monthOf));
    this.#amounts = new Set(lines.map(minorOf));
  }

  covers = (posting: PostingRecord): boolean => minorOf(posting) !== 0 && this.#months.has(monthOf(posting));

  /** A line of its own for each posting that has one. */
  match(postings: PostingRecord[], taken: ReadonlySet<BankLineRecord>): BankLineRecord[] {
    const tried = new Map<string, number>();
    return postings.flatMap((posting) => {
      if (!this.#amounts.has(minorOf(posting))) return [];
      for (const lag of LAGS) {
        const key = `${minorOf(posting)} ${addDays(posting.date.value, lag)}`;
        const lines = this.#lines.get(key) ?? [];
        for (let next = tried.get(key) ?? 0; next < lines.length; next++) {
          const line = lines[next];
          tried.set(key, next + 1);
          if (
            line &&
            !taken.has(line) &&
            comparableCurrencies(line.amount.value.currency, posting.amount.value.currency)
          )
            return [line];
        }
      }
      return [];
    });
  }
}

/** Each line goes to one account only, so that a clearing account does not pass for the bank behind it. */
function matchingStatements(postings: PostingRecord[], statements: Statements): string[] {
  const taken = new Set<BankLineRecord>();
  return [...groupBy(postings.filter(statements.covers), accountOf)]
    .map(([account, own]) => ({ account, own, count: statements.match(own, taken).length }))
    .sort((a, b) => b.count - a.count || Number(b.own.some(isBank)) - Number(a.own.some(isBank)))
    .flatMap(({ account, own, count }) => {
      const lines = count > 0 ? statements.match(own, taken) : [];
      const share = lines.length / own.length;
      // To overrule what its name or chart says, an account must match closely and in both directions.
      const matches = own.every((posting) => isOpen(posting) || isBank(posting))
        ? share > 0.6
        : share >= 0.9 && unique(lines.map((line) => Math.sign(minorOf(line)))).length > 1;
      if (!matches || lines.length < LEAST_EVIDENCE) return [];
      for (const line of lines) taken.add(line);
      return account;
    });
}

/** A posting that makes up most of its side of an entry, and the largest posting on the other side. */
interface Side {
  posting: PostingRecord;
  against: PostingRecord;
}

function sidesOf(entry: PostingRecord[]): Side[] {
  const sorted = entry.toSorted((a, b) => minorOf(a) - minorOf(b));
  const [credit, debit] = [sorted[0], sorted.at(-1)];
  const total = sum(entry.map((posting) => Math.max(0, minorOf(posting))));
  if (!credit || !debit || minorOf(credit) >= 0 || total === 0) return [];
  const sides = [
    { posting: debit, against: credit },
    { posting: credit, against: debit },
  ];
  return sides.filter(({ posting }) => Math.abs(minorOf(posting)) * 2 > total);
}

/** Money of several kinds comes in and goes out, as it does not on a control account. */
function takesAndPays(sides: Side[]): boolean {
  const directions = [...groupBy(sides, ({ posting }) => minorOf(posting) > 0)];
  return (
    directions.length === 2 &&
    directions.every(
      ([isIn, own]) =>
        own.some(({ against }) => against.accountClass === (isIn ? 'income' : 'expense')) ||
        (own.length >= sides.length / 10 &&
          unique(own.flatMap(({ against }) => (isOpen(against) ? accountOf(against) : []))).length > 1),
    )
  );
}

/** An account whose stated balances run or, failing any other, the one on one side of most entries. */
function evidentInBook(postings: PostingRecord[], hasBank: boolean): string[] {
  const entries = [...groupBy(postings, ({ entry }) => entry).values()];
  const candidates = groupBy(entries.flatMap(sidesOf), ({ posting }) =>
    isOpen(posting) ? accountOf(posting) : undefined,
  );
  return [...candidates].flatMap(([account, sides]) => {
    // Equity, loans and accruals are known by name, and have stated balances too.
    if (classByName(sides[0]?.posting.accountName?.value ?? account) === 'other') return [];
    const tied = sides.filter(({ posting }) => posting.balance?.confirmedBy.includes('balance'));
    const spent = sides.filter(({ against }) => against.accountClass === 'expense');
    const circulates = takesAndPays(sides);
    const runs = tied.length >= LEAST_EVIDENCE && (circulates || spent.length * 2 > sides.length);
    const isCentral =
      !hasBank && circulates && sides.length >= Math.max(2 * LEAST_EVIDENCE, entries.length * 0.6);
    return runs || isCentral ? account : [];
  });
}

/** With only the fields that are looked at here, since a long ledger's are all held at once. */
function* postingsOf({ records }: Extraction): Iterable<PostingRecord> {
  for (const record of records) {
    if (record.type !== 'posting') continue;
    const { type, at, entry, date, amount, account, accountName, accountClass, balance } = record;
    yield { type, at, entry, date, amount, account, accountName, accountClass, balance };
  }
}

/** The bank account is the one whose postings match a statement, or else the one that the book shows to be. */
export const findBankAccounts: Revision = function* (estate) {
  const ledgers = estate.filter(({ kind }) => kind === 'ledger');
  if (ledgers.length === 0) return;
  const statements = new Statements(
    estate
      .filter(({ kind }) => kind === 'bank_statement')
      .flatMap((statement) => statement.extraction().records.filter((record) => record.type === 'bank_line')),
  );
  const findings = ledgers.map((ledger) => {
    const postings = [...postingsOf(ledger.extraction())];
    const matching = matchingStatements(postings, statements);
    const shown = evidentInBook(postings, matching.length > 0 || postings.some(isBank));
    const accounts = groupBy(postings, (posting) => (isBank(posting) ? undefined : accountOf(posting)));
    return { ledger, banks: new Set([...matching, ...shown]), others: [...accounts.keys()] };
  });
  // A path names the same account in the books of other years. A bare code may belong to another chart.
  const paths = new Set(
    findings.flatMap(({ banks }) => [...banks].filter((account) => account.includes(':'))),
  );
  for (const { ledger, banks, others } of findings) {
    const accounts = others.filter((account) => banks.has(account) || paths.has(account));
    if (accounts.length === 0) continue;
    const mark = (extraction: Extraction, account: string): Extraction =>
      withBankAccount(extraction, account) ?? extraction;
    yield { of: ledger, extraction: accounts.reduce(mark, ledger.extraction()) };
  }
};
