import { groupBy } from '../../../model/collections.js';
import { NO_CURRENCY } from '../../../model/money.js';
import type { Document } from '../../../model/private/document.js';
import type { BankLineRecord, TextField } from '../../../model/records.js';
import { orderOf } from '../../tables/date-order.js';
import { share } from '../../tables/grid.js';
import {
  findAmounts,
  looksLikeMoney,
  readMoney,
  settleDecimalMark,
  type WrittenAmount,
} from '../../values/amounts.js';
import { readCurrency, settleCurrency } from '../../values/currencies.js';
import { findDates, readDate, type WrittenDate } from '../../values/dates.js';
import { type Book, dateField, joined, leftOut, moneyField, negated, textField, textIn } from '../fields.js';
import { type Line, linesOf, shifted } from '../lines.js';
import { toStatement } from '../statement.js';

interface Entry {
  line: Line;
  date: WrittenDate;
  /** The movement, and perhaps the balance after it. */
  amounts: WrittenAmount[];
  notes: Line[];
}

const FEWEST_ENTRIES = 3;
const LONGEST_LINE = 400;
const COMMENT = /^\s*(?:--|#|;|\/\/|[=*_-]{3})/;
const PAYMENT_METHOD =
  /^(?:cash|card|cb|cheque|chèque|check|chq|transfer|virement|vir|bacs|paypal|order|debit|dd|so|espèces|prélèvement|bar|überweisung|lastschrift)$/i;

function readEntry(line: Line): Entry | undefined {
  const [date] = line.text.length <= LONGEST_LINE ? findDates(line.text.slice(0, 40)) : [];
  if (!date || /[^\s|*-]/.test(line.text.slice(0, date.start))) return undefined;
  // The padding keeps a date's last digits from joining the amount as its thousands.
  const rest = ' '.repeat(date.end) + line.text.slice(date.end);
  const numbers = findAmounts(rest);
  const money = numbers.filter(looksLikeMoney);
  const bare = numbers.filter(({ start }) => /^[+-]/.test(rest.slice(start)) || !rest.slice(0, start).trim());
  const amounts = (money.length > 0 ? money : bare).map((amount) => ({
    ...amount,
    ...shifted(amount, line.start),
  }));
  return { line, date: { ...date, ...shifted(date, line.start) }, amounts, notes: [] };
}

function readEntries(text: string): Entry[] | undefined {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let prose = 0;
  for (const line of linesOf(text)) {
    const entry = readEntry(line);
    if (entry) entries.push(entry);
    else if (open && /^\s+\S/.test(line.text) && !COMMENT.test(line.text)) {
      open.notes.push(line);
      continue;
    } else if (line.text && !COMMENT.test(line.text)) prose++;
    open = entry;
  }
  const priced = entries.filter(({ amounts }) => amounts.length > 0).length;
  return priced >= FEWEST_ENTRIES && priced >= entries.length * 0.8 && priced >= (prose - 3) * 2
    ? entries
    : undefined;
}

function pieces(text: string, start: number, end: number, pattern: RegExp): TextField[] {
  return [...text.slice(start, end).matchAll(pattern)].flatMap(
    (match) => textIn(text, shifted({ start: match.index, end: match.index + match[0].length }, start)) ?? [],
  );
}

/** Cuts one side of the amount into columns: by words if all lines have as many, else at wide gaps. */
function columnsOf(text: string, sides: [start: number, end: number][]): (TextField | undefined)[][] {
  for (const pattern of [/[^\s|;]+/g, /[^\s|;]+(?: [^\s|;]+)*/g]) {
    const rows = sides.map(([start, end]) => pieces(text, start, end, pattern));
    const usual = [...groupBy(rows, ({ length }) => length).values()].reduce((a, b) =>
      b.length > a.length ? b : a,
    );
    const width = usual[0]?.length ?? 0;
    if (usual.length < rows.length * 0.9) continue;
    // A line with another number of words cannot be told apart, so all of it is narrative.
    const irregular = rows.map((row) => (row.length === width ? undefined : joined(row)));
    return [
      ...Array.from({ length: width }, (_, at) =>
        rows.map((row) => (row.length === width ? row[at] : undefined)),
      ),
      irregular,
    ];
  }
  return [sides.map(([start, end]) => textIn(text, { start, end }))];
}

function valuesOf(column: (TextField | undefined)[]): string[] {
  return column.flatMap((field) => field?.value ?? []);
}

/** The category is the coded column that says most: a mark or a means of payment has few values. */
function splitColumns(columns: (TextField | undefined)[][], hasNotes: boolean) {
  const distinct = (column: (TextField | undefined)[]): number => new Set(valuesOf(column)).size;
  const coded = columns.filter(
    (column) =>
      valuesOf(column).length >= column.length * 0.9 && distinct(column) <= Math.max(column.length * 0.5, 2),
  );
  const telling = coded
    .filter(
      (column) => share(valuesOf(column), (value) => value.length > 1 && !PAYMENT_METHOD.test(value)) > 0.5,
    )
    .sort((a, b) => distinct(b) - distinct(a));
  const free = columns.filter((column) => !coded.includes(column));
  // With no other narrative, the most varied words are the narrative, however often they recur.
  const narrated = hasNotes || free.some((column) => valuesOf(column).length * 2 >= column.length);
  const narrative = narrated ? [] : telling.splice(0, 1);
  return { category: telling.find((column) => distinct(column) > 1), free: [...narrative, ...free] };
}

/** A book kept by hand: lines of a date, a signed amount and words, with indented notes under them. */
export function readCashBook({ text, format }: Document): Book | undefined {
  const all = format === 'text' ? readEntries(text) : undefined;
  if (!all) return undefined;
  const withBalance = share(all, ({ amounts }) => amounts.length === 2) >= 0.9;
  const entries = all.flatMap((entry) => {
    const [first, second] = entry.amounts;
    const leads = first && !text.slice(entry.date.end, first.start).replace(/[\s|;:]/g, '');
    // Of several amounts, one in the narrative may be a price or a share.
    return first && (withBalance ? entry.amounts.length === 2 : !second || leads)
      ? [{ ...entry, amount: first, balance: withBalance ? second : undefined }]
      : [];
  });
  const amounts = entries.map(({ amount }) => amount);
  if (!amounts.some(({ negative, side, start }) => negative || side || text[start] === '+')) return undefined;
  const mark = settleDecimalMark(amounts);
  const order = orderOf(
    entries.map(({ date }) => date),
    () => undefined,
  );
  const currency = settleCurrency(amounts.map((amount) => amount.currency)) ?? NO_CURRENCY;
  const read = (amount: WrittenAmount | undefined) => {
    const money =
      amount &&
      readMoney(amount, (amount.currency !== '$' && readCurrency(amount.currency ?? '')) || currency, mark);
    return (
      money && (amount?.side === 'debit' ? negated(moneyField(money, amount)) : moneyField(money, amount))
    );
  };
  // Where only receipts carry a sign, the rest are payments.
  const onlyPlus = !amounts.some(({ negative, side }) => negative || side === 'debit');
  const columns = [
    ...columnsOf(
      text,
      entries.map(({ date, amount }) => [date.end, amount.start]),
    ),
    ...columnsOf(
      text,
      entries.map(({ line, amount, balance }) => [(balance ?? amount).end, line.end]),
    ),
  ];
  const { category, free } = splitColumns(columns, share(entries, ({ notes }) => notes.length > 0) >= 0.3);
  const taken = new Set<Line>();
  const lines = entries.flatMap((entry, at): BankLineRecord[] => {
    const [date, amount] = [readDate(entry.date, order), read(entry.amount)];
    if (!date || !amount) return [];
    taken.add(entry.line);
    const words = [...free.map((column) => column[at]), ...entry.notes.map((note) => textIn(text, note))];
    const payment = onlyPlus && text[entry.amount.start] !== '+' && !entry.amount.side;
    return [
      {
        type: 'bank_line',
        at: { start: entry.line.start, end: (entry.notes.at(-1) ?? entry.line).end },
        date: dateField(date, entry.date),
        amount: payment ? negated(amount) : amount,
        text: joined(words) ?? textField(''),
        category: category?.[at],
        balance: read(entry.balance),
      },
    ];
  });
  const missed = all.filter(({ line }) => !taken.has(line)).map(({ line }) => line.text);
  const warnings = leftOut(
    missed,
    'for a date or amount that is missing or could be read in two ways',
    'Write dates as YYYY-MM-DD, and one amount with two decimals.',
  );
  const book = withBalance ? toStatement({ lines }) : { records: lines, warnings: [] };
  return { kind: 'cash_book', records: book.records, warnings: [...warnings, ...book.warnings] };
}
