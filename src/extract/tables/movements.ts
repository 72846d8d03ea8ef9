import { groupBy, sum } from '../../model/collections.js';
import {
  assign,
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
  valueAt,
} from './block.js';
import { type GridRow, share } from './grid.js';
import {
  exclusivePairs,
  hasCents,
  isSigned,
  MOST_NUMBER_COLUMNS,
  markColumns,
  moneyColumns,
  sizeAt,
} from './money-columns.js';
import { followBalances, ordersInTime } from './running-balance.js';
import { markOf, type Sides, sidesWithDebit, twoMarksOf } from './sides.js';
import { DATE_MEANINGS, type Meaning } from './vocabulary.js';

/** One way to read how much each row moved. */
interface Movement {
  /** What each of its columns then means. */
  parts: [Column, Meaning][];
  sides?: Sides;
  amountOf(row: GridRow): number;
}

const MOVED: Meaning[] = ['amount', 'debit', 'credit', 'money_in', 'money_out'];
const ROWS_TRIED = 80;
const FEWEST_IN_SECTION = 5;
const LEAST_SHARE_TIED = 0.7;

const single = (column: Column, sign: number): Movement => ({
  parts: [[column, 'amount']],
  amountOf: (row) => sign * sizeAt(row, column),
});

const paired = (plus: Column, minus: Column, meanings: [Meaning, Meaning]): Movement => ({
  parts: [
    [plus, meanings[0]],
    [minus, meanings[1]],
  ],
  amountOf: (row) => Math.abs(sizeAt(row, plus)) - Math.abs(sizeAt(row, minus)),
});

function marked(amount: Column, marks: Column, sides: Sides): Movement {
  const signAt = (row: GridRow): number =>
    sides.get(markOf(cellAt(row, marks)?.text ?? '')) === 'debit' ? -1 : 1;
  return {
    parts: [
      [amount, 'amount'],
      [marks, 'side'],
    ],
    sides,
    amountOf: (row) => signAt(row) * sizeAt(row, amount),
  };
}

function markedMovements(block: Block, amount: Column): Movement[] {
  return (isSigned(amount) ? [] : markColumns(block)).flatMap((marks) =>
    (twoMarksOf(marks.cells) ?? []).map((debit) => marked(amount, marks, sidesWithDebit(marks.cells, debit))),
  );
}

function take(block: Block, { parts, sides }: Movement): void {
  for (const column of columnsFor(block, ...MOVED, 'side'))
    if (!column.stated && !parts.some(([own]) => own === column)) column.meaning = 'other';
  for (const [column, meaning] of parts) {
    if (column.meaning !== meaning) assign(column, meaning);
    if (meaning === 'side') Object.assign(column, { sides, type: 'text' });
  }
}

/** A row without a date is of the same day as the one above it. */
function daysOf(block: Block, rows: BlockRow[]): Map<BlockRow, string> {
  const dates = columnFor(block, 'date', ...DATE_MEANINGS);
  let day = '';
  return new Map(
    rows.map((row) => {
      day = valueAt(row, dates) ?? cellAt(row, dates)?.date?.readings.dmy ?? day;
      return [row, day];
    }),
  );
}

/** The share of the rows whose movements lead from one balance to the next. Two rows prove nothing. */
function shareTied(days: Map<BlockRow, string>, balance: Column, { amountOf }: Movement): number {
  const steps = [...days].map(([row, day]) => ({
    day,
    amount: amountOf(row),
    balance: cellAt(row, balance) && sizeAt(row, balance),
  }));
  // Any column that comes back to a value would tie over movements that cancel out.
  const moved = followBalances(steps).stretches.filter(
    ({ from, to, gap }) => from.balance !== to.balance || gap !== 0,
  );
  const tied = moved.filter(({ gap }) => gap === 0);
  const size = (some: typeof moved): number => sum(some.map(({ steps }) => steps.length));
  return size(tied) < 2 ? 0 : size(tied) / size(moved);
}

/** Amounts without signs are the steps of the balance, up or down. */
function shareStepping(days: Map<BlockRow, string>, balance: Column, amount: Column): number {
  const shares = ordersInTime([...days.keys()], (row) => days.get(row) ?? '').map((ordered) =>
    share(ordered.slice(1), (row, at) => {
      const step = Math.abs(sizeAt(row, balance) - sizeAt(ordered[at] ?? row, balance));
      return step > 0 && step === sizeAt(row, amount);
    }),
  );
  return days.size < 3 ? 0 : Math.max(...shares);
}

