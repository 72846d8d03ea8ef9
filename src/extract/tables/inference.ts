import { sum } from '../../model/collections.js';
import { moneyFromDecimal, NO_CURRENCY } from '../../model/money.js';
import { readCurrency } from '../values/currencies.js';
import { type Block, type Column, cellAt, columnFor, valueAt } from './block.js';
import { sideOf } from './columns.js';
import { type GridRow, share } from './grid.js';
import type { Meaning } from './vocabulary.js';

const LEGAL_FORM =
  /\b(?:ltd|limited|llp|plc|inc|llc|corp|co|gmbh|ag|kg|sarl|sas|sa|bv|nv|srl|spa|oy|ab|trust|council)\b\.?/i;
const MOST_NUMBER_COLUMNS = 5;

function assign(column: Column | undefined, meaning: Meaning): void {
  if (column) Object.assign(column, { meaning, inferred: true });
}

const minorAt = (row: GridRow, column: Column): number =>
  moneyFromDecimal(valueAt(row, column) ?? '0', NO_CURRENCY)?.minor ?? Number.NaN;
const meanLength = ({ cells }: Column): number => sum(cells.map(({ text }) => text.length)) / cells.length;
const isWords = ({ cells }: Column): boolean => share(cells, ({ text }) => /\p{L}{3}/u.test(text)) >= 0.7;

function isMoney({ cells }: Column): boolean {
  const cents = share(cells, ({ amount }) => amount?.currency ?? /[.,]\d\d?$/.test(amount?.digits ?? ''));
  return cents >= 0.2 && share(cells, ({ amount }) => /[.,]\d{4,8}$/.test(amount?.digits ?? '')) < 0.1;
}

/** Each balance is its neighbour's plus the movement, down the table or up it. */
function followsMovements(rows: GridRow[], balance: Column, movement: (row: GridRow) => number): boolean {
  return [rows, rows.toReversed()].some((ordered) => {
    let previous: number | undefined;
    const steps: boolean[] = [];
    for (const row of ordered) {
      if (previous !== undefined) previous += movement(row);
      if (!cellAt(row, balance)) continue;
      if (previous !== undefined && movement(row) !== 0) steps.push(previous === minorAt(row, balance));
      previous = minorAt(row, balance);
    }
    return steps.length >= 2 && share(steps, Boolean) >= 0.7;
  });
}

function inferPair(block: Block, money: Column[]): boolean {
  const rows = block.data;
  for (const [position, first] of money.entries()) {
    const second = money[position + 1];
    if (!second || share(rows, (row) => !minorAt(row, first) !== !minorAt(row, second)) < 0.9) continue;
    const net = (row: GridRow): number => Math.abs(minorAt(row, first)) - Math.abs(minorAt(row, second));
    const others = money.filter((column) => column !== first && column !== second);
    const rising = others.find((column) => followsMovements(rows, column, net));
    const falling = others.find((column) => followsMovements(rows, column, (row) => -net(row)));
    if (!rising && !falling && sum(rows.map(net)) !== 0) continue;
    assign(first, rising ? 'money_in' : falling ? 'money_out' : 'debit');
    assign(second, rising ? 'money_out' : falling ? 'money_in' : 'credit');
    assign(rising ?? falling, 'balance');
    return true;
  }
  return false;
}

function inferMoney(block: Block, open: Column[]): void {
  const numbers = open.filter(({ type }) => type === 'number');
  if (numbers.length > MOST_NUMBER_COLUMNS) return;
  const money = numbers.filter(isMoney);
  if (
    !columnFor(block, 'amount', 'net', 'debit', 'credit', 'money_in', 'money_out', 'settled_amount') &&
    !inferPair(block, money)
  ) {
    const full = money.filter(({ cells }) => cells.length >= block.data.length * 0.9);
    const moves = full.find((amount) =>
      money.some(
        (other) => other !== amount && followsMovements(block.data, other, (row) => minorAt(row, amount)),
      ),
    );
    assign(moves ?? (money.length === 1 ? full[0] : undefined), 'amount');
  }
  const amount = columnFor(block, 'amount');
  if (!amount || columnFor(block, 'balance')) return;
  const balance = money.find(
    (column) => !column.meaning && followsMovements(block.data, column, (row) => minorAt(row, amount)),
  );
  assign(balance, 'balance');
}

