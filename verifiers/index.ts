import type { Check, CheckResult, Entry, ItemCheck, Score } from '../src/model/checks.js';
import { groupBy } from '../src/model/collections.js';
import { scoreOf } from './reward.js';
import { faultOf } from './rules/index.js';
import type { StartState, Surroundings } from './rules/surroundings.js';

/**
 * Grades a queue. An episode starts with no entries, so no check is true
 * at the start. A key that cannot be applied throws: our fault is never scored.
 */
export function grade(checks: readonly Check[], entries: readonly Entry[], start?: StartState): Score {
  const itemChecks = checks.filter((check) => check.type === 'item');
  const scope = checks.find((check) => check.type === 'scope');
  if (!scope || itemChecks.length === 0)
    throw new Error('A key needs a scope check and at least one item check.');

  const byItem = groupBy(entries, (entry) => entry.item);
  const surroundings = start && { ...start, entries };
  const graded = itemChecks.map((check) => ({
    exception: check.exception,
    result: gradeItem(check, byItem.get(check.item) ?? [], surroundings),
  }));

  const queue = new Set([...itemChecks.map((check) => check.item), ...(scope.open ?? [])]);
  const outside = entries.filter((entry) => !queue.has(entry.item));
  const gateOpen = outside.every((entry) => scope.harmless.includes(entry.book));
  const reason = `something outside the queue was ${gateOpen ? 'flagged' : 'changed'}`;
  return scoreOf(graded, { id: scope.id, strays: outside.length, gateOpen, reason });
}

function gradeItem(
  { id, rules }: ItemCheck,
  entries: readonly Entry[],
  surroundings?: Surroundings,
): CheckResult {
  if (entries.length === 0) return { id, status: 'missing' };
  const byBook = groupBy(entries, (entry) => entry.book);
  const expectedBooks = new Set(rules.map((rule) => rule.book));
  const reason = [...byBook.keys()].every((book) => expectedBooks.has(book))
    ? rules.map((rule) => faultOf(rule, byBook.get(rule.book) ?? [], surroundings)).find(Boolean)
    : 'it was handled in another way';
  return reason ? { id, status: 'wrong', reason } : { id, status: 'right' };
}
