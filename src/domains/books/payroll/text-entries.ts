import { CannotMerge, type Edit, type EditedText, removal } from '../../../anonymise/edited-text.js';
import { groupBy } from '../../../model/collections.js';
import { type TextRange, textAt } from '../../../model/content.js';
import { formatMoney, type Money, NO_CURRENCY } from '../../../model/money.js';
import type { Document } from '../../../model/private/document.js';
import type { MoneyField, TextField } from '../../../model/records.js';
import type { BankLineRecord, PostingRecord } from '../records.js';
import type { AmountStyle } from './amounts.js';
import { type BookRecord, personOfAccount } from './recognise.js';
import type { Merge } from './runs.js';

const INDENT = '    ';

/** An entry written afresh, so that nothing of a payee can be left in it. */
export interface Rewritten {
  edit: Edit;
  /** The new records by the old, once it is known where the entry has come to stand. */
  records: (edited: EditedText) => [BookRecord, BookRecord][];
}

/** Merges entries of a printed statement, a bank's format or a plain-text book. */
export function rewriteEntries(
  document: Document,
  rows: BookRecord[],
  merges: Merge[],
  balances: Map<BookRecord, number>,
  style: AmountStyle,
): { removals: Edit[]; rewritten: Rewritten[] } {
  const mergeOf = new Map(merges.map((merge) => [merge.kept, merge]));
  const dropped = new Set(merges.flatMap((merge) => merge.dropped));
  const removals: Edit[] = [];
  const rewritten: Rewritten[] = [];
  for (const entry of groupBy(rows, (row) => (row.type === 'posting' ? row.entry : row)).values()) {
    const kept = entry
      .flatMap((row) => mergeOf.get(row) ?? [])
      .sort((a, b) => a.kept.at.start - b.kept.at.start);
    const merged = kept.length + entry.filter((row) => dropped.has(row)).length;
    if (merged === 0) continue;
    if (merged < entry.length) throw new CannotMerge('an entry holds both pay and other business');
    const range = rangeOf(document, entry);
    const [first] = kept;
    if (!first) removals.push(removal(document.text, range));
    else if (first.kept.type === 'bank_line')
      rewritten.push(bankEntry(document, first, first.kept, balances.get(first.kept), style));
    else rewritten.push(journalEntry(range, kept));
  }
  return { removals, rewritten };
}

function rangeOf({ text, format }: Document, entry: BookRecord[]): TextRange {
  const range = {
    start: Math.min(...entry.map(({ at }) => at.start)),
    end: Math.max(...entry.map(({ at }) => at.end)),
  };
  if (entry[0]?.type === 'bank_line') return range;
  if (entry[0]?.type !== 'posting' || format !== 'text')
    throw new CannotMerge(`entries of this format (${format}) cannot be rewritten`);
  const comments = /^[^\n]*(?:\n[ \t]+\S[^\n]*)*/.exec(text.slice(range.end, range.end + 5000))?.[0] ?? '';
  return { ...range, end: range.end + comments.length };
}

/** Finds the pieces of a new entry's text, each after the one before. */
function locator(edit: Edit, edited: EditedText): (piece: string) => TextRange {
  const { start } = edited.move(edit);
  let position = 0;
  return (piece) => {
    const found = edit.text.indexOf(piece, position);
    const offset = found < 0 ? edit.text.indexOf(piece) : found;
    position = offset + piece.length;
    return { start: start + offset, end: start + position };
  };
}

const words = (value: string, at: TextRange): TextField => ({ kind: 'text', value, at, confirmedBy: [] });
const money = (field: MoneyField, value: Money, at: TextRange): MoneyField => ({
  kind: 'money',
  value,
  at,
  confirmedBy: field.confirmedBy,
});

