import { compareText } from '../../../../model/collections.js';
import type { Evidence, RecordOf } from '../../../../tasks/evidence.js';
import { foldWords } from '../../../../text/folding.js';
import { bankAccountsOf } from '../../sources/bank-accounts.js';
import { type Ledger, type LedgerEntry, ledgersOf, type Month, monthOf } from '../../sources/ledgers.js';

/** What the anonymiser calls a run of five or more people, or a bank's own word for a batch of pay. */
const WHOLE_RUN = /\bpayroll total\b|^(?:bacs )?(?:payroll|salaries|wages|salaires|lohne|gehalter)\b/;
const TRAVEL = /travel|subsistence|staff expenses|reise|deplacement|voyage/;

/** One sum that left the bank for a whole staff. */
export interface PayRun {
  line: RecordOf<'bank_line'>;
  row: string;
  month: Month;
  booked?: Booked;
}

export interface Booked {
  ledger: Ledger;
  entry: LedgerEntry;
  bank: string;
  wages: string;
  /** An account for travel that the ledger had used by then. */
  expenses?: string;
}

/** Oldest first. */
export function payRuns(evidence: Evidence): PayRun[] {
  const lines = evidence
    .records('bank_line')
    .filter(
      ({ record }) => record.amount.value.minor < 0 && WHOLE_RUN.test(foldWords(record.text.value).join(' ')),
    );
  const bookings = lines.length > 0 ? bookingsOf(new Set(lines.map(({ id }) => id)), evidence) : undefined;
  return lines
    .flatMap((line) =>
      line.row
        ? [{ line, row: line.row, month: monthOf(line.record.date.value), booked: bookings?.get(line.id) }]
        : [],
    )
    .sort((a, b) => compareText(a.line.record.date.value, b.line.record.date.value));
}

function bookingsOf(runs: ReadonlySet<string>, evidence: Evidence): Map<string, Booked> {
  const bookings = new Map<string, Booked>();
  for (const ledger of ledgersOf(evidence)) {
    const travel = ledger.entries
      .flatMap(({ postings }) => postings)
      .find(
        ({ record }) =>
          record.accountClass === 'expense' &&
          TRAVEL.test(foldWords(record.accountName?.value ?? '').join(' ')),
      );
    for (const { code: bank, lines } of bankAccountsOf(ledger, evidence)) {
      for (const { line, bookedBy } of lines.filter((found) => runs.has(found.line.id))) {
        const [wages, ...others] = [...(bookedBy?.entry.nets.keys() ?? [])].filter(
          (account) => account !== bank,
        );
        if (!bookedBy || !wages || others.length > 0) continue;
        const inUse = travel?.knownAt !== undefined && travel.knownAt < bookedBy.date;
        const expenses = inUse ? travel.record.account.value : undefined;
        bookings.set(line.id, { ledger, entry: bookedBy.entry, bank, wages, expenses });
      }
    }
  }
  return bookings;
}
