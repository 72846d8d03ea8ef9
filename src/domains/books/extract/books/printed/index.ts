import {
  type Book,
  dateField,
  joined,
  leftOut,
  moneyField,
  negated,
  textField,
  textIn,
} from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import { orderOf } from '../../../../../extract/tables/date-order.js';
import { NO_CURRENCY } from '../../../../../model/money.js';
import type { Document } from '../../../../../model/private/document.js';
import type { MoneyField } from '../../../../../model/records.js';
import { readMoney, settleDecimalMark } from '../../../../../text/amounts.js';
import { findCurrencies, settleCurrency } from '../../../../../text/currencies.js';
import { readDate, settleDateOrder } from '../../../../../text/dates.js';
import { fold } from '../../../../../text/folding.js';
import type { BankLineRecord } from '../../../records.js';
import { signFromBalances } from '../signs.js';
import { type StatementParts, toStatements } from '../statement.js';
import { orderNearAnchor, readCalendar } from './days.js';
import { printedLines } from './layout.js';
import { gatherMovements, type Movement } from './movements.js';
import { type BalanceRow, type PrintedAmount, readRows } from './rows.js';

const BALANCE_WORD = /balance|solde|saldo|kontostand/i;
const BANK_STATEMENT =
  /\b(?:bank statement|kontoauszug|releve (?:de compte|bancaire|d.operations)|extrait de compte|rekeningafschrift|checking|chequing|savings|current account|girokonto|compte courant|overdraft|withdrawals?)\b/;
const CARD_STATEMENT = /\b(?:minimum (?:payment|amount)|kreditkartenabrechnung)\b/;
/** A supplier's statement has the same columns, and gives its bank details too. */
const TRADE_PAPER =
  /\b(?:invoice (?:no|number|date|total)|remittance advice|overdue|aged|\d\d\+? days|amount due|rechnungs(?:nummer|datum)|facture n)/;

type Reader = (amount: PrintedAmount) => MoneyField | undefined;

/** Positive for money in: by its mark, its column, or the heading over its part of the statement. */
function movementOf({ amounts, section }: Movement, read: Reader): MoneyField | undefined {
  const fields = amounts.map((amount) => {
    const field = read(amount);
    const side = amount.column === 'amount' ? section : amount.column;
    const isCredit = amount.side === 'credit';
    return field && side === 'money_out' && !isCredit && field.value.minor > 0 ? negated(field) : field;
  });
  const [first, second] = fields.filter((field) => field?.value.minor !== 0);
  return second || fields.includes(undefined) ? undefined : (first ?? fields[0]);
}

/** A new opening balance starts another statement, unless it only carries the last page's forward. */
function splitStatements(items: (BankLineRecord | (BalanceRow & { field: MoneyField }))[]): StatementParts[] {
  const all: StatementParts[] = [{ lines: [] }];
  let summary: MoneyField | undefined;
  for (const item of items) {
    const current = all.at(-1) ?? { lines: [] };
    const begun = current.lines.length > 0;
    if (item.type === 'bank_line') {
      current.lines.push(item);
      current.closing = summary;
    } else if (item.label === 'closing' || (item.label === 'stated' && begun)) {
      current.closing = item.field;
      if (!begun) summary = item.field;
    } else if (!begun) current.opening = item.field;
    else if (
      ![current.opening, current.closing, current.lines.at(-1)?.balance].some(
        (known) => known?.value.minor === item.field.value.minor,
      )
    ) {
      all.push({ lines: [], opening: item.field });
      summary = undefined;
    }
  }
  return all.filter(({ lines }) => lines.length > 0);
}

/** A bank statement as it is printed: a table of movements under a header, with balances in or around it. */
export function readPrintedStatement(document: Document): Book | undefined {
  const { text } = document;
  if (!(document.pages ?? document.format === 'text') || !BALANCE_WORD.test(text)) return undefined;
  const calendar = readCalendar(text);
  const rows = readRows(printedLines(document), calendar);
  const items = gatherMovements(rows);
  const movements = items.filter((item) => item.type === 'movement');
  const wording = fold(text);
  const heading = wording.slice(0, movements[0]?.start);
  const card = CARD_STATEMENT.test(heading) && /\bcard|karte/.test(heading);
  const banking = rows.some((row) => row.type === 'row' && row.layout.banking);
  if (
    !movements.some(({ date }) => date) ||
    !(banking || card || (BANK_STATEMENT.test(heading) && !TRADE_PAPER.test(heading)))
  )
    return undefined;
  if (items.length === movements.length && !movements.some(({ balance }) => balance)) return undefined;

  const amounts = movements.flatMap((movement) => movement.amounts);
  const mark = settleDecimalMark(amounts);
  const currency =
    settleCurrency(amounts.map((amount) => amount.currency)) ??
    settleCurrency(findCurrencies(text.slice(0, heading.length)).map(({ written }) => written)) ??
    NO_CURRENCY;
  const read: Reader = (amount) => {
    const money = readMoney(amount, currency, mark);
    const field = money && moneyField(money, amount);
    return field && (amount.side === 'debit' || (card && amount.side === 'credit')) && field.value.minor > 0
      ? negated(field)
      : field;
  };
  const dates = movements.flatMap(({ date }) => date ?? []);
  const order = orderOf(dates, () => settleDateOrder(calendar.dates) ?? orderNearAnchor(calendar, dates));
  const missed: string[] = [];
  const statements = splitStatements(
    items.flatMap((item): Parameters<typeof splitStatements>[0] => {
      if (item.type === 'balance') {
        const field = read(item.amount);
        return field ? [{ ...item, field }] : [];
      }
      const date = item.date && readDate(item.date, order);
      // A card lists charges as positive, since they add to the debt.
      const charged = card && item.amounts.every(({ column }) => column === 'amount');
      const written = movementOf(charged ? { ...item, section: undefined } : item, read);
      if (!date || !written) missed.push(text.slice(item.start, item.end));
      if (!date || !written) return [];
      return [
        {
          type: 'bank_line',
          at: rangeOf(item),
          date: dateField(date, item.date),
          amount: charged ? negated(written) : written,
          text: joined(item.words.map((range) => textIn(text, range))) ?? textField(''),
          balance: item.balance && read(item.balance),
        },
      ];
    }),
  );
  const signed =
    card ||
    movements.some(
      ({ amounts, section }) =>
        section || amounts.some(({ column, marked }) => marked || column !== 'amount'),
    );
  for (const parts of signed ? [] : statements) {
    const unsigned = new Set(signFromBalances(parts));
    for (const { at } of unsigned) missed.push(text.slice(at.start, at.end));
    parts.lines = parts.lines.filter((line) => !unsigned.has(line));
  }
  const warnings = leftOut(
    missed,
    'for a date or an amount that could be read in two ways',
    "Use the bank's CSV or CAMT export.",
  );
  return toStatements(statements, warnings, card ? -1 : 1);
}
