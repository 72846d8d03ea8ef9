import { groupBy } from '../../../src/model/collections.js';
import { bankLineTruth, type StatementLine } from '../business/bank.js';
import { partnerOf } from '../business/cast.js';
import { placeEntries } from '../business/ledger.js';
import type { Folder } from '../folder.js';
import { formatAmount, formatDate, plainLetters } from '../render/forms.js';
import { renderDelimited } from '../render/tables.js';
import type { BankLine, CardRow, JournalEntry } from '../truth.js';
import { COMPANY } from './company.js';
import type { Year } from './year.js';

const BANK_FIELD_WIDTH = 18;
const ACCOUNT_TYPES: Record<string, string> = { 1: 'Asset', 2: 'Liability', 3: 'Equity', 4: 'Income' };

const day = (date: string | undefined): string => (date ? formatDate(date, 'DD/MM/YYYY') : '');
const figure = (minor: number): string => formatAmount(minor, '1234.56');
/** The positive side, then the negative one. */
const sides = (minor: number): string[] => (minor > 0 ? [figure(minor), ''] : ['', figure(-minor)]);

/** A name or reference as the bank passes it on. */
export function bankField(text: string): string {
  return plainLetters(text).toUpperCase().slice(0, BANK_FIELD_WIDTH).trim();
}

function narrative(line: StatementLine): string {
  return `${bankField(line.name)} ${bankField(line.reference)}`.trim();
}

function typeCode({ method, amount }: StatementLine): string {
  if (method === 'debit') return 'DD';
  if (method === 'bank') return amount > 0 ? 'INT' : 'CHG';
  return amount > 0 ? 'FPI' : 'FPO';
}

export function addStatements(folder: Folder, year: Year): BankLine[] {
  const { branch = '', account = '' } = COMPANY.bank;
  return [...groupBy(year.statement, ({ date }) => date.slice(0, 7))].flatMap(([month, lines]) => {
    const file = `Bank/Statements/${account}_${month}.csv`;
    const rows = lines.map((line) => [
      day(line.date),
      typeCode(line),
      branch,
      account,
      narrative(line),
      ...sides(-line.amount),
      figure(line.balance),
    ]);
    const header = [
      'Date',
      'Type',
      'Sort Code',
      'Account Number',
      'Description',
      'Paid Out',
      'Paid In',
      'Balance',
    ];
    folder.add(file, renderDelimited([header, ...rows]), { format: 'csv', kind: 'bank_statement' });
    return lines.map((line, position) =>
      bankLineTruth(line, { file, row: position + 1, text: narrative(line) }),
    );
  });
}

export function addLedger(folder: Folder, year: Year): JournalEntry[] {
  const file = 'Books/General ledger 2025.csv';
  const journal = placeEntries(year.ledger, file, 1);
  const header =
    'Entry,Journal,Date,Account,Account Name,Party,Reference,Details,Debit,Credit,Clearing,Cleared On';
  const rows = journal.flatMap((entry) =>
    entry.lines.map((line) => [
      entry.number,
      entry.journal.toUpperCase(),
      day(entry.date),
      line.account,
      COMPANY.chart[line.account] ?? '',
      line.party ? partnerOf(COMPANY, line.party).name : '',
      entry.reference,
      line.text,
      ...sides(line.amount),
      line.clearing ?? '',
      day(line.clearedOn),
    ]),
  );
  folder.add(file, `\uFEFF${renderDelimited([header.split(','), ...rows])}`, {
    format: 'csv',
    kind: 'ledger',
  });
  return journal;
}

export function addChart(folder: Folder): void {
  const rows = Object.entries(COMPANY.chart).map(([code, name]) => [
    code,
    name,
    ACCOUNT_TYPES[code.charAt(0)] ?? 'Expense',
  ]);
  folder.add('Books/Chart of accounts.csv', renderDelimited([['Code', 'Account Name', 'Type'], ...rows]), {
    format: 'csv',
    kind: 'chart_of_accounts',
  });
}

export function addCardList(folder: Folder, year: Year): CardRow[] {
  const file = 'Bank/Company card 2025.csv';
  const rows = [['Date', 'Cardholder', 'Merchant', 'Description', 'Amount (GBP)', 'Category']];
  const truth = year.spends.map(({ date, holder, merchant, description, amount, account }) => {
    const category = COMPANY.chart[account] ?? '';
    const cardholder = `${holder.first[0]} ${holder.last}`;
    rows.push([formatDate(date, 'DD MMM YYYY'), cardholder, merchant, description, figure(amount), category]);
    return { file, row: rows.length - 1, date, merchant, description, amount, category };
  });
  folder.add(file, renderDelimited(rows), { format: 'csv', kind: 'spend_list' });
  return truth;
}
