import type { AnyField } from './records.js';

const MOST_SHARED = 100_000;

/**
 * Gives a function that shrinks freshly parsed JSON in place, for holding many records at once. Books repeat
 * their ids, dates, accounts and names on every row, so equal texts and equal fields become one object each.
 * A field loses where it stood, and nobody may change it afterwards.
 */
export function compactor(): <Value>(parsed: Value) => Value {
  const shared = new Map<string, unknown>();
  const share = (key: string, make: () => unknown): unknown => {
    if (shared.size >= MOST_SHARED) shared.clear();
    const known = shared.get(key);
    if (known !== undefined) return known;
    const value = make();
    shared.set(key, value);
    return value;
  };
  const compact = (value: unknown): unknown => {
    if (typeof value === 'string') return share(`"${value}`, () => value);
    if (typeof value !== 'object' || value === null) return value;
    if ('kind' in value && 'confirmedBy' in value) {
      const { at: _at, box: _box, ...field } = value as AnyField;
      const witnesses = share(`[${field.confirmedBy}`, () => field.confirmedBy);
      return share(JSON.stringify(field), () => ({ ...field, confirmedBy: witnesses }));
    }
    const members = value as Record<string, unknown>;
    if (Array.isArray(value) && typeof value[0] === 'number') return value;
    for (const name of Object.keys(members)) members[name] = compact(members[name]);
    return value;
  };
  return <Value>(parsed: Value): Value => compact(parsed) as Value;
}
