import { type Book, negated } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
  sideAt,
  valueAt,
} from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { KEYWORD_RANK } from '../../../../../extract/tables/labels.js';
import { isPlan } from '../../../../../extract/tables/titles.js';
import { compareText } from '../../../../../model/collections.js';
import { latest } from '../../../../../model/dates.js';
import { NO_CURRENCY } from '../../../../../model/money.js';
import type { MoneyField } from '../../../../../model/records.js';
import { looksLikeMoney } from '../../../../../text/amounts.js';
import type { ListRowRecord } from '../../../records.js';
import { analysisReader } from './analysis.js';
import { markCategory } from './category.js';
import { dateOf, moneyReader, narrativeReader, setRole, textOf } from './cells.js';
import { checkTotals } from './totals.js';

const TERM = /start|end|expir|renew|notice|review|required|expected|until|term|début|fin\b|ablauf|beginn/i;

/** Such an amount was asked for, and may never have been paid. */
const ASKED = /request|applied for|sought|beantragt|demandé/i;

function isRegister(block: Block, date: Column | undefined, coded: boolean): boolean {
  if (ASKED.test(columnFor(block, 'amount')?.label ?? '')) return true;
  const paid = columnsFor(block, 'paid_on').find((column) => column !== date);
  if (columnFor(block, 'logged', 'due', 'status', 'settled_amount', 'clearing')) return true;
  if (paid && (paid.cells.length < block.data.length || !coded)) return true;
  const numbered = columnFor(block, 'document_number');
  return (
    numbered !== undefined &&
    date?.meaning !== 'paid_on' &&
    (!coded || date?.meaning === 'document_date' || columnFor(block, 'tax') !== undefined)
  );
}

/** "Client" or "Name" may be the body that publishes the list; the other party is the one that varies. */
function findParty(block: Block): Column | undefined {
  const named = columnsFor(block, 'party').filter(({ cells }) => cells.length > 0);
  return named.find(({ distinct }) => distinct > 1) ?? named[0] ?? columnFor(block, 'party_code');
}

/** When each row was written. In a log of orders, "Received" is when the goods came. */
function findDate(block: Block): Column | undefined {
  const ofOrders = /order|\bpo\b|commande|bestell/i.test(columnFor(block, 'document_number')?.label ?? '');
  const dates = columnsFor(block, 'logged', 'date', 'document_date', 'paid_on').filter(
    ({ cells, meaning, label }) =>
      cells.length > 0 && !(ofOrders && meaning === 'logged' && /rec|reç|eing/i.test(label)),
  );
  const full = dates.filter(({ cells }) => cells.length >= block.data.length * 0.8);
  return (
    full.find(({ rank, meaning }) => rank < KEYWORD_RANK && meaning !== 'paid_on') ?? full[0] ?? dates[0]
  );
}

/** Dates of what happened to a paper afterwards: delivered, approved, invoiced. Terms are known from the start. */
function laterDates(block: Block, date: Column | undefined): Column[] {
  const follows = (column: Column): boolean => {
    const rows = block.data.filter((row) => valueAt(row, column) && valueAt(row, date));
    const lead = (row: BlockRow): number => compareText(valueAt(row, column) ?? '', valueAt(row, date) ?? '');
    return rows.some((row) => lead(row) > 0) && share(rows, (row) => lead(row) >= 0) >= 0.95;
  };
  return block.columns.filter(
    (column) =>
      column.type === 'date' && column.meaning !== 'due' && !TERM.test(column.label) && follows(column),
  );
}

/** Dates, words and little else than one column of money: a list of what was spent, unless it is a plan. */
function isPlainList(block: Block, amount: Column): boolean {
  const numbers = block.columns.filter(({ type, cells }) => type === 'number' && cells.length > 0);
  const isMoney =
    block.currency !== NO_CURRENCY ||
    share(amount.cells, ({ amount }) => amount && looksLikeMoney(amount)) >= 0.2;
  const headed = !amount.inferred && amount.rank < KEYWORD_RANK;
  if (columnFor(block, 'credit', 'money_in')) return false;
  return numbers.length <= 3 && (isMoney || headed) && !block.titles.some(isPlan);
}

