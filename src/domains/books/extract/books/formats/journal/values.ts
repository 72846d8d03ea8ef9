import { dateField } from '../../../../../../extract/fields.js';
import { groupBy } from '../../../../../../model/collections.js';
import { isoDate } from '../../../../../../model/dates.js';
import { decimalsOf } from '../../../../../../model/money.js';
import type { DateField, TextField } from '../../../../../../model/records.js';
import { type DecimalMark, settleDecimalMark } from '../../../../../../text/amounts.js';
import { parseDate, readDate, settleDateOrder } from '../../../../../../text/dates.js';
import type { Entry, Journal } from './parse.js';
import { commodityOf, numbersIn, type Quantity, readQuantity } from './quantities.js';

/** Reads what an entry says under its book's directives and habits. */
export interface Values {
  quantity(written: string, entry: Entry): Quantity | undefined;
  date(written: TextField, year: string | undefined): DateField | undefined;
}

const YEAR_LAST = /\D\d{4}$/;

/** In these currencies a comma before three digits always groups thousands. */
const groupsByComma = (currency: string): boolean =>
  ['USD', 'GBP', '¥'].includes(currency) || decimalsOf(currency) === 0;

function marksInUse(entries: Entry[]): (commodity: string) => DecimalMark | undefined {
  const written = entries.flatMap(({ legs }) =>
    legs.flatMap(({ amount }) => amount?.value.slice(0, 200) ?? []),
  );
  const numbers = [...groupBy(written, commodityOf)].map(
    ([commodity, all]) => [commodity, all.flatMap(numbersIn)] as const,
  );
  const own = new Map(numbers.map(([commodity, all]) => [commodity, settleDecimalMark(all)]));
  const usual = settleDecimalMark(numbers.flatMap(([, all]) => all));
  const isBeancount = entries.some(({ head }) => /^\S+\s+(?:[*!]|txn)\s+"/.test(head.text));
  return (commodity) =>
    own.get(commodity) ?? usual ?? (isBeancount || groupsByComma(commodity) ? '.' : undefined);
}

export function valuesOf({ entries, marks }: Journal): Values {
  const inUse = new Map(
    [...groupBy(entries, ({ file }) => file)].map(([file, own]) => [file, marksInUse(own)]),
  );
  const order = settleDateOrder(
    entries.flatMap(({ day }) => (YEAR_LAST.test(day.value) && parseDate(day.value)) || []),
  );
  return {
    quantity(written, { scope, file }) {
      const named = (commodity: string): string => commodity || (scope.commodity ?? '');
      const markOf = (commodity: string): DecimalMark | undefined =>
        scope.mark ?? marks.get(named(commodity)) ?? inUse.get(file)?.(commodity);
      const quantity = readQuantity(written, markOf);
      return quantity && { ...quantity, commodity: named(quantity.commodity) };
    },
    date({ value, at }, year) {
      const [day, month, ownYear = year] = value.split(/\D/).reverse();
      const local = YEAR_LAST.test(value) && parseDate(value);
      const date = local ? readDate(local, order) : isoDate(Number(ownYear), Number(month), Number(day));
      return date ? dateField(date, at, 'structure') : undefined;
    },
  };
}
