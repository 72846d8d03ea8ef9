import type { Box } from '../../model/content.js';
import { formatMoney, NO_CURRENCY } from '../../model/money.js';
import { type BusinessRecord, isField, type Witness } from '../../model/records.js';

interface Provenance {
  start?: number;
  end?: number;
  page?: number;
  box?: Box;
  confirmed_by: readonly Witness[];
}

/** A record with each field as its plain value. Amounts are decimal strings, and keys are in snake case. */
export interface FlatRecord {
  type: BusinessRecord['type'];
  currency?: string;
  /** By the field's path, such as `total` or `lines.0.amount`. */
  provenance: Record<string, Provenance>;
  [field: string]: unknown;
}

export function flatRecord(record: BusinessRecord): FlatRecord {
  const provenance: FlatRecord['provenance'] = {};
  const currencies = new Map<string, string>();

  function flatten(value: unknown, path: string[]): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (isField(value)) {
      const { at, page, box, confirmedBy } = value;
      provenance[path.join('.')] = { start: at?.start, end: at?.end, page, box, confirmed_by: confirmedBy };
      if (value.kind !== 'money') return value.value;
      if (value.value.currency !== NO_CURRENCY) currencies.set(path.join('.'), value.value.currency);
      return formatMoney(value.value);
    }
    if (Array.isArray(value))
      return value.map((item, position) => flatten(item, [...path, String(position)]));
    const entries = Object.entries(value).map(([name, inner]) => [snakeCase(name), inner] as const);
    return Object.fromEntries(entries.map(([name, inner]) => [name, flatten(inner, [...path, name])]));
  }

  const fields = flatten(record, []) as Record<string, unknown>;
  const currency = currencies.get('total') ?? currencies.get('amount') ?? [...currencies.values()][0];
  return { type: record.type, ...fields, currency, provenance };
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
