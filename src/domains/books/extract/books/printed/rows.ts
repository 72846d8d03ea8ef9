import { shifted } from '../../../../../extract/lines.js';
import { balanceLabel } from '../../../../../extract/tables/balance-labels.js';
import type { TextRange } from '../../../../../model/content.js';
import { findAmounts, parseAmount, type WrittenAmount } from '../../../../../text/amounts.js';
import type { WrittenDate } from '../../../../../text/dates.js';
import { fold } from '../../../../../text/folding.js';
import { type Calendar, leadingDate } from './days.js';
import {
  columnUnder,
  type Layout,
  type MoneyColumn,
  type Phrase,
  type PrintedLine,
  readLayout,
} from './layout.js';

export interface PrintedAmount extends WrittenAmount {
  column?: MoneyColumn['meaning'];
  /** It has a sign or mark of its own. */
  marked: boolean;
}

export interface BalanceRow {
  type: 'balance';
  label: 'opening' | 'closing' | 'stated';
  amount: PrintedAmount;
}

export interface TableRow {
  type: 'row';
  line: PrintedLine;
  layout: Layout;
  date?: WrittenDate;
  words: TextRange[];
  amounts: PrintedAmount[];
  /** What the heading over this part of the statement says of its unsigned amounts. */
  section?: 'money_in' | 'money_out';
}

/** A `break` parts a movement from whatever is printed next. */
export type PrintedRow = BalanceRow | TableRow | { type: 'break' };

const MARK = /^(?:[-+SHDC]|[CD]R|OD)$/;
const DAILY_BALANCES = /^\s*daily (?:ending |ledger )?balances?(?: summary)?$/i;
const TOTAL = /^(?:(?:sub ?)?totals?|totaux|summe|gesamt\w*)\b/;
const SECTIONS: [RegExp, TableRow['section']][] = [
  [/^(?:[\w&]+ ){0,3}(?:deposits|additions|credits)\b/, 'money_in'],
  [/^(?:[\w&]+ ){0,4}(?:withdrawals|subtractions|debits|checks|fees|purchases)\b/, 'money_out'],
];

function amountOf(phrase: Phrase, next: Phrase | undefined): PrintedAmount | undefined {
  const text = next && MARK.test(next.text) ? `${phrase.text} ${next.text}` : phrase.text;
  const amount = parseAmount(text.replace(/ ?OD$/, ' DR'));
  if (!amount || !/[.,]\d\d$/.test(amount.digits)) return undefined;
  return {
    ...amount,
    start: phrase.start,
    end: phrase.end,
    marked: amount.negative || amount.side !== undefined || text.includes('+'),
  };
}

function readBalance({ phrases }: PrintedLine, layout: Layout | undefined, calendar: Calendar): BalanceRow[] {
  return phrases.flatMap((phrase, at): BalanceRow[] => {
    const label = balanceLabel(phrase.text.slice(leadingDate(phrase.text, calendar)?.end ?? 0));
    if (!label) return [];
    const position = phrases.findIndex(
      (other, index) => index > at && index <= at + 2 && amountOf(other, undefined),
    );
    const [beside, inside] = [
      phrases[position],
      findAmounts(phrase.text).findLast(({ digits }) => /[.,]\d\d$/.test(digits)),
    ];
    const amount = inside
      ? { ...inside, ...shifted(inside, phrase.start), marked: true }
      : beside && amountOf(beside, phrases[position + 1]);
    if (!amount) return [];
    // French statements put an overdrawn balance in the debit column.
    const owed =
      /debiteur/.test(fold(phrase.text)) ||
      (beside &&
        layout?.money.every(({ meaning }) => meaning !== 'balance') &&
        columnUnder(layout, beside)?.meaning === 'money_out');
    return [{ type: 'balance', label, amount: owed ? { ...amount, side: 'debit' } : amount }];
  });
}

