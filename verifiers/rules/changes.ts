import type { ChangesRule, Entry } from '../../src/model/checks.js';
import { meetsAll } from '../expectation.js';
import { rowsFault } from './rows.js';

/** Why the entries are not the expected changes, or nothing if they are. */
export function changesFault(
  { book, expected, tolerated }: ChangesRule,
  entries: readonly Entry[],
): string | undefined {
  const graded = entries.filter((entry) => !tolerated.some((change) => meetsAll(entry, change)));
  return rowsFault({ type: 'rows', book, expected }, graded);
}
