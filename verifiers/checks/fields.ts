import type { Entry, FieldsCheck } from '../../src/model/checks.js';
import { meets } from '../expectation.js';

/** Why the entries fail the check, or nothing if they pass. */
export function fieldsFault(check: FieldsCheck, entries: readonly Entry[]): string | undefined {
  const [entry] = entries;
  if (!entry || entries.length > 1) return 'more than one answer was given';
  const allMet = Object.entries(check.expected).every(([name, wanted]) => meets(entry.fields[name], wanted));
  return allMet ? undefined : 'a value differs';
}
