import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
} from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { sizeAt } from '../../../../../extract/tables/money-columns.js';
import type { Meaning } from '../../../../../extract/tables/vocabulary.js';
import { groupBy } from '../../../../../model/collections.js';
import { labelOfRow } from './bank-balances.js';

interface Pair {
  moneyIn: Column;
  moneyOut: Column;
  /** With those of further accounts or categories, where a cash book has columns for each. */
  allIn: Column[];
  allOut: Column[];
}

export interface BankColumns {
  date?: Column;
  pair?: Pair;
  amount?: Column;
  side?: Column;
  balance?: Column;
  party?: Column;
  reference?: Column;
}

/** The columns of one direction. Where they repeat each other's figures, the fullest is their total. */
function columnsOneWay(block: Block, own: Meaning, banks: Meaning): Column[] {
  const columns = columnsFor(block, own);
  const shared = share(block.data, (row) => columns.filter((column) => sizeAt(row, column)).length > 1);
  if (columns.length === 0) return columnsFor(block, banks).slice(0, 1);
  const filled = (column: Column): number => block.data.filter((row) => sizeAt(row, column)).length;
  const isTotal = ({ label }: Column): number => Number(/total|amount/i.test(label));
  return shared <= 0.1
    ? columns
    : columns.sort((a, b) => filled(b) - filled(a) || isTotal(b) - isTotal(a)).slice(0, 1);
}

function risesWithPayments({ data }: Block, balance: Column | undefined): boolean {
  const out = data.filter(({ direction }) => direction === 'out');
  return (
    !!balance &&
    share(out.slice(1), (row, at) => sizeAt(row, balance) > sizeAt(out[at] ?? row, balance)) > 0.5
  );
}

export function findBankColumns(block: Block): BankColumns {
  const [allIn, allOut] = [
    columnsOneWay(block, 'money_in', 'credit'),
    columnsOneWay(block, 'money_out', 'debit'),
  ];
  const [[moneyIn], [moneyOut]] = [allIn, allOut];
  const [only, other] = [moneyIn, moneyOut].filter((column) => column !== undefined);
  // A column of payments alone makes a list, unless the table is said to be an account's.
  const lone = !other && (only?.meaning === 'money_in' || block.stated.kind) ? only : undefined;
  const amount = columnFor(block, 'amount') ?? lone;
  const signed = amount?.cells.some((cell) => cell.amount?.negative);
  const balance = columnFor(block, 'balance');
  // A running total adds up a list, or each side of a report, and is no account's balance.
  const addsUp =
    (balance?.inferred && /total|cumul/i.test(balance.label)) ||
    (block.twoWay && !moneyIn && risesWithPayments(block, balance));
  return {
    date: columnFor(block, 'date', 'value_date', 'paid_on', 'document_date'),
    pair:
      moneyIn && moneyOut && !signed && [...allIn, ...allOut].some(({ cells }) => cells.length > 0)
        ? { moneyIn, moneyOut, allIn, allOut }
        : undefined,
    amount,
    side: columnFor(block, 'side'),
    balance: addsUp ? undefined : balance,
    party: columnsFor(block, 'party').find(({ distinct }) => distinct > 1) ?? columnFor(block, 'party'),
    reference: columnFor(block, 'reference', 'document_number'),
  };
}

/** A refund shares its category with payments. Money out of an account has categories of its own. */
function hasCategoriesOut(block: Block, amount: Column | undefined, category: Column): boolean {
  const isOut = (row: BlockRow): unknown => cellAt(row, amount)?.amount?.negative;
  const groups = [...groupBy(block.data, (row) => cellAt(row, category)?.text).values()];
  const apart = groups.filter((rows) => rows.every(isOut)).flat().length;
  return apart >= Math.max(2, block.data.length * 0.1, block.data.filter(isOut).length * 0.7);
}

/** On a supplier's statement of account the debits are invoices, and they raise the balance. */
function billsByDebits(block: Block, debit: Column): boolean {
  const [text, balance] = [columnFor(block, 'text', 'type'), columnFor(block, 'balance')];
  const billed = block.data.filter((row) => sizeAt(row, debit));
  const isInvoice = (row: BlockRow): boolean => /^(?:inv|fact|rechn)/i.test(cellAt(row, text)?.text ?? '');
  const rises = (row: BlockRow, at: number): boolean => {
    const before = block.data[at - 1];
    return (
      !!balance &&
      sizeAt(row, balance) - (before ? sizeAt(before, balance) : 0) === sizeAt(row, debit) &&
      sizeAt(row, debit) > 0
    );
  };
  return (
    share(billed, isInvoice) >= 0.6 &&
    block.data.some(rises) &&
    !block.titles.some((title) => /cash|bank/i.test(title))
  );
}

export function isBank(block: Block, { date, pair, amount, side, balance, party }: BankColumns): boolean {
  if (!date || !(pair ?? amount)) return false;
  if (block.stated.kind) return true;
  if (block.layout === 'list') return block.data.some(({ direction }) => direction === 'in');
  if (!columnFor(block, 'text', 'party', 'type', 'reference', 'category')) return false;
  if (block.netOfFees) return true;
  if (columnFor(block, 'due') && !columnFor(block, 'bank_detail', 'value_date')) return false;
  // A customer's or supplier's statement also has debits, credits and a balance.
  if (
    pair?.moneyOut.meaning === 'debit' &&
    columnFor(block, 'document_number') &&
    !columnFor(block, 'bank_detail', 'value_date')
  )
    return false;
  if (pair?.moneyOut.meaning === 'debit' && billsByDebits(block, pair.moneyOut)) return false;
  // A list of payments has refunds too, but it calls the other side a supplier.
  const suppliers = /supplier|vendor|fournisseur|lieferant/i.test(party?.label ?? '');
  if (suppliers && !pair && !balance) return false;
  if (pair || side || amount?.cells.some((cell) => cell.amount?.side)) return true;
  const negative = share(amount?.cells ?? [], (cell) => cell.amount?.negative);
  if (balance && negative >= 0.1 && !columnFor(block, 'document_date', 'settled_amount')) return true;
  if (
    columnFor(block, 'document_number', 'document_date', 'settled_amount') &&
    !columnFor(block, 'bank_detail', 'value_date')
  )
    return false;
  if (balance || (negative > 0 && columnFor(block, 'bank_detail', 'value_date'))) return true;
  if (
    amount?.meaning === 'money_in' ||
    block.data.some(({ direction }) => direction === 'in' || (direction && block.twoWay))
  )
    return true;
  if (block.rows.some((row) => row.role !== 'header' && labelOfRow(row) === 'opening')) return true;
  if (!party && (block.layout === 'lines' || block.data.some(({ direction }) => direction))) return true;
  const category = columnFor(block, 'category');
  if (!category) return party ? negative >= 0.25 : negative > 0;
  return negative >= 0.5 || hasCategoriesOut(block, amount, category);
}
