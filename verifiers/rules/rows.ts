import type { Entry, RowsRule } from '../../src/model/checks.js';
import { meetsAll } from '../expectation.js';

/** Why the entries break the rule, or nothing if they pass. */
export function rowsFault({ expected }: RowsRule, entries: readonly Entry[]): string | undefined {
  if (entries.length !== expected.length) return 'something is missing or extra';
  if (entries.every((entry, position) => meetsAll(entry, expected[position] ?? {}))) return undefined;
  // An entry may fit several rows, so a taken row hands its entry on to another where it can.
  const holders = new Map<number, Entry>();
  const place = (entry: Entry, tried: Set<number>): boolean =>
    expected.some((row, position) => {
      if (tried.has(position) || !meetsAll(entry, row)) return false;
      tried.add(position);
      const holder = holders.get(position);
      if (holder && !place(holder, tried)) return false;
      holders.set(position, entry);
      return true;
    });
  return entries.every((entry) => place(entry, new Set())) ? undefined : 'a value differs';
}
