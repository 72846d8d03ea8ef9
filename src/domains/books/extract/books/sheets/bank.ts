import { type Book, negated } from '../../../../../extract/fields.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
  valueAt,
} from '../../../../../extract/tables/block.js';
import { groupBy } from '../../../../../model/collections.js';
import type { BusinessRecord } from '../../../../../model/records.js';
import { fold } from '../../../../../text/folding.js';
import type { BankLineRecord } from '../../../records.js';
import { signFromBalances } from '../signs.js';
import { type StatementParts, tally, toStatement } from '../statement.js';
import {
  holdsOnlyBalance,
  isCarriedIn,
  labelOfRow,
  openingAndClosing,
  statedBalances,
  takeFramingRows,
} from './bank-balances.js';
import { type BankColumns, findBankColumns, isBank } from './bank-columns.js';
import { amountReader, moneyColumnsOf, readLines } from './bank-lines.js';
import { reasonToTurn, signByType, signInDoubt, withFees } from './bank-signs.js';
import { markedReader, moneyReader, rowsLeftOut, setRole, textOf } from './cells.js';
import { sectionsOf } from './sections.js';
import { checkTotals } from './totals.js';

const CASH_BOOK =
  /cash ?book|petty cash|kassenbuch|(?:livre|journal) de (?:caisse|banque)|\b(?:receipts|recettes|einnahmen|income)\b/;
const NOT_BOOKED =
  /^(?:pending|declined|failed|reverted|cancell?ed|(?:umsatz )?vorgemerkt|en attente|denied|memo)$/i;
/** Under such a heading, a row that says yes never moved the account. */
const NOT_BOOKED_FLAG = /^(?:is[ _]?)?(?:pending|deleted|void(?:ed)?|cancell?ed)$/i;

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
  const balanceOf = moneyReader(block, columns.balance);
  for (const row of [block.data[0], block.data.at(-1)]) {
    const [day, amount] = [row && valueAt(row, columns.date), row && amountOf(row)];
    const isOldest = block.data.every((other) => (valueAt(other, columns.date) ?? '~') >= (day ?? ''));
    if (
      row &&
      day &&
      amount &&
      (isOldest || row === block.data[0]) &&
      isCarriedIn(row, day, amount, balanceOf(row))
    )
      row.carriedIn = true;
  }
  for (const row of block.data) {
    const label = labelOfRow(row);
    if (label && (label !== 'stated' || !cellAt(row, columns.date) || !amountOf(row))) row.role = 'total';
    if ((row === block.data[0] || row === block.data.at(-1)) && holdsOnlyBalance(block, row))
      row.role = 'total';
  }
  block.data = block.data.filter(({ role }) => role === 'data');
}

function markRoles(block: Block, { date, pair, amount, reference }: BankColumns): void {
  for (const column of columnsFor(block, 'status'))
    if (column.cells.length < block.data.length) column.filledLater = true;
  setRole('date', date);
  setRole('credit', ...(pair?.allIn ?? []));
  setRole('debit', ...(pair?.allOut ?? []));
  setRole('amount', amount);
  setRole('reference', reference);
}

type Group = [BlockRow, BankLineRecord][];

/** The lines of each account and currency. A report's sections are accounts if their balances run apart. */
function groupLines(
  block: Block,
  columns: BankColumns,
  lines: Map<BlockRow, BankLineRecord>,
  account?: Column,
): Group[] {
  const groups = [
    ...groupBy(
      lines,
      ([row, line]) => `${cellAt(row, account)?.text}\n${line.amount.value.currency}`,
    ).values(),
  ];
  if (!columns.balance) return groups;
  const sections = sectionsOf(block, [columns.date, ...moneyColumnsOf(columns)]);
  const apart = groups.flatMap((group) => [...groupBy(group, ([row]) => sections.get(row) ?? '').values()]);
  const broken = (all: Group[]): number =>
    all
      .flatMap((group) => tally({ lines: group.map(([, line]) => line) }).stretches)
      .filter(({ gap }) => gap !== 0).length;
  return apart.length > groups.length && broken(apart) < broken(groups) ? apart : groups;
}

/** Takes pending and failed lines out, unless the balance has already moved by them. */
function dropUnbooked(block: Block, lines: Map<BlockRow, BankLineRecord>): void {
  const status = block.columns.filter(
    ({ meaning, label }) => meaning === 'status' || meaning === 'side' || /^info$/i.test(label),
  );
  const flags = block.columns.filter(({ label }) => NOT_BOOKED_FLAG.test(label));
  const isUnbooked = (row: BlockRow): boolean =>
    flags.some((column) => /^(?:true|yes|1)$/i.test(cellAt(row, column)?.text ?? '')) ||
    status.some((column) => NOT_BOOKED.test(cellAt(row, column)?.text ?? ''));
  const unbooked = block.data.filter(isUnbooked);
  if (unbooked.length === 0) return;
  const { stretches } = tally({ lines: [...lines.values()] });
  const counted = new Set(stretches.flatMap(({ gap, lines }) => (gap === 0 ? lines : [])));
  for (const row of unbooked) {
    const line = lines.get(row);
    if (line && counted.has(line)) continue;
    Object.assign(row, { role: 'note', date: undefined });
    lines.delete(row);
  }
  block.data = block.data.filter(({ role }) => role === 'data');
}

