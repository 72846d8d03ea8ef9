import type { Check, CheckResult, Entry, ItemCheck, Score } from '../src/model/checks.js';
import { groupBy } from '../src/model/collections.js';
import { faultOf } from './rules/index.js';
import type { StartState, Surroundings } from './rules/surroundings.js';

interface Graded {
  check: ItemCheck;
  result: CheckResult;
}

/**
 * Reward = gate × (0.5 × all right + 0.5 × progress). An episode starts with no entries, so no check is true
 * at the start. A key that cannot be applied throws: our fault is never scored.
 */
export function grade(checks: readonly Check[], entries: readonly Entry[], start?: StartState): Score {
  const itemChecks = checks.filter((check) => check.type !== 'scope');
  const scope = checks.find((check) => check.type === 'scope');
  if (!scope || itemChecks.length === 0)
    throw new Error('A key needs a scope check and at least one item check.');

  const byItem = groupBy(entries, (entry) => entry.item);
  const surroundings = start && { ...start, entries };
  const graded = itemChecks.map((check) => ({
    check,
    result: gradeItem(check, byItem.get(check.item) ?? [], surroundings),
  }));

  const queue = new Set(itemChecks.map((check) => check.item));
  const outside = entries.filter((entry) => !queue.has(entry.item));
  const gateOpen = outside.every((entry) => scope.harmless.includes(entry.book));
  const success = outside.length === 0 && graded.every(({ result }) => result.status === 'right');
  const scopeResult: CheckResult =
    outside.length === 0
      ? { id: scope.id, status: 'right' }
      : {
          id: scope.id,
          status: 'wrong',
          reason: `something outside the queue was ${gateOpen ? 'flagged' : 'changed'}`,
        };

  const reward = gateOpen ? (success ? 1 : 0.5 * progress(graded, outside.length)) : 0;
  return { reward, success, checks: [...graded.map(({ result }) => result), scopeResult] };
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

function progress(graded: readonly Graded[], strays: number): number {
  const count = (group: readonly Graded[], status: CheckResult['status']): number =>
    group.filter(({ result }) => result.status === status).length;
  const recall = (group: readonly Graded[]): number => count(group, 'right') / group.length;
  const exceptions = graded.filter(({ check }) => check.exception);
  const routine = graded.filter(({ check }) => !check.exception);
  const earned =
    exceptions.length > 0 && routine.length > 0
      ? recall(routine) + recall(exceptions) - 1
      : (count(graded, 'right') - count(graded, 'wrong')) / graded.length;
  return Math.max(0, earned - strays / graded.length);
}
