import type { Entry, FieldsRule } from '../../src/model/checks.js';
import { meetsAll } from '../expectation.js';

/** Why the entries break the rule, or nothing if they pass. */
export function fieldsFault(
  { expected }: FieldsRule,
  [entry, ...more]: readonly Entry[],
): string | undefined {
  if (!entry) return 'a step is missing';
  if (more.length > 0) return 'more than one answer was given';
  return meetsAll(entry, expected) ? undefined : 'a value differs';
}
