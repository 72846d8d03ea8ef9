import type { ListRowRecord } from '../../../model/records.js';
import { type Block, type Column, columnFor, columnsFor } from '../../tables/block.js';
import { share } from '../../tables/grid.js';
import { type Book, rangeOf } from '../fields.js';
import { markCategory } from './category.js';
import { dateOf, moneyReader, narrativeReader, setRole, textOf } from './cells.js';

function isRegister(block: Block, date: Column | undefined, coded: boolean): boolean {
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

/** Spend lists, and registers of invoices, orders or contracts: a row for each payment or paper. */
export function readList(block: Block): Book | undefined {
  const date = columnFor(block, 'logged', 'date', 'document_date', 'paid_on');
  const amount =
    columnFor(block, 'amount', 'net', 'money_out', 'debit') ??
    (date?.meaning === 'paid_on' || !columnFor(block, 'document_number')
      ? columnFor(block, 'settled_amount')
      : undefined);
  const party = findParty(block);
  const coded = columnFor(block, 'category', 'account', 'account_name') !== undefined;
  const numbered = columnFor(block, 'document_number');
  const described = amount ? (party ?? numbered ?? (coded && columnFor(block, 'text'))) : party && numbered;
  // A budget may also have suppliers, categories and amounts, but it has neither dates nor transaction numbers.
  const happened = date
    ? share(block.data, (row) => row.cells.has(date.column)) >= 0.4
    : party && coded && columnFor(block, 'entry');
  if (!described || !happened) return undefined;

  const register = isRegister(block, date, coded);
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
  const category = markCategory(block, true);
  const [amountOf, narrativeOf] = [moneyReader(block, amount), narrativeReader(block)];
  const records = block.data.flatMap((row): ListRowRecord[] => {
    const record: ListRowRecord = {
      type: 'list_row',
      at: rangeOf(row),
      date: dateOf(row, date),
      amount: amountOf(row),
      party: textOf(row, party),
      reference: textOf(row, reference),
      category: textOf(row, category),
      text: narrativeOf(row),
      paidOn: dateOf(row, paid),
    };
    row.date = record.date?.value;
    row.filledOn = record.paidOn?.value;
    return !row.shifted &&
      (record.date || record.amount) &&
      (record.party ?? record.reference ?? record.text ?? record.category)
      ? [record]
      : [];
  });
  return { kind: register ? 'register' : 'spend_list', records, warnings: [] };
}