function bankEntry(
  document: Document,
  { minor, label }: Merge,
  line: BankLineRecord,
  newBalance: number | undefined,
  style: AmountStyle,
): Rewritten {
  const amount = { ...line.amount.value, minor };
  const balance = line.balance && { ...line.balance.value, minor: newBalance ?? line.balance.value.minor };
  const written = bankText(document, line, amount, label, style);
  const shownBalance = balance && written.printed ? style.plain(balance) : undefined;
  const edit = { ...line.at, text: shownBalance ? `${written.text}  ${shownBalance}` : written.text };
  const records = (edited: EditedText): [BookRecord, BookRecord][] => {
    const find = locator(edit, edited);
    const { start, end } = edited.move(edit);
    const total: BankLineRecord = {
      type: 'bank_line',
      at: { start, end },
      date: {
        kind: 'date',
        value: line.date.value,
        at: find(written.date),
        confirmedBy: line.date.confirmedBy,
      },
      amount: money(line.amount, amount, find(written.amount)),
      text: words(label, locator(edit, edited)(label)),
      balance:
        line.balance && balance && shownBalance
          ? money(line.balance, balance, find(shownBalance))
          : undefined,
    };
    return [[line, total]];
  };
  return { edit, records };
}

function bankText(
  document: Document,
  line: BankLineRecord,
  value: Money,
  label: string,
  style: AmountStyle,
): { text: string; date: string; amount: string; printed?: true } {
  const old = textAt(document, line.at);
  const size = formatMoney({ ...value, minor: Math.abs(value.minor) });
  const digits = line.date.value.replaceAll('-', '');
  if (old.startsWith(':61:')) {
    const [date, amount] = [digits.slice(2), size.includes('.') ? size.replace('.', ',') : `${size},`];
    return {
      date,
      amount,
      text: `:61:${date}${value.minor < 0 ? 'D' : 'C'}${amount}NTRFNONREF\n:86:${label}`,
    };
  }
  if (/^<STMTTRN>.*<\/STMTTRN>$/is.test(old)) {
    const amount = formatMoney(value);
    const fields = `<TRNTYPE>OTHER</TRNTYPE><DTPOSTED>${digits}</DTPOSTED><TRNAMT>${amount}</TRNAMT><NAME>${label}</NAME>`;
    return { date: digits, amount, text: `<STMTTRN>${fields}</STMTTRN>` };
  }
  // A CAMT file counts and sums its entries elsewhere, and a printed line is not an XML element.
  if (document.format !== 'text' && !document.pages)
    throw new CannotMerge(`entries of this format (${document.format}) cannot be rewritten`);
  const inEntry = line.date.at && line.date.at.start >= line.at.start;
  const date = inEntry && line.date.at ? textAt(document, line.date.at) : line.date.value;
  const amount = style.plain(value);
  return { date, amount, text: `${date}  ${label}  ${amount}`, printed: true };
}

function journalEntry(range: TextRange, merges: Merge[]): Rewritten {
  const legs = merges.flatMap(({ kept, minor, label, mixed }) => {
    if (kept.type !== 'posting') return [];
    const value = { ...kept.amount.value, minor };
    const own = personOfAccount(kept) ? kept.account.value.replace(/:[^:]*$/, '') : kept.account.value;
    const account = mixed ? own.replace(/:.*|^[^:]*$/, own.includes(':') ? ':Withheld' : 'Withheld') : own;
    const amount = formatMoney(value) + (value.currency === NO_CURRENCY ? '' : ` ${value.currency}`);
    return [{ kept, label, value, account, amount }];
  });
  const [date = '', label = ''] = [legs[0]?.kept.date.value, legs[0]?.label];
  const edit = {
    ...range,
    text: [`${date} ${label}`, ...legs.map((leg) => `${INDENT}${leg.account}  ${leg.amount}`)].join('\n'),
  };
  const records = (edited: EditedText): [BookRecord, BookRecord][] => {
    const find = locator(edit, edited);
    const [dateAt, labelAt] = [find(date), find(label)];
    return legs.map(({ kept, value, account, amount }, position) => {
      const [accountAt, amountAt] = [find(account), find(amount)];
      const total: PostingRecord = {
        type: 'posting',
        at: { start: position === 0 ? dateAt.start : accountAt.start - INDENT.length, end: amountAt.end },
        entry: kept.entry,
        date: { ...kept.date, at: dateAt },
        amount: money(kept.amount, value, amountAt),
        account: words(account, accountAt),
        accountClass: kept.accountClass,
        text: words(label, labelAt),
      };
      return [kept, total];
    });
  };
  return { edit, records };
}
