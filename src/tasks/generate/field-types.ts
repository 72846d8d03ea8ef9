import { unique } from '../../model/collections.js';
import { type Column, MONEY_ROLES } from './columns.js';
import type { Register } from './registers.js';

const FEWEST_SHARED = 3;
/** Of the values of the column that has fewer. */
const LEAST_SHARE = 0.3;
/** A value is compared with this many earlier columns that hold it, so the work stays linear. */
const MOST_HOLDERS = 8;

/** Dates are one type, money is typed by role and currency, and text columns share a type if they share values. */
export function assignTypes(registers: readonly Register[]): void {
  const currencyOf = ({ rows }: Register): string | undefined => rows.find((row) => row.currency)?.currency;
  const named = unique(registers.flatMap((register) => currencyOf(register) ?? []));
  const texts: Column[] = [];
  for (const register of registers) {
    const { name } = register.application;
    const currency = currencyOf(register) ?? (named.length > 1 ? name : named[0]);
    for (const column of register.columns) {
      const { field, role } = column;
      if (field.form === 'date') continue;
      if (field.form === 'text') {
        field.type = `${name}.${field.name}`;
        if (role !== 'text') texts.push(column);
      } else if (MONEY_ROLES.has(role)) {
        field.type = `${role === 'net' || role === 'tax' ? role : 'amount'} ${currency ?? ''}`.trim();
      } else field.type = `${name}.${field.name}`;
    }
  }
  joinBySharedValues(texts);
}

function joinBySharedValues(columns: readonly Column[]): void {
  const holders = new Map<string | number, Column[]>();
  for (const column of columns) {
    const shared = new Map<Column, number>();
    for (const key of column.rowsWith.keys()) {
      // Short codes and small numbers meet by chance.
      if (/^(?:.{0,2}|\d{3})$/.test(`${key}`)) continue;
      const earlier = holders.get(key) ?? [];
      for (const other of earlier) shared.set(other, (shared.get(other) ?? 0) + 1);
      if (earlier.length < MOST_HOLDERS) holders.set(key, [...earlier, column]);
    }
    for (const [other, count] of shared) {
      const akin = column.role === other.role || column.role === 'other' || other.role === 'other';
      const fewer = Math.min(column.rowsWith.size, other.rowsWith.size);
      if (!akin || count < Math.max(FEWEST_SHARED, fewer * LEAST_SHARE)) continue;
      const [given, kept] = [column.field.type, other.field.type];
      for (const { field } of columns) if (field.type === given) field.type = kept;
    }
  }
}
