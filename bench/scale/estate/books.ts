import type { StatementLine } from '../../../samples/generator/business/bank.js';
import { type Company, fullName } from '../../../samples/generator/business/cast.js';
import { keepLedger } from '../../../samples/generator/business/ledger.js';
import { settledOn } from '../../../samples/generator/business/payments.js';
import { isBooked, signOf, type Trade } from '../../../samples/generator/business/trade.js';
import { bankField } from '../../../samples/generator/firm/books.js';
import type { Random } from '../../../samples/generator/random.js';
import { formatAmount, formatDate } from '../../../samples/generator/render/forms.js';
import {
  type Cell,
  dateCell,
  moneyCell,
  renderDelimited,
  renderWorkbook,
} from '../../../samples/generator/render/tables.js';
import { groupBy, sum } from '../../../src/model/collections.js';

type Period = 'month' | 'year';
export type EstateFile = [path: string, content: string | Uint8Array];

export const day = (date: string | undefined): string => (date ? formatDate(date, 'DD/MM/YYYY') : '');
export const figure = (minor: number): string => formatAmount(minor, '1234.56');
const sides = (minor: number): string[] => (minor > 0 ? [figure(minor), ''] : ['', figure(-minor)]);
const byPeriod = <Dated extends { date: string }>(items: Dated[], period: Period): Map<string, Dated[]> =>
  groupBy(items, ({ date }) => date.slice(0, period === 'year' ? 4 : 7));
export const csv = (header: string, rows: string[][]): string =>
  renderDelimited([header.split(','), ...rows]);

const partnerNames = ({ partners }: Company): Map<string | undefined, string> =>
  new Map(partners.map(({ id, name }) => [id, name]));

/** The chart of accounts, and a statement and a ledger export for each period. */
export function* books(
  company: Company,
  trade: Trade,
  statement: StatementLine[],
  each: Period,
): Iterable<EstateFile> {
  const partners = partnerNames(company);
  const types: Record<string, string> = { 1: 'Asset', 2: 'Liability', 3: 'Equity', 4: 'Income' };
  const chart = Object.entries(company.chart).map(([code, name]) => [
    code,
    name,
    types[code.charAt(0)] ?? 'Expense',
  ]);
  yield ['Books/Chart of accounts.csv', csv('Code,Account Name,Type', chart)];

  for (const [period, lines] of byPeriod(statement, each)) {
    const rows = lines.map(({ date, name, reference, amount, balance }) => [
      day(date),
      company.bank.account ?? '',
      `${bankField(name)} ${bankField(reference)}`.trim(),
      ...sides(-amount),
      figure(balance),
    ]);
    yield [
      `Bank/Statement ${period}.csv`,
      csv('Date,Account Number,Description,Paid Out,Paid In,Balance', rows),
    ];
  }

  const codes = new Map<string, string>();
  const letters = (clearing: string): string => {
    const code = codes.get(clearing) ?? [...(26 ** 3 + codes.size).toString(26)].map(asLetter).join('');
    codes.set(clearing, code);
    return code;
  };
  let number = 100_000;
  for (const [period, entries] of byPeriod(keepLedger(company, trade, statement, []), each)) {
    const rows = entries.flatMap(({ journal, date, reference, lines }) => {
      number++;
      return lines.map(({ account, party, text, amount, clearing, clearedOn }) => [
        ...[`J${number}`, journal.toUpperCase(), day(date), account, company.chart[account] ?? ''],
        ...[partners.get(party) ?? '', reference, text, ...sides(amount)],
        ...[clearing ? letters(clearing) : '', day(clearedOn)],
      ]);
    });
    const header =
      'Entry,Journal,Date,Account,Account Name,Party,Reference,Details,Debit,Credit,Clearing,Cleared On';
    yield [`Books/General ledger ${period}.csv`, csv(header, rows)];
  }
}

/** A purchase register for each month. */
export function* registers(company: Company, trade: Trade, statement: StatementLine[]): Iterable<EstateFile> {
  const partners = partnerNames(company);
  const payments = groupBy(statement, ({ party }) => party);
  const purchases = trade.papers.filter((paper) => paper.side === 'purchase' && isBooked(paper));
  for (const [month, papers] of byPeriod(purchases, 'month')) {
    const rows = papers.map((paper): Cell[] => [
      dateCell(paper.date),
      partners.get(paper.party),
      paper.number,
      ...[paper.net, paper.tax, paper.total].map((minor) => moneyCell(signOf(paper) * minor)),
      dateCell(settledOn(paper, payments.get(paper.party) ?? [])),
    ]);
    const header = ['Invoice date', 'Supplier', 'Invoice no', 'Net', 'VAT', 'Gross', 'Paid'];
    const sheet = { name: 'Register', rows: [header, ...rows], widths: [] };
    yield [
      `Books/Purchase register ${month}.xlsx`,
      renderWorkbook('xlsx', fullName(company.contact), [sheet]),
    ];
  }
}

function asLetter(digit: string): string {
  return String.fromCharCode(65 + Number.parseInt(digit, 26));
}

/** A workbook with formulas, as an estimator keeps for each large job. */
export function costing(company: Company, job: number, random: Random): EstateFile {
  const lines = Array.from({ length: random.int(6, 14) }, () => {
    const [text = '', price = 0] = random.pick(random.pick(company.partners).items);
    return { text, price, quantity: random.int(1, 40) };
  });
  const rows = lines.map(({ text, price, quantity }, position): Cell[] => [
    text,
    quantity,
    moneyCell(price),
    moneyCell(price * quantity, `B${position + 2}*C${position + 2}`),
  ]);
  const total = moneyCell(
    sum(lines.map(({ price, quantity }) => price * quantity)),
    `SUM(D2:D${lines.length + 1})`,
  );
  const sheet = {
    name: 'Costing',
    rows: [['Item', 'Quantity', 'Unit cost', 'Cost'], ...rows, ['Total', undefined, undefined, total]],
    widths: [],
  };
  const path = `Jobs/Costing ${random.pick(company.partners).short} ${job + 1}.xlsx`;
  return [path, renderWorkbook('xlsx', fullName(random.pick(company.staff)), [sheet])];
}
