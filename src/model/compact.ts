import { obtained, remembering } from './collections.js';
import type { AnyField } from './records.js';

const MOST_SHARED = 100_000;

const withoutPlace = ({ at: _at, box: _box, ...field }: AnyField): AnyField => field;

/**
 * Gives a function that shrinks freshly parsed JSON in place, for holding many records at once. Books repeat
 * their ids, dates, accounts and names on every row, so equal texts and equal fields become one object each.
 * A field loses where it stood, and nobody may change it afterwards.
 */
export function compactor(): <Value>(parsed: Value) => Value {
  const text = remembering((value) => value, MOST_SHARED);
  const witnesses = remembering((json): AnyField['confirmedBy'] => JSON.parse(json), MOST_SHARED);
  const fields = new Map<string, AnyField>();
  const sharedField = (parsed: AnyField): AnyField => {
    const field = parsed.at || parsed.box ? withoutPlace(parsed) : parsed;
    if (fields.size >= MOST_SHARED) fields.clear();
    return obtained(fields, JSON.stringify(field), () =>
      Object.assign(field, { confirmedBy: witnesses(JSON.stringify(field.confirmedBy)) }),
    );
  };
  const compact = (value: unknown): unknown => {
    if (typeof value === 'string') return text(value);
    if (typeof value !== 'object' || value === null) return value;
    if ('kind' in value && 'confirmedBy' in value) return sharedField(value as AnyField);
    const members = value as Record<string, unknown>;
    if (Array.isArray(value) && typeof value[0] === 'number') return value;
    if (Array.isArray(value))
      value.forEach((member, at) => {
        value[at] = compact(member);
      });
    else for (const name in members) members[name] = compact(members[name]);
    return value;
  };
  return <Value>(parsed: Value): Value => compact(parsed) as Value;
}
