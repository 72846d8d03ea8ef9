import { NO_CURRENCY } from '../../model/money.js';
import { findCurrencies, readCurrency, settleCurrency } from '../values/currencies.js';
import { assign, type Block, type Column, cellAt, columnFor, columnsFor } from './block.js';
import type { GridRow } from './grid.js';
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
  if (columnFor(block, 'currency')) return;
  const holdsCodes = ({ meaning, cells }: Column): boolean =>
    !meaning &&
    cells.length > 0 &&
    cells.length >= block.data.length * 0.9 &&
    cells.every(({ text }) => currencyIn(text));
  assign(block.columns.find(holdsCodes), 'currency');
}

/** Reads the currency of a column's amounts. Of several currency columns, the one right after it is its own. */
export function currencyReader(block: Block, column: Column | undefined): (row: GridRow) => string {
  const beside = columnsFor(block, 'currency').find((other) => other.column - 1 === column?.column);
  const currencies = beside?.cells.length ? beside : columnFor(block, 'currency');
  return (row) => {
    const [sign = '', named = ''] = [cellAt(row, column)?.amount?.currency, cellAt(row, currencies)?.text];
    const unlisted = /^[A-Z]{3}$/.test(named) ? named : undefined;
    const ownSign = sign === '$' ? undefined : readCurrency(sign);
    return ownSign ?? currencyIn(named) ?? unlisted ?? block.currency;
  };
}
