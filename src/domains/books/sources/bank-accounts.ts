import { groupBy, sum, unique } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';
import type { Evidence, RecordOf } from '../../../tasks/evidence.js';
import { namingWords } from '../look-up-keys.js';
import type { Posting } from './evidence.js';
import { isOnBank, type Ledger, type LedgerEntry, minorOf } from './ledgers.js';

const RUN_CLEARS_WITHIN_DAYS = 5;

/** A statement line, or a ledger row on the bank account. Money in is positive on both. */
export interface Movement {
  id: string;
  date: string;
  minor: number;
  words: string[];
}

export interface StatementLine extends Movement {
  line: RecordOf<'bank_line'>;
  bookedBy?: CashRow;
}

export interface CashRow extends Movement {
  posting: Posting;
  entry: LedgerEntry;
  /** The statement lines that it turned out to be, in whichever month. */
  clearedBy: StatementLine[];
}

/** One account as the ledger has it, and as the bank has it. */
export interface BankAccount {
  code: string;
  rows: CashRow[];
  lines: StatementLine[];
}

export function bankAccountsOf(ledger: Ledger, evidence: Evidence): BankAccount[] {
  const statements = groupBy(evidence.records('bank_line'), ({ document }) =>
    evidence.document(document)?.kind === 'bank_statement' ? document : undefined,
  );
  const all = ledger.entries.flatMap((entry) =>
    entry.postings.filter(isOnBank).flatMap((posting) => cashRow(posting, entry)),
  );
  return [...groupBy(all, ({ posting }) => posting.record.account.value)].flatMap(([code, rows]) => {
    const linked = (row: CashRow): string[] =>
      evidence.linksFrom(row.posting.id, 'books').flatMap(({ to, sure }) => (sure ? [to] : []));
    const documents = unique(rows.flatMap(linked).flatMap((id) => evidence.record(id)?.document ?? []));
    const lines = documents.flatMap((document) => statements.get(document) ?? []).flatMap(statementLine);
    const byRecord = new Map(lines.map((line) => [line.line.id, line]));
    for (const row of rows) {
      const own = linked(row).flatMap((id) => byRecord.get(id) ?? []);
      clear(row, own);
    }
    const loose = groupBy(lines, ({ bookedBy, minor }) => (bookedBy ? undefined : minor));
    for (const row of rows) if (row.clearedBy.length === 0) clear(row, partsOf(row, loose));
    return lines.length > 0 ? [{ code, rows, lines }] : [];
  });
}

function clear(row: CashRow, lines: StatementLine[]): void {
  if (lines.some(({ bookedBy }) => bookedBy) || sum(lines.map(({ minor }) => minor)) !== row.minor) return;
  row.clearedBy = lines;
  for (const line of lines) line.bookedBy = row;
}

/** A payment run is one sum on the bank account. The entry's other lines give its parts. */
function partsOf({ entry, posting, date }: CashRow, loose: Map<number, StatementLine[]>): StatementLine[] {
  const parts = entry.postings.filter((other) => other !== posting);
  const found = parts.flatMap((part) => {
    const fitting = (loose.get(-minorOf(part)) ?? []).filter(
      (line) => !line.bookedBy && Math.abs(daysBetween(date, line.date)) <= RUN_CLEARS_WITHIN_DAYS,
    );
    return fitting.length === 1 ? fitting : [];
  });
  return unique(found);
}

function cashRow(posting: Posting, entry: LedgerEntry): CashRow[] {
  const { row: id, record } = posting;
  if (!id || minorOf(posting) === 0) return [];
  const parties = entry.postings.map((other) => other.record.party?.value);
  const words = namingWords([record.text?.value, ...parties]);
  return [{ id, date: entry.date, minor: minorOf(posting), words, posting, entry, clearedBy: [] }];
}

function statementLine(line: RecordOf<'bank_line'>): StatementLine[] {
  const { date, amount, party, text } = line.record;
  if (!line.row || amount.value.minor === 0) return [];
  const words = namingWords([party?.value, text.value]);
  return [{ id: line.row, date: date.value, minor: amount.value.minor, words, line }];
}