/** What the headings say, in both directions: a card's balance and a firm's own debits count the other way. */
function headedMovements(block: Block): Movement[] {
  const [plus, minus] = [columnFor(block, 'money_in', 'credit'), columnFor(block, 'money_out', 'debit')];
  const [amount, side] = [columnFor(block, 'amount'), columnFor(block, 'side')];
  const both = (movement: Movement): Movement[] => [
    movement,
    { ...movement, amountOf: (row) => -movement.amountOf(row) },
  ];
  if (plus?.meaning && minus?.meaning) return both(paired(plus, minus, [plus.meaning, minus.meaning]));
  if (!amount) return [];
  return both(side?.sides && !isSigned(amount) ? marked(amount, side, side.sides) : single(amount, 1));
}

/** The most rows of one currency that no heading or subtotal parts, since a report's balance starts afresh there. */
function rowsOfOneAccount(block: Block): BlockRow[] {
  const currencies = columnFor(block, 'currency');
  let section = 0;
  const largestOf = (keyOf: (row: BlockRow) => string | undefined): BlockRow[] =>
    [...groupBy(block.rows, keyOf).values()].sort((a, b) => b.length - a.length)[0] ?? [];
  const currencyAt = (row: BlockRow): string | undefined =>
    row.role === 'data' ? (cellAt(row, currencies)?.text ?? '') : undefined;
  const unbroken = largestOf((row) => {
    if (row.role !== 'data') section++;
    return row.role === 'data' ? `${section} ${currencyAt(row)}` : undefined;
  });
  return unbroken.length >= FEWEST_IN_SECTION ? unbroken : largestOf(currencyAt);
}

/** Takes the movement and the balance that run together, whatever their headings. Says whether there are any. */
function readByBalances(block: Block, money: Column[]): boolean {
  const tried = rowsOfOneAccount(block).slice(0, ROWS_TRIED);
  const days = daysOf(block, tried);
  const [debit, credit] = [columnFor(block, 'debit'), columnFor(block, 'credit')];
  // Debits and credits that come to the same total have proved their headings.
  const isJournal =
    debit && credit && sum(block.data.map(paired(debit, credit, ['debit', 'credit']).amountOf)) === 0;
  const fixed = isJournal || columnsFor(block, ...MOVED).some(({ stated }) => stated);
  const free = fixed ? [] : money.filter(({ stated }) => !stated).sort((a, b) => a.rank - b.rank);
  const full = free.filter(
    (column) => column.distinct > 1 && share(tried, (row) => sizeAt(row, column)) >= 0.7,
  );
  const movements = [
    ...headedMovements(block),
    ...full.flatMap((column) => [single(column, 1), single(column, -1), ...markedMovements(block, column)]),
    ...exclusivePairs(tried, free).flatMap(([a, b]) => [
      paired(a, b, ['money_in', 'money_out']),
      paired(b, a, ['money_in', 'money_out']),
    ]),
  ];
  const stated = columnsFor(block, 'balance').filter(({ stated }) => stated);
  const balances =
    stated.length > 0
      ? stated
      : money.filter(
          ({ stated, distinct, meaning }) =>
            !stated && distinct >= 3 && !(fixed && meaning && MOVED.includes(meaning)),
        );
  const readings = balances
    .sort((a, b) => Number(b.meaning === 'balance') - Number(a.meaning === 'balance'))
    .flatMap((balance) => [
      ...movements
        .filter(({ parts }) => parts.every(([column]) => column !== balance))
        .map((movement) => ({ balance, movement, score: shareTied(days, balance, movement) })),
      ...full
        .filter((column) => column !== balance && !isSigned(column))
        .map((column) => ({
          balance,
          movement: single(column, 1),
          score: shareStepping(days, balance, column),
        })),
    ]);
  // Of readings that tie equally well, the first is the one that the headings favour.
  const [best] = readings.sort((a, b) => b.score - a.score);
  if (!best || best.score < LEAST_SHARE_TIED) return false;
  take(block, best.movement);
  for (const column of columnsFor(block, 'balance')) if (column !== best.balance) column.meaning = 'other';
  if (best.balance.meaning !== 'balance') assign(best.balance, 'balance');
  return true;
}

