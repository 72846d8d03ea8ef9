import type { Entry, Rule } from '../../src/model/checks.js';
import { fieldsFault } from './fields.js';
import { rowsFault } from './rows.js';
import { sumsFault } from './sums.js';

/** Why an item's entries in the rule's book break it, in words that give no value away. Nothing if they pass. */
export function faultOf(rule: Rule, entries: readonly Entry[]): string | undefined {
  switch (rule.type) {
    case 'fields':
      return fieldsFault(rule, entries);
    case 'rows':
      return rowsFault(rule, entries);
    case 'sums':
      return sumsFault(rule, entries);
    default:
      throw new Error(`Unknown rule ${JSON.stringify((rule satisfies never as Rule).type)}.`);
  }
}
