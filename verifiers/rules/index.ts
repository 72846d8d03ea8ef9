import type { Entry, Rule } from '../../src/model/checks.js';
import { changesFault } from './changes.js';
import { fieldsFault } from './fields.js';
import { formulasFault } from './formulas.js';
import { ownFault } from './own.js';
import { rowsFault } from './rows.js';
import { sumsFault } from './sums.js';
import type { Surroundings } from './surroundings.js';

/** Whether the same entries always get the same verdict. A formula reads other items', and a user's check may keep a state. */
export const isRepeatable = ({ type }: Rule): boolean => type !== 'formulas' && type !== 'own';

/** Why an item's entries in the rule's book break it, in words that give no value away. Nothing if they pass. */
export function faultOf(
  rule: Rule,
  entries: readonly Entry[],
  surroundings?: Surroundings,
): string | undefined {
  switch (rule.type) {
    case 'fields':
      return fieldsFault(rule, entries);
    case 'rows':
      return rowsFault(rule, entries);
    case 'sums':
      return sumsFault(rule, entries);
    case 'formulas':
      return formulasFault(rule, entries, surroundings);
    case 'changes':
      return changesFault(rule, entries);
    case 'own':
      return ownFault(rule, entries, surroundings);
    default:
      throw new Error(`Unknown rule ${JSON.stringify((rule satisfies never as Rule).type)}.`);
  }
}