function inferAccount(block: Block, open: Column[]): void {
  if (!columnFor(block, 'debit')?.inferred || columnFor(block, 'account')) return;
  // An entry's lines share its number and differ in their accounts.
  const changes = ({ cells }: Column): number => share(cells, ({ text }, at) => text !== cells[at - 1]?.text);
  const codes = open.filter(
    (column) =>
      column.type !== 'date' &&
      !column.meaning &&
      column.cells.length === block.data.length &&
      column.distinct > 1 &&
      column.distinct < column.cells.length &&
      column.cells.every(({ text }) => /^\d{3}\w{0,9}$/.test(text)),
  );
  const account = codes.sort((a, b) => changes(b) - changes(a))[0];
  assign(account, 'account');
  if (!account) return;
  Object.assign(account, { type: 'text', values: new Map() });
  assign(
    open.find(
      (column) =>
        column.column === account.column + 1 && isWords(column) && column.distinct <= account.distinct,
    ),
    'account_name',
  );
}

function inferWords(block: Block, open: Column[]): void {
  const words = (): Column[] =>
    open.filter(
      (column) =>
        !column.meaning &&
        column.type === 'text' &&
        isWords(column) &&
        column.cells.length >= block.data.length * 0.7 &&
        (column.distinct > 1 || block.data.length < 3),
    );
  const named = (column: Column): number => share(column.cells, ({ text }) => LEGAL_FORM.test(text));
  const firms = words().filter((column) => named(column) >= 0.25 && meanLength(column) < 45);
  const signed = share(columnFor(block, 'amount')?.cells ?? [], ({ amount }) => amount?.negative) >= 0.3;
  const narrativeOnly = words().length === 1 && (signed || columnFor(block, 'balance', 'debit'));
  if (!columnFor(block, 'party') && !narrativeOnly)
    assign(firms.sort((a, b) => named(b) - named(a))[0], 'party');
  const recurring = (column: Column): boolean =>
    column.distinct >= 3 && column.distinct * 2 <= column.cells.length;
  // Of two recurring columns one may be the department, and content cannot tell which.
  const [coded, rival] = words().filter(recurring);
  if (
    !rival &&
    columnFor(block, 'party') &&
    !columnFor(block, 'category', 'account', 'account_name', 'balance')
  )
    assign(coded, 'category');
  const variety = (column: Column): number => column.distinct * meanLength(column);
  const free = words().filter((column) => !columnFor(block, 'party') || !recurring(column));
  if (!columnFor(block, 'text')) assign(free.sort((a, b) => variety(b) - variety(a))[0], 'text');
}

/** Gives columns with unknown or missing headings the meaning that their content shows. Needs `values`. */
export function inferMeanings(block: Block): void {
  const open = block.columns.filter(({ meaning, cells }) => !meaning && cells.length > 0);
  const isFull = ({ cells }: Column): boolean => cells.length >= block.data.length * 0.9;
  if (!columnFor(block, 'date', 'logged', 'document_date', 'paid_on', 'value_date')) {
    const date = open.find((column) => column.type === 'date' && isFull(column));
    if (!date) return;
    assign(date, 'date');
  }
  const unmarked = (meaning: Meaning): Column[] => (columnFor(block, meaning) ? [] : open.filter(isFull));
  assign(
    unmarked('currency').find(({ cells }) => cells.every(({ text }) => readCurrency(text))),
    'currency',
  );
  assign(
    unmarked('side').find(({ cells }) => new Set(cells.map(sideOf)).size === 2 && cells.every(sideOf)),
    'side',
  );
  inferMoney(block, open);
  inferAccount(block, open);
  inferWords(block, open);
}
