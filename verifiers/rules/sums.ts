import type { Entry, SumsRule } from '../../src/model/checks.js';
import { foldText } from '../../src/text/folding.js';
import { meets } from '../expectation.js';

/** Why the entries break the rule, or nothing if they pass. Split, merged and reversed lines net out. */
export function sumsFault(rule: SumsRule, entries: readonly Entry[]): string | undefined {
  const expectedNets = rule.expected.map(() => 0);
  const otherNets = new Map<string, number>();
  for (const { fields } of entries) {
    const { amount, [rule.by]: key } = fields;
    if (typeof amount !== 'number')
      throw new Error(`A rule for ${rule.book} sums entries that have no amount.`);
    const position = rule.expected.findIndex((line) => meets(key, line.key));
    if (position >= 0) {
      expectedNets[position] = (expectedNets[position] ?? 0) + amount;
    } else {
      const other = foldText(String(key));
      otherNets.set(other, (otherNets.get(other) ?? 0) + amount);
    }
  }
  const ties =
    rule.expected.every((line, position) => line.amount === expectedNets[position]) &&
    [...otherNets.values()].every((net) => net === 0);
  return ties ? undefined : `the amounts per ${rule.by} differ`;
}
