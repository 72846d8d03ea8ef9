import { groupBy } from '../../../model/collections.js';
import type { BankLineRecord, DateField, MoneyField } from '../../../model/records.js';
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
import { type Book, moneyField, negated, rangeOf, textField } from '../fields.js';
import { signFromBalances } from '../signs.js';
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
const CARD = /credit card|card ?(?:member|holder)|carte de credit|kreditkarte|mastercard|\bvisa\b/;
const PAYER = /payer|^from$|debtor|pflichtig|auftraggeber/i;
const PAYEE = /payee|^to$|beneficiary|recipient|creditor|empf|beg.+nstigt/i;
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
  // A customer's or supplier's statement also has debits, credits and a balance.
  if (
    pair?.moneyOut.meaning === 'debit' &&
    columnFor(block, 'document_number') &&
    !columnFor(block, 'bank_detail', 'value_date')
  )
    return false;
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
  const [payer, payee] = [PAYER, PAYEE].map((side, at) =>
    columnsFor(block, 'party').find(
      ({ label }) => side.test(label) && !(at === 0 ? PAYEE : PAYER).test(label),
    ),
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
      party: textOf(row, (amount.value.minor > 0 ? payer : payee) ?? columns.party),
      reference: textOf(row, columns.reference),
      category: textOf(row, category),
      balance: balanceOf(row),
    });
  }
  return lines;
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

/** Payment services list a fee beside the amount. It is part of the movement if the balances then tie. */
function withFees(parts: StatementParts, fees: (MoneyField | undefined)[]): StatementParts {
  const lines = parts.lines.map((line, at) => {
    const fee = Math.abs(fees[at]?.value.minor ?? 0);
    return fee
      ? { ...line, amount: moneyField({ ...line.amount.value, minor: line.amount.value.minor - fee }) }
      : line;
  });
  return tally({ ...parts, lines }).tied > tally(parts).tied ? { ...parts, lines } : parts;
}

/** Why these amounts are positive for money out, if they are. */
function reasonToTurn(
  parts: StatementParts,
  { pair, side, amount }: BankColumns,
  wording: string,
): string | undefined {
  const [agreeing, contrary] = [tally(parts).tied, tally(parts, -1).tied];
  const column = pair?.moneyOut ?? amount;
  if (!column || pair?.moneyOut.meaning === 'money_out') return undefined;
  if (CARD.test(wording)) {
    const charges = !pair && !side && share(parts.lines, (line) => line.amount.value.minor > 0) > 0.7;
    return charges ? `${nameOf(column)}: positive amounts were read as charges to the card` : undefined;
  }
  // In the firm's own books a debit is money in.
  const ownDebits =
    (pair ?? side) && /cash ?book|petty cash|kassenbuch|de caisse/.test(wording) && agreeing === 0;
  return contrary > agreeing || ownDebits
    ? `${nameOf(column)}: debits were read as money in, as in the firm's own books`
    : undefined;
}

/** Bank and card exports, and cash books: dated movements in and out of one account. */
export function readBank(block: Block): Book | undefined {
  const columns = findColumns(block);
  if (!isBank(block, columns)) return undefined;
  markRoles(columns);
  setAsideBalanceRows(block, columns);
  const hasOverdraftMarks = columns.balance?.cells.some(({ amount }) => amount?.side === 'debit');
  const balanceOf = (hasOverdraftMarks ? markedReader : moneyReader)(block, columns.balance);
  const byRow = readLines(block, columns, balanceOf);
  const wording = fold([block.title, ...block.columns.map(({ label }) => label)].join('\n'));
  const fee = columnFor(block, 'fee');
  const feeOf = moneyReader(block, fee);
  const account = ownAccount(block, columns);
  const groups = [
    ...groupBy(
      byRow,
      ([row, line]) => `${cellAt(row, account)?.text}\n${line.amount.value.currency}`,
    ).values(),
  ];
  const stated = groups.length === 1 ? statedBalances(block, balanceOf, amountReader(block, columns)) : [];
  const isUnsigned =
    !columns.pair &&
    !columns.side &&
    !columns.amount?.cells.some(({ amount }) => amount?.negative || amount?.side);

  const statements = groups.map((group) => {
    const lines = group.map(([, line]) => line);
    const written: StatementParts = {
      lines,
      account: group[0] && textOf(group[0][0], account),
      ...openingAndClosing(stated, lines),
    };
    const parts = fee
      ? withFees(
          written,
          group.map(([row]) => feeOf(row)),
        )
      : written;
    const unknown = new Set(isUnsigned ? signFromBalances(parts) : []);
    // Where the balance only ever rises by the amounts, they are all receipts.
    if (parts.lines.some(({ amount }) => amount.value.minor < 0)) {
      parts.lines = parts.lines.filter((line) => !unknown.has(line));
      for (const [row, line] of group) if (unknown.has(line)) byRow.delete(row);
    }
    const reason = reasonToTurn(parts, columns, wording);
    for (const line of reason ? parts.lines : []) line.amount = negated(line.amount);
    const { records, warnings } = toStatement(parts, tally(parts, -1).tied > tally(parts).tied ? -1 : 1);
    return {
      records,
      warnings: reason
        ? [`${reason}. If that is wrong, head the columns "Money in" and "Money out".`, ...warnings]
        : warnings,
    };
  });
  const moneyColumns = columns.pair ? Object.values(columns.pair) : [columns.amount];
  const missed = block.data.filter(
    (row) => !byRow.has(row) && moneyColumns.some((column) => cellAt(row, column)),
  );
  return {
    kind:
      CASH_BOOK.test(wording) && !columnFor(block, 'bank_detail', 'value_date')
        ? 'cash_book'
        : 'bank_statement',
    records: statements.flatMap(({ records }) => records),
    warnings: [
      ...rowsLeftOut(missed, 'a date or a signed amount'),
      ...statements.flatMap(({ warnings }) => warnings),
    ],
  };
}
