import { groupBy, sum, unique } from '../../../src/model/collections.js';
import { latest } from '../../../src/model/dates.js';
import type { JournalEntry, Paper } from '../truth.js';
import type { StatementLine } from './bank.js';
import { byDate, FIRST_DAY, pad } from './calendar.js';
import { type Company, partnerOf } from './cast.js';
import { isBooked, signOf, type Trade } from './trade.js';

type Posting = Omit<JournalEntry['lines'][number], 'row'>;

/** A journal entry before an export gives it a number and rows. */
export interface Entry extends Omit<JournalEntry, 'number' | 'file' | 'lines'> {
  lines: Posting[];
}

function bookPaper(company: Company, paper: Paper): Entry {
  const { control } = company;
  const sale = paper.side === 'sale';
  const sign = signOf(paper) * (sale ? -1 : 1);
  const { short } = partnerOf(company, paper.party);
  const items = [...groupBy(paper.lines, (line) => line.account)].map(([account, lines]) => ({
    account,
    amount: sign * sum(lines.map((line) => line.amount)),
    text: lines[0]?.description ?? short,
  }));
  const owed = sale ? control.receivable : control.payable;
  return {
    journal: sale ? 'sales' : 'purchases',
    date: paper.date,
    paper: paper.id,
    reference: paper.number,
    lines: [
      { account: owed, amount: -sign * paper.total, text: short, party: paper.party },
      ...items,
      { account: sale ? control.outputTax : control.inputTax, amount: sign * paper.tax, text: short },
    ],
  };
}

function bookBankLine(company: Company, line: StatementLine): Entry {
  const { control } = company;
  const receipt = line.amount > 0;
  const text = line.party ? partnerOf(company, line.party).short : line.name;
  const discount = sum(line.allocations.map((allocation) => allocation.discount ?? 0)) * (receipt ? 1 : -1);
  const account = line.account ?? (receipt ? control.receivable : control.payable);
  return {
    journal: 'bank',
    date: line.date,
    bankLine: line.id,
    reference: line.id.replace('bank-', 'BK'),
    lines: [
      { account: control.bank, amount: line.amount, text },
      { account, amount: -line.amount - discount, text, ...(line.party && { party: line.party }) },
      { account: receipt ? control.discountsAllowed : control.discountsReceived, amount: discount, text },
    ],
  };
}

/** The ledger shows a pay run as one sum, so that it does not tell who earns what. */
function bookPayRuns(company: Company, statement: StatementLine[]): Entry[] {
  const runs = groupBy(statement, (line) => (line.purpose === 'pay' ? line.date : undefined));
  return [...runs].map(([date, lines]) => {
    const amount = sum(lines.map((line) => line.amount));
    const text = lines[0]?.reference ?? '';
    return {
      journal: 'bank',
      date,
      reference: `PR${date.slice(5, 7)}`,
      lines: [
        { account: company.control.bank, amount, text },
        { account: lines[0]?.account ?? '', amount: -amount, text },
      ],
    };
  });
}

function clearingCode(position: number): string {
  return String.fromCharCode(65 + Math.floor(position / 26), 65 + (position % 26));
}

/** Gives one code to the party lines of each set of papers and payments that comes to nothing. */
function clear(entries: Entry[], statement: StatementLine[]): void {
  const byId = new Map(entries.map((entry) => [entry.paper ?? entry.bankLine, entry]));
  // Part payments share their one paper, and no paper is in two batches: the first paper names the set.
  let cleared = 0;
  for (const lines of groupBy(statement, (line) => line.allocations[0]?.paper).values()) {
    const ids = unique(lines.flatMap((line) => [line.id, ...line.allocations.map(({ paper }) => paper)]));
    const postings = ids.flatMap((id) => byId.get(id)?.lines.filter((posting) => posting.party) ?? []);
    if (sum(postings.map(({ amount }) => amount)) !== 0) continue;
    const mark = { clearing: clearingCode(cleared++), clearedOn: latest(lines.map(({ date }) => date)) };
    for (const posting of postings) Object.assign(posting, mark);
  }
}

/** Every entry of the year in date order, with the settled lines cleared. */
export function keepLedger(
  company: Company,
  trade: Trade,
  statement: StatementLine[],
  others: Entry[],
): Entry[] {
  const { control, openingBalance } = company;
  const text = company.chart[control.capital] ?? '';
  const opening: Entry = {
    journal: 'opening',
    date: FIRST_DAY,
    reference: 'OB',
    lines: [
      { account: control.bank, amount: openingBalance, text },
      { account: control.capital, amount: -openingBalance, text },
    ],
  };
  const entries = [
    opening,
    ...trade.papers.filter(isBooked).map((paper) => bookPaper(company, paper)),
    ...statement.filter((line) => line.purpose !== 'pay').map((line) => bookBankLine(company, line)),
    ...bookPayRuns(company, statement),
    ...others,
  ].map((entry) => ({ ...entry, lines: entry.lines.filter(({ amount }) => amount !== 0) }));
  clear(entries, statement);
  return entries.sort(byDate);
}

/** Numbers the entries, and their rows from `firstRow` on. */
export function placeEntries(entries: Entry[], file: string, firstRow: number): JournalEntry[] {
  let row = firstRow;
  return entries.map((entry, position) => ({
    number: `J${pad(position + 1, 4)}`,
    file,
    ...entry,
    lines: entry.lines.map((line) => ({ row: row++, ...line })),
  }));
}