/** Where gross less a fee gives net, the net is what reached the account. Tax is no fee: it adds up to the gross. */
function readByFees(block: Block, money: Column[]): void {
  if (columnsFor(block, ...MOVED).some(({ stated }) => stated)) return;
  const open = money.filter(({ stated, meaning }) => !stated && meaning !== 'balance' && meaning !== 'tax');
  // Sums and remarks under a sheet have no date, and no gross or net either.
  const dated = columnFor(block, 'date', ...DATE_MEANINGS)?.cells.length ?? block.data.length;
  const full = open.filter(({ cells, meaning }) => cells.length >= dated * 0.9 && meaning !== 'fee');
  for (const fee of open.filter(({ meaning }) => !meaning || meaning === 'fee')) {
    const charged = block.data.filter((row) => sizeAt(row, fee)).slice(0, ROWS_TRIED);
    const rows = [...charged, ...block.data.slice(0, ROWS_TRIED)];
    for (const [gross, net] of full.flatMap((one) => full.map((other) => [one, other] as const))) {
      // Unheaded, the three must stand in the order of the sum, and the fee must be the small one.
      const plausible = fee.meaning
        ? charged.length > 0 && gross !== net && gross.meaning !== 'net'
        : charged.length > 1 &&
          !gross.meaning &&
          gross.column < fee.column &&
          fee.column < net.column &&
          share(charged, (row) => Math.abs(sizeAt(row, fee)) * 3 < Math.abs(sizeAt(row, gross))) >= 0.7;
      const sign = share(charged, (row) => sizeAt(row, fee) < 0) > 0.5 ? 1 : -1;
      if (
        !plausible ||
        share(rows, (row) => sizeAt(row, gross) + sign * sizeAt(row, fee) === sizeAt(row, net)) < 0.95
      )
        continue;
      const side = columnFor(block, 'side');
      take(block, side?.sides ? marked(net, side, side.sides) : single(net, 1));
      Object.assign(fee, { meaning: 'fee' });
      block.netOfFees = { gross, fee };
      return;
    }
  }
}

/** A journal's lines come to nothing on each day. Says whether the table is one. */
function readByEntries(block: Block, money: Column[]): boolean {
  const days = [...groupBy(daysOf(block, block.data), ([, day]) => day).values()].map((day) =>
    day.map(([row]) => row),
  );
  const balances = ({ amountOf }: Movement): boolean =>
    block.data.length >= 4 &&
    share(block.data, amountOf) >= 0.7 &&
    share(days, (rows) => sum(rows.map(amountOf)) === 0) >= 0.9;
  if (columnFor(block, 'debit', 'credit', 'money_in', 'money_out')) return false;
  const side = columnFor(block, 'side');
  const headed = columnFor(block, 'amount');
  const open = headed ? [headed] : money.filter(({ meaning }) => !meaning);
  const found = [
    ...open.flatMap((column) => (side?.sides ? [marked(column, side, side.sides)] : [])),
    ...exclusivePairs(block.data, open).map(([debit, credit]) => paired(debit, credit, ['debit', 'credit'])),
    ...open.map((column) => single(column, 1)),
    // Journals write an entry's debits first.
    ...open
      .flatMap((column) => markedMovements(block, column))
      .filter(({ amountOf }) => share(days, ([first]) => first && amountOf(first) < 0) > 0.5),
  ].find(balances);
  if (found) take(block, found);
  return found !== undefined;
}

/** With nothing to check by, the amount is the one column that can be, or the one with signs. */
function readOnlyAmount(block: Block, money: Column[]): void {
  if (columnFor(block, ...MOVED, 'net', 'settled_amount')) return;
  const open = money.filter(({ meaning }) => !meaning);
  const [first] = [
    open.filter(hasCents),
    open.filter(isSigned),
    block.layout || !open[0]?.label ? open : [],
  ].filter(({ length }) => length === 1);
  const numbers = block.columns.filter(({ type, cells }) => type === 'number' && cells.length > 0);
  if (numbers.length <= MOST_NUMBER_COLUMNS && (first?.[0]?.cells.length ?? 0) >= block.data.length * 0.8)
    assign(first?.[0], 'amount');
}

/** Settles which columns hold the movements and the balance: by their arithmetic first, and else by headings. */
export function inferMovements(block: Block): 'entries' | 'balances' | undefined {
  const money = moneyColumns(block);
  readByFees(block, money);
  if (readByBalances(block, money)) return 'balances';
  if (readByEntries(block, money)) return 'entries';
  readOnlyAmount(block, money);
  return undefined;
}
