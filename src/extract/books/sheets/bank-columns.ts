import { type Block, type Column, columnFor, columnsFor } from '../../tables/block.js';
import { share } from '../../tables/grid.js';

export interface BankColumns {
  date?: Column;
  pair?: { moneyIn: Column; moneyOut: Column };
  amount?: Column;
  side?: Column;
  balance?: Column;
  party?: Column;
  reference?: Column;
}

export function findBankColumns(block: Block): BankColumns {
  const [moneyIn, moneyOut] = [
    columnsFor(block, 'money_in', 'credit')[0],
    columnsFor(block, 'money_out', 'debit')[0],
  ];
  const amount = columnFor(block, 'amount');
  const signed = amount?.cells.some((cell) => cell.amount?.negative);
  return {
    date: columnFor(block, 'date', 'value_date', 'paid_on', 'document_date'),
    pair:
      moneyIn && moneyOut && !signed && moneyIn.cells.length + moneyOut.cells.length > 0
        ? { moneyIn, moneyOut }
        : undefined,
    amount,
    side: columnFor(block, 'side'),
    balance: columnFor(block, 'balance'),
    party: columnFor(block, 'party'),
    reference: columnFor(block, 'reference', 'document_number'),
  };
}

export function isBank(block: Block, { date, pair, amount, side, balance, party }: BankColumns): boolean {
  if (!date || !(pair ?? amount)) return false;
  if (block.stated.kind) return true;
  if (!columnFor(block, 'text', 'party', 'type', 'reference')) return false;
  if (columnFor(block, 'due') && !columnFor(block, 'bank_detail', 'value_date')) return false;
  // A customer's or supplier's statement also has debits, credits and a balance.
  if (
    pair?.moneyOut.meaning === 'debit' &&
    columnFor(block, 'document_number') &&
    !columnFor(block, 'bank_detail', 'value_date')
  )
    return false;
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
  if (!party && !columnFor(block, 'category')) return negative > 0;
  return negative >= (columnFor(block, 'category') ? 0.5 : 0.25);
}
