import { decimalsOf, roundDecimal } from '../../model/money.js';
import { findCurrencies } from '../../text/currencies.js';
import type { Block, Column } from './block.js';
import { currencyIn } from './currency.js';
import { share } from './grid.js';
import { MONEY_MEANINGS } from './vocabulary.js';

const UNIT_HEADING = /^(?:token|asset|symbol|coin|commodity|ticker|currency)(?:[ _]?(?:symbol|code))?$/i;

const namesAssets = ({ label, cells }: Column): boolean =>
  UNIT_HEADING.test(label) &&
  share(cells, ({ text }) => /^[A-Z]{2,6}$/.test(text) && !currencyIn(text)) >= 0.5;

const isFine = ({ values }: Column): boolean =>
  share([...values.values()], (decimal) => /\.\d{4}/.test(decimal)) >= 0.1;

/**
 * Beside a column of tokens or shares, "Amount" counts those. The money is then the column that names a
 * currency, such as "USD Amount". It is a quantity times a price, so it is rounded. Needs `values`.
 */
export function setQuantitiesAside(block: Block): void {
  const units = block.columns.find(namesAssets);
  if (!units) return;
  const money = block.columns.filter(
    ({ meaning, stated }) => meaning && !stated && MONEY_MEANINGS.includes(meaning),
  );
  const valued = money.filter(({ label }) => findCurrencies(label).length > 0);
  const isValued = valued.some(({ meaning }) => meaning === 'amount');
  if (!isValued && !money.some(isFine)) return;
  for (const column of [units, ...money]) if (!valued.includes(column)) column.meaning = 'other';
  for (const { values } of valued)
    for (const [cell, decimal] of values) values.set(cell, roundDecimal(decimal, decimalsOf(block.currency)));
}
