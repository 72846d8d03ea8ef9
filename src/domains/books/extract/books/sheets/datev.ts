import { type Book, moneyField, negated, textField } from '../../../../../extract/fields.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  nameOf,
} from '../../../../../extract/tables/block.js';
import { groupBy } from '../../../../../model/collections.js';
import { isoDate } from '../../../../../model/dates.js';
import type { MoneyField } from '../../../../../model/records.js';
import { readMoney } from '../../../../../text/amounts.js';
import { readCurrency } from '../../../../../text/currencies.js';
import { isPersonal, type PostingRecord } from '../../../records.js';
import type { ChartName } from '../accounts/charts.js';
import { readLedger } from './ledger.js';

/** Positions in the line that stands above the headings. */
const FIELD = { category: 2, yearStart: 12, currency: 21, chart: 26 };
const POSTINGS = '21';
const CHART_NAMES: Record<string, ChartName> = { '03': 'skr03', '04': 'skr04' };

const headed = (block: Block, pattern: RegExp): Column | undefined =>
  block.columns.find(({ label }) => pattern.test(label));

function moneyAt(block: Block, row: BlockRow, column: Column | undefined): MoneyField | undefined {
  const cell = cellAt(row, column);
  const money = cell?.amount && readMoney(cell.amount, block.currency, ',');
  return money?.minor ? moneyField(money, cell) : undefined;
}

const withSign = (amount: MoneyField, sign: number): MoneyField =>
  sign < 0 ? negated(amount) : structuredClone(amount);

/** A foreign amount is booked at its base amount, and a general reversal with a minus on both sides. */
function asBooked(block: Block, row: BlockRow, entry: PostingRecord[]): PostingRecord[] {
  const base = moneyAt(block, row, headed(block, /^basis-?umsatz/i));
  const reversed = /^[1G]$/.test(cellAt(row, headed(block, /^generalumkehr/i))?.text ?? '');
  return entry.map((posting) => {
    const { minor, currency } = posting.amount.value;
    const amount = base && currency !== block.currency ? withSign(base, minor) : posting.amount;
    return { ...posting, amount: reversed ? negated(amount) : amount };
  });
}

/** A payment clears its amount and the cash discount. DATEV picks the discount's account, so the heading names it. */
function withDiscount(block: Block, row: BlockRow, entry: PostingRecord[]): PostingRecord[] {
  const column = headed(block, /^skonto$/i);
  const discount = moneyAt(block, row, column);
  const [first, second] = entry;
  if (!column || !discount || !first || !second) return entry;
  // Debtors' and creditors' accounts are one digit longer than the general ledger's.
  const personal =
    entry.find(({ accountClass }) => isPersonal(accountClass)) ??
    (first.account.value.length > second.account.value.length ? first : second);
  const { minor, currency } = personal.amount.value;
  if (currency !== discount.value.currency) return entry;
  const cleared = moneyField({ minor: minor + Math.sign(minor) * discount.value.minor, currency });
  const heading = block.rows.find(({ role }) => role === 'header')?.cells.get(column.column);
  const taken: PostingRecord = {
    ...structuredClone(personal),
    amount: withSign(discount, -minor),
    account: textField(column.label, heading),
    accountClass: 'other',
  };
  return [
    ...entry.map((posting) => (posting === personal ? { ...posting, amount: cleared } : posting)),
    taken,
  ];
}

/** A DATEV batch of postings. Its dates are DDMM, within the financial year that its first line names. */
export function readDatev(block: Block): Book | undefined {
  const field = (position: number): string => block.rows[0]?.cells.get(position)?.text ?? '';
  const dates = columnFor(block, 'document_date');
  if (!/^(?:EXTF|DTVF)$/.test(field(0)) || field(FIELD.category) !== POSTINGS || !dates) return undefined;
  const yearStart = /^(\d{4})(\d{4})$/.exec(field(FIELD.yearStart));
  dates.values.clear();
  for (const cell of dates.cells) {
    const [, day = '', month = '', year] = /^(\d\d?)(\d\d)(\d{4})?$/.exec(cell.text) ?? [];
    const monthDay = `${month}${day.padStart(2, '0')}`;
    const inYear = yearStart && Number(yearStart[1]) + (monthDay < (yearStart[2] ?? '') ? 1 : 0);
    const date = isoDate(Number(year ?? inYear), Number(month), Number(day));
    if (date) dates.values.set(cell, date);
  }
  const unread = dates.cells.find((cell) => !dates.values.has(cell));
  dates.warnings = unread
    ? [
        `${nameOf(dates)}: "${unread.text}" is not a day and month of the financial year in the file's first line. Export the batch again.`,
      ]
    : [];
  // Later columns hold other dates, such as that of a payment term.
  for (const column of block.columns) if (column.meaning === 'date') column.meaning = 'other';
  block.currency = readCurrency(field(FIELD.currency)) ?? 'EUR';
  const book = readLedger(block, { twoSided: true, chart: CHART_NAMES[field(FIELD.chart).padStart(2, '0')] });
  if (!book) return undefined;
  const rows = new Map(block.data.map((row) => [row.start, row]));
  const postings = book.records.filter((record) => record.type === 'posting');
  const records = [...groupBy(postings, ({ entry }) => entry).values()].flatMap((entry) => {
    const row = rows.get(entry[0]?.at.start ?? -1);
    return row ? withDiscount(block, row, asBooked(block, row, entry)) : entry;
  });
  return { ...book, records };
}