/** Spend lists, and registers of invoices, orders or contracts: a row for each payment or paper. */
export function readList(block: Block): Book | undefined {
  const date = findDate(block);
  const amount =
    columnFor(block, 'amount', 'net', 'money_out', 'debit', 'fee') ??
    (date?.meaning === 'paid_on' || !columnFor(block, 'document_number')
      ? columnFor(block, 'settled_amount')
      : undefined);
  const party = findParty(block);
  const coded = columnFor(block, 'category', 'account', 'account_name') !== undefined;
  const numbered = columnFor(block, 'document_number');
  const described = amount
    ? (party ?? numbered ?? (columnFor(block, 'text') && (coded || isPlainList(block, amount))))
    : party && numbered;
  // A budget may also have suppliers, categories and amounts, but it has neither dates nor transaction numbers.
  const happened = date
    ? share(block.data, (row) => row.cells.has(date.column)) >= 0.4
    : party && coded && columnFor(block, 'entry');
  if (block.stated.kind ? !(amount ?? date) : !described || !happened) return undefined;

  const register = block.stated.kind ? block.stated.kind === 'register' : isRegister(block, date, coded);
  const reference = register
    ? columnFor(block, 'document_number', 'reference', 'entry')
    : columnFor(block, 'entry', 'reference', 'document_number');
  const paid = columnsFor(block, 'paid_on', 'cleared_on').find((column) => column !== date);
  for (const column of columnsFor(block, 'party')) column.role = 'other';
  setRole('party', party);
  setRole('date', date, ...(register ? columnsFor(block, 'document_date') : []));
  setRole('amount', amount);
  setRole('reference', reference, numbered);
  setRole('cleared_on', paid);
  for (const column of columnsFor(
    block,
    'paid_on',
    'cleared_on',
    'status',
    'clearing',
    'settled_amount',
    ...(register ? (['balance'] as const) : []),
  )) {
    if (column !== date && column !== amount) column.filledLater = true;
  }
  if (ASKED.test(amount?.label ?? ''))
    for (const column of columnsFor(block, 'amount')) if (column !== amount) column.filledLater = true;
  const later = register ? laterDates(block, date) : [];
  for (const column of later)
    Object.assign(column, { filledLater: true, role: column === paid ? 'cleared_on' : 'other' });
  const category = markCategory(block, true);
  const [amountOf, narrativeOf] = [moneyReader(block, amount), narrativeReader(block)];
  const analysisOf = analysisReader(block, [amount]);
  const side = columnFor(block, 'side');
  const isRefund = (row: BlockRow): boolean =>
    (cellAt(row, amount)?.amount?.side ?? sideAt(row, side)) === 'credit';
  const amounts = new Map<BlockRow, MoneyField | undefined>();
  const records = block.data.flatMap((row): ListRowRecord[] => {
    const written = amountOf(row);
    const analysed = analysisOf(row, written);
    const record: ListRowRecord = {
      type: 'list_row',
      at: rangeOf(row),
      date: dateOf(row, date),
      amount: written && written.value.minor > 0 && isRefund(row) ? negated(written) : written,
      party: textOf(row, party),
      reference: textOf(row, reference),
      category: textOf(row, category) ?? analysed,
      text: narrativeOf(row),
      paidOn: dateOf(row, paid),
    };
    amounts.set(row, record.amount);
    row.date = record.date?.value;
    row.filledOn =
      paid && !record.paidOn ? undefined : latest([paid, ...later].map((column) => valueAt(row, column)));
    return !row.shifted &&
      (record.date || record.amount) &&
      (record.party ?? record.reference ?? record.text ?? record.category)
      ? [record]
      : [];
  });
  return {
    kind: register ? 'register' : 'spend_list',
    records,
    warnings: checkTotals(block, amounts, amountOf),
  };
}