function isCashBook(block: Block, wording: string): boolean {
  const handKept =
    CASH_BOOK.test(wording) || block.layout === 'lines' || block.data.some(({ direction }) => direction);
  return handKept && !columnFor(block, 'bank_detail', 'value_date');
}

/** Bank and card exports, and cash books: dated movements in and out of one account. */
export function readBank(block: Block): Book | undefined {
  const columns = findBankColumns(block);
  if (!isBank(block, columns)) return undefined;
  markRoles(block, columns);
  setAsideBalanceRows(block, columns);
  const hasOverdraftMarks = columns.balance?.cells.some(({ amount }) => amount?.side === 'debit');
  const balanceOf = (hasOverdraftMarks ? markedReader : moneyReader)(block, columns.balance);
  const byRow = readLines(block, columns, balanceOf);
  dropUnbooked(block, byRow);
  const framing = columns.balance ? undefined : takeFramingRows(block, byRow);
  const wording = fold([...block.titles, ...block.columns.map(({ label }) => label)].join('\n'));
  const fee = block.netOfFees ? undefined : columnFor(block, 'fee');
  const feeOf = moneyReader(block, fee);
  const account = ownAccount(block, columns);
  const groups = groupLines(block, columns, byRow, account);
  const stated = groups.length === 1 ? statedBalances(block, balanceOf, amountReader(block, columns)) : [];
  const isUnsigned =
    !columns.pair &&
    !columns.side &&
    !columns.amount?.cells.some(({ amount }) => amount?.negative || amount?.side) &&
    ![...byRow.values()].some(({ amount }) => amount.value.minor < 0);

  let turned = false;
  const statements = groups.map((group) => {
    const lines = group.map(([, line]) => line);
    const written: StatementParts = {
      lines,
      account: group[0] && textOf(group[0][0], account),
      ...(framing ?? openingAndClosing(stated, lines)),
    };
    const parts = fee
      ? withFees(
          written,
          group.map(([row]) => feeOf(row)),
        )
      : written;
    const unknown = signByType(block, group, isUnsigned ? signFromBalances(parts) : []);
    // Where the balance only ever rises by the amounts, they are all receipts.
    if (parts.lines.some(({ amount }) => amount.value.minor < 0)) {
      parts.lines = parts.lines.filter((line) => !unknown.has(line));
      for (const [row, line] of group) if (unknown.has(line)) byRow.delete(row);
    }
    const settled =
      block.stated.positive ??
      block.stated.outMark ??
      (columns.amount?.stated && columns.amount.meaning !== 'amount' ? true : undefined) ??
      (!columns.balance && block.data.some(({ direction }) => direction));
    const reason = settled ? undefined : reasonToTurn(parts, columns, wording);
    turned ||= reason !== undefined;
    for (const line of reason ? parts.lines : []) line.amount = negated(line.amount);
    const { records, warnings } = toStatement(parts, tally(parts, -1).tied > tally(parts).tied ? -1 : 1);
    return {
      // Lines that someone listed by hand are a statement only where they state a balance.
      records: block.layout && !columns.balance && !framing && stated.length === 0 ? parts.lines : records,
      warnings: reason
        ? [`${reason}. If that is wrong, state which column is money_in or money_out.`, ...warnings]
        : warnings,
    };
  });
  const moneyColumns = moneyColumnsOf(columns);
  const missed = block.data.filter(
    (row) => !byRow.has(row) && [...moneyColumns, columns.date].some((column) => cellAt(row, column)),
  );
  const amounts = new Map([...byRow].map(([row, { amount }]) => [row, amount]));
  const totals = checkTotals(
    block,
    amounts,
    ...(columns.side ? [] : moneyColumns).map((column) => moneyReader(block, column)),
  );
  return {
    kind: isCashBook(block, wording) ? 'cash_book' : 'bank_statement',
    records: statements.flatMap<BusinessRecord>(({ records }) => records),
    warnings: [
      ...(turned ? [] : signInDoubt(block, columns)),
      ...rowsLeftOut(missed, 'a date or a signed amount'),
      ...statements.flatMap(({ warnings }) => warnings),
      ...(columns.balance || stated.length > 0 ? [] : totals),
    ],
  };
}
