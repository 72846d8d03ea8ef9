import { remembering } from '../../model/collections.js';
import { decimalsOf, NO_CURRENCY } from '../../model/money.js';
import { findCurrencies, readCurrency, settleCurrency } from '../../text/currencies.js';
import { assign, type Block, type Column, cellAt, columnFor, columnsFor } from './block.js';
import { type GridRow, share } from './grid.js';
import { MONEY_MEANINGS } from './vocabulary.js';

/** The currency of the amounts that name none. */
export function currencyOf(columns: Column[], title: string): string {
  const money = columns.filter(({ meaning, type }) =>
    meaning ? MONEY_MEANINGS.includes(meaning) : type === 'number',
  );
  const mentions = (text: string): string[] => findCurrencies(text).map(({ written }) => written);
  return (
    settleCurrency(money.flatMap(({ label }) => mentions(label))) ??
    settleCurrency([
      ...money.flatMap(({ cells }) => cells.map(({ amount }) => amount?.currency)),
      ...mentions(title),
    ]) ??
    NO_CURRENCY
  );
}

/** Some exports write a code with its namespace, as `CURRENCY::USD`. */
export const currencyIn = (text: string): string | undefined => readCurrency(text.replace(/^\w+::/, ''));

export function inferCurrencyColumn(block: Block): void {
  const holdsCodes = ({ meaning, cells }: Column): boolean =>
    !meaning &&
    cells.length > 0 &&
    cells.length >= block.data.length * 0.9 &&
    cells.every(({ text }) => currencyIn(text));
  if (!columnFor(block, 'currency')) assign(block.columns.find(holdsCodes), 'currency');
  const named = settleCurrency(columnFor(block, 'currency')?.cells.map(({ text }) => currencyIn(text)) ?? []);
  // A bare dollar sign is the dollar that the column names.
  if (named && !block.stated.currency && block.currency === 'USD') block.currency = named;
}

/** Reads the currency of a column's amounts. Of several currency columns, the one right after it is its own. */
export function currencyReader(block: Block, column: Column | undefined): (row: GridRow) => string {
  const beside = columnsFor(block, 'currency').find((other) => other.column - 1 === column?.column);
  const currencies = beside?.cells.length ? beside : columnFor(block, 'currency');
  const bySign = remembering((sign) => (sign === '$' ? undefined : readCurrency(sign)));
  const byName = remembering((named) => currencyIn(named) ?? (/^[A-Z]{3}$/.test(named) ? named : undefined));
  return (row) =>
    bySign(cellAt(row, column)?.amount?.currency ?? '') ??
    byName(cellAt(row, currencies)?.text ?? '') ??
    block.currency;
}

/**
 * Payment services give programs whole numbers of cents: 510 for 5.10. People write whole numbers too, but
 * mostly smaller ones, and with no time of day.
 */
export function mayBeMinorUnits(block: Block): boolean {
  if (block.layout !== 'records') return false;
  const codes = columnFor(block, 'currency')?.cells ?? [];
  const cells = columnsFor(block, ...MONEY_MEANINGS).flatMap((column) => column.cells);
  const amounts = columnsFor(block, 'amount', 'net', 'money_in', 'money_out', 'debit', 'credit').flatMap(
    (column) => column.cells,
  );
  const currencies = codes.length > 0 ? codes.map(({ text }) => currencyIn(text)) : [block.currency];
  if (currencies.every((code) => decimalsOf(code ?? NO_CURRENCY) === 0)) return false;
  if (!cells.every(({ text }) => /^-?\d+$/.test(text))) return false;
  const large = share(amounts, ({ text }) => Math.abs(Number(text)) >= 100);
  const isTimed = block.columns.some(
    ({ cells }) => share(cells, ({ text }) => /\d:\d\d:\d\d|^1\d{9}(?:\d{3})?$/.test(text)) >= 0.9,
  );
  if (isTimed) return large > 0;
  return block.fromProgram ? large >= 0.5 : large >= 0.9 && codes.length > 0;
}
