import type { Entry, OwnRule } from '../../src/model/checks.js';
import type { Surroundings } from './surroundings.js';

export function ownFault(
  rule: OwnRule,
  entries: readonly Entry[],
  surroundings?: Surroundings,
): string | undefined {
  const check = surroundings?.checks?.get(rule.check);
  if (!check) throw new Error(`No extension defines the check "${rule.check}".`);
  // Copies, so that one episode's grading cannot change the next one's.
  const verdict: unknown = check.passes(structuredClone(entries), structuredClone(rule.expected));
  if (typeof verdict !== 'boolean') throw new Error(`The check "${rule.check}" must give true or false.`);
  return verdict ? undefined : check.reason;
}
