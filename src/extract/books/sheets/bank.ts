import { groupBy } from '../../../model/collections.js';
import type { BankLineRecord, DateField } from '../../../model/records.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
  nameOf,
} from '../../tables/block.js';
import { share } from '../../tables/grid.js';
import { fold } from '../../tables/labels.js';
import { type Book, negated, rangeOf, textField } from '../fields.js';
import { type StatementParts, tally, toStatement } from '../statement.js';
import { labelOfRow, openingAndClosing, statedBalances } from './bank-balances.js';
import { markCategory } from './category.js';
import {
  dateOf,
  type MoneyReader,
  markedReader,
  moneyReader,
  narrativeReader,
  pairReader,
  rowsLeftOut,
  setRole,
  textOf,
} from './cells.js';

const CASH_BOOK =
  /cash ?book|petty cash|kassenbuch|(?:livre|journal) de (?:caisse|banque)|\b(?:receipts|recettes|einnahmen|income)\b/;
const CARD = /\b(?:card|cardholder|carte|kreditkarte|visa|mastercard)\b/;
const NOT_BOOKED = /^(?:pending|declined|failed|reverted|cancell?ed|(?:umsatz )?vorgemerkt|en attente)$/i;

function findColumns(block: Block) {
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
type BankColumns = ReturnType<typeof findColumns>;

function isBank(block: Block, { date, pair, amount, side, balance, party }: BankColumns): boolean {
  if (!date || !(pair ?? amount) || !columnFor(block, 'text', 'party', 'type', 'reference')) return false;
  if (columnFor(block, 'due') && !columnFor(block, 'bank_detail', 'value_date')) return false;
  if (pair || side || amount?.cells.some((cell) => cell.amount?.side)) return true;
  if (
    columnFor(block, 'document_number', 'document_date', 'settled_amount') &&
    !columnFor(block, 'bank_detail', 'value_date')
  )
    return false;
  const negative = share(amount?.cells ?? [], (cell) => cell.amount?.negative);
  if (balance || (negative > 0 && columnFor(block, 'bank_detail', 'value_date'))) return true;
  // A list of payments has refunds too, but it calls the other side a supplier.
  const suppliers = /supplier|vendor|fournisseur|lieferant/i.test(party?.label ?? '');
  return !suppliers && negative >= (columnFor(block, 'category') ? 0.5 : 0.25);
}

function amountReader(block: Block, { pair, amount, side }: BankColumns): MoneyReader {
  return pair ? pairReader(block, pair.moneyIn, pair.moneyOut) : markedReader(block, amount, side);
}

function readLines(
  block: Block,
  columns: BankColumns,
  balanceOf: MoneyReader,
): Map<BlockRow, BankLineRecord> {
  const category = markCategory(block, false);
  const [amountOf, narrativeOf] = [amountReader(block, columns), narrativeReader(block)];
  const fallbacks = [columns.party, columnFor(block, 'type'), columns.reference].filter(
    (column) => column?.role !== 'category',
  );
  const lines = new Map<BlockRow, BankLineRecord>();
  let date: DateField | undefined;
  for (const row of block.data) {
    // Statements with a running balance often print each day's date once.
    if (cellAt(row, columns.date) || !columns.balance) date = dateOf(row, columns.date);
    const amount = amountOf(row);
    if (!date || !amount) continue;
    row.date = date.value;
    lines.set(row, {
      type: 'bank_line',
      at: rangeOf(row),
      date: { ...date, confirmedBy: [] },
      amount,
      text: narrativeOf(row) ?? fallbacks.map((column) => textOf(row, column)).find(Boolean) ?? textField(''),
      party: textOf(row, columns.party),
      reference: textOf(row, columns.reference),
      category: textOf(row, category),
      balance: balanceOf(row),
    });
  }
  return lines;
}

/** Unsigned amounts take their sign from the balance. Lines whose sign it does not show are given back. */
function signFromBalances(parts: StatementParts): BankLineRecord[] {
  const signsIn = (lines: BankLineRecord[]): Map<BankLineRecord, number> =>
    new Map(
      lines.flatMap((line, at) => {
        const before = at === 0 ? parts.opening : lines[at - 1]?.balance;
        const change = before && line.balance && line.balance.value.minor - before.value.minor;
        return change !== undefined && Math.abs(change) === line.amount.value.minor
          ? [[line, Math.sign(change)] as const]
          : [];
      }),
    );
  const [down, up] = [signsIn(parts.lines), signsIn(parts.lines.toReversed())];
  const signs = up.size > down.size ? up : down;
  if (new Set(signs.values()).size < 2) return [];
  for (const [line, sign] of signs) if (sign < 0) line.amount = negated(line.amount);
  return parts.lines.filter((line) => !signs.has(line));
}

/** The column that tells one of the firm's accounts from another, where an export holds several. */
function ownAccount(block: Block, { balance }: BankColumns): Column | undefined {
  const few = ({ cells, distinct }: Column): boolean =>
    cells.length === block.data.length &&
    (distinct === 1 || (balance !== undefined && distinct * 4 <= cells.length && distinct <= 10));
  return columnsFor(block, 'bank_detail', 'account').find(
    (column) => few(column) && column.cells.every(({ text }) => /\d{4}/.test(text)),
  );
}

function setAsideBalanceRows(block: Block, columns: BankColumns): void {
  const amountOf = amountReader(block, columns);
  const status = block.columns.filter(({ meaning, label }) => meaning === 'status' || /^info$/i.test(label));
  for (const row of block.data) {
    const label = labelOfRow(row);
    if (label && (label !== 'stated' || !cellAt(row, columns.date) || !amountOf(row))) row.role = 'total';
    if (status.some((column) => NOT_BOOKED.test(cellAt(row, column)?.text ?? ''))) row.role = 'note';
  }
  block.data = block.data.filter(({ role }) => role === 'data');
}

function markRoles({ date, pair, amount, reference }: BankColumns): void {
  setRole('date', date);
  setRole('credit', pair?.moneyIn);
  setRole('debit', pair?.moneyOut);
  setRole('amount', amount);
  setRole('reference', reference);
}

/** Bank and card exports, and cash books: dated movements in and out of one account. */
export function readBank(block: Block): Book | undefined {
  const columns = findColumns(block);
  if (!isBank(block, columns)) return undefined;
  markRoles(columns);
  setAsideBalanceRows(block, columns);
  const hasOverdraftMarks = columns.balance?.cells.some(({ amount }) => amount?.side === 'debit');
  const balanceOf = hasOverdraftMarks
    ? markedReader(block, columns.balance)
    : moneyReader(block, columns.balance);
  const byRow = readLines(block, columns, balanceOf);
  const wording = fold([block.title, ...block.columns.map(({ label }) => label)].join('\n'));
  const kind =
    CASH_BOOK.test(wording) && !columnFor(block, 'bank_detail', 'value_date')
      ? 'cash_book'
      : 'bank_statement';
  const account = ownAccount(block, columns);
  const groups = [
    ...groupBy(
      byRow,
      ([row, line]) => `${cellAt(row, account)?.text}\n${line.amount.value.currency}`,
    ).values(),
  ];
  const stated = groups.length === 1 ? statedBalances(block, balanceOf, amountReader(block, columns)) : [];
  const book: Book = { kind, records: [], warnings: [] };
  const kept = new Set<BankLineRecord>();

  for (const group of groups) {
    const lines = group.map(([, line]) => line);
    const parts: StatementParts = {
      lines,
      account: group[0] && textOf(group[0][0], account),
      ...openingAndClosing(stated, lines),
    };
    const unsigned = new Set(
      !columns.pair && !columns.side && lines.every(({ amount }) => amount.value.minor >= 0)
        ? signFromBalances(parts)
        : [],
    );
    parts.lines = lines.filter((line) => !unsigned.has(line));
    const contrary = tally(parts, -1).tied > tally(parts).tied;
    // A debit is money in in the firm's own books, and a card's balance is a debt that rises with each charge.
    const isDebt = contrary && (CARD.test(wording) || columns.pair?.moneyOut.meaning === 'money_out');
    const ownDebits =
      kind === 'cash_book' && columns.pair?.moneyOut.meaning === 'debit' && tally(parts).tied === 0;
    if ((contrary && !(isDebt && (columns.pair ?? columns.side))) || ownDebits) {
      if (!contrary || !isDebt)
        book.warnings.push(
          `${nameOf(columns.pair?.moneyOut ?? columns.amount ?? (block.columns[0] as Column))} is read from the firm's side, where a debit is money in. Check that this is a cash book or ledger account.`,
        );
      for (const line of parts.lines) line.amount = negated(line.amount);
    }
    const statement = toStatement(parts, tally(parts, -1).tied > tally(parts).tied ? -1 : 1);
    book.records = book.records.concat(statement.records);
    book.warnings.push(...statement.warnings);
    for (const line of parts.lines) kept.add(line);
  }
  const moneyColumns = columns.pair ? Object.values(columns.pair) : [columns.amount];
  const missed = block.data.filter(
    (row) =>
      !kept.has(byRow.get(row) as BankLineRecord) && moneyColumns.some((column) => cellAt(row, column)),
  );
  return { ...book, warnings: [...rowsLeftOut(missed, 'a date or a signed amount'), ...book.warnings] };
}