function readRow(line: PrintedLine, layout: Layout, calendar: Calendar): TableRow {
  const row: TableRow = { type: 'row', line, layout, words: [], amounts: [] };
  for (const [at, phrase] of line.phrases.entries()) {
    const column = columnUnder(layout, phrase)?.meaning;
    const amount = column && amountOf(phrase, line.phrases[at + 1]);
    if (amount) row.amounts.push({ ...amount, column });
    if (amount || (row.amounts.length > 0 && MARK.test(phrase.text))) continue;
    let start = phrase.start;
    // The booking date, and perhaps a value date after it.
    for (
      let dates = 0;
      dates < 2 && row.words.length === 0 && (row.date || phrase.left <= layout.dateRight);
      dates++
    ) {
      const date = leadingDate(phrase.text.slice(start - phrase.start), calendar);
      if (!date) break;
      row.date ??= { ...date, ...shifted(date, start) };
      start += date.end + 1;
    }
    const isValueDate = leadingDate(phrase.text, calendar)?.end === phrase.text.length;
    if (start < phrase.end && !isValueDate) row.words.push({ start, end: phrase.end });
  }
  return row;
}

function sectionOf({ phrases: [first, ...rest] }: PrintedLine): TableRow['section'] {
  const heading = first && first.text.length < 50 && rest.length === 0 ? fold(first.text) : '';
  const [one, other] = SECTIONS.filter(([pattern]) => pattern.test(heading));
  return other ? undefined : one?.[1];
}

/** The balances anywhere in a statement, and the lines of its tables, in order. */
export function readRows(lines: PrintedLine[], calendar: Calendar): PrintedRow[] {
  const rows: PrintedRow[] = [];
  const headers = lines.map((line, at) => readLayout(line, lines[at - 1], lines[at + 1]));
  const count = (layout: Layout | undefined, wanted: string): number =>
    layout?.money.filter(({ meaning }) => meaning === wanted).length ?? 0;
  const running = headers.some((header) => count(header, 'balance') > 0);
  // Lists of cheques or fees, set side by side or without the running balance, repeat the main table's lines.
  const isRecap = (header: Layout): boolean =>
    count(header, 'amount') > 1 || (running && count(header, 'balance') === 0);
  let [layout, section, inTable]: [Layout | undefined, TableRow['section'], boolean] = [
    undefined,
    undefined,
    false,
  ];
  for (const [at, line] of lines.entries()) {
    if (line.page !== lines[at - 1]?.page) inTable = false;
    const header = headers[at];
    if (
      (header && isRecap(header)) ||
      lines.slice(Math.max(0, at - 2), at + 1).some(({ text }) => DAILY_BALANCES.test(text))
    ) {
      [layout, inTable] = [undefined, false];
      rows.push({ type: 'break' });
      continue;
    }
    const balances = header ? [] : readBalance(line, inTable ? layout : undefined, calendar);
    if (header) {
      const above = lines
        .slice(Math.max(0, at - 3), at)
        .map(sectionOf)
        .findLast(Boolean);
      [layout, inTable, section] = [
        header,
        true,
        above ?? (line.page === lines[at - 12]?.page ? undefined : section),
      ];
    }
    const row =
      layout && !header && balances.length === 0 && line.text ? readRow(line, layout, calendar) : undefined;
    const isTotal = row && !row.date && TOTAL.test(fold(line.text.trim()));
    if (isTotal || balances.some(({ label }) => label === 'closing')) inTable = false;
    if (balances.some(({ label }) => label === 'opening') && layout)
      inTable ||= line.phrases.some((phrase) => layout && columnUnder(layout, phrase)?.meaning === 'balance');
    // A table may go on over the page without its header. A list of daily balances has no words.
    if (
      row?.date &&
      row.amounts.length > 0 &&
      row.words.some(({ start, end }) => /\p{L}/u.test(line.text.slice(start - line.start, end - line.start)))
    )
      inTable = true;
    if (row && !inTable) section = sectionOf(line) ?? section;
    rows.push(...balances, row && inTable ? { ...row, section } : { type: 'break' });
  }
  return rows;
}
