import { groupBy } from '../../../model/collections.js';
import type { BankLineRecord, DateField } from '../../../model/records.js';
import { type Block, type BlockRow, type Column, cellAt, columnFor, columnsFor } from '../../tables/block.js';
import { fold } from '../../tables/labels.js';
import { type Book, negated, rangeOf, textField } from '../fields.js';
import { signFromBalances } from '../signs.js';
import { type StatementParts, tally, toStatement } from '../statement.js';
import { labelOfRow, openingAndClosing, statedBalances } from './bank-balances.js';
import { type BankColumns, findBankColumns, isBank } from './bank-columns.js';
import { reasonToTurn, signInDoubt, withFees } from './bank-signs.js';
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
const PAYER = /payer|^from$|debtor|pflichtig|auftraggeber/i;
const PAYEE = /payee|^to$|beneficiary|recipient|creditor|empf|beg.+nstigt/i;
const NOT_BOOKED = /^(?:pending|declined|failed|reverted|cancell?ed|(?:umsatz )?vorgemerkt|en attente)$/i;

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

/** Bank and card exports, and cash books: dated movements in and out of one account. */
export function readBank(block: Block): Book | undefined {
  const columns = findBankColumns(block);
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

  let turned = false;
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
    turned ||= reason !== undefined;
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
    (row) => !byRow.has(row) && [columns.date, ...moneyColumns].some((column) => cellAt(row, column)),
  );
  return {
    kind:
      CASH_BOOK.test(wording) && !columnFor(block, 'bank_detail', 'value_date')
        ? 'cash_book'
        : 'bank_statement',
    records: statements.flatMap(({ records }) => records),
    warnings: [
      ...rowsLeftOut(missed, 'a date or a signed amount'),
      ...(turned ? [] : signInDoubt(block, columns)),
      ...statements.flatMap(({ warnings }) => warnings),
    ],
  };
}
