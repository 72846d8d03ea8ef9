import type { Check, CheckResult, Entry, ItemCheck, Score } from '../src/model/checks.js';
import { groupBy } from '../src/model/collections.js';
import { type Graded, scoreOf } from './reward.js';
import { faultOf, isRepeatable } from './rules/index.js';
import type { StartState, Surroundings } from './rules/surroundings.js';

/** For each check, the entries that it graded last and what it found. Nobody may change those entries afterwards. */
export type Verdicts = Map<ItemCheck, Graded & { entries: readonly Entry[] }>;

/**
 * Grades a queue. An episode starts with no entries, so no check is true
 * at the start. A key that cannot be applied throws: our fault is never scored.
 * Episodes that differ in few items can share their `verdicts`.
 */
export function grade(
  checks: readonly Check[],
  entries: readonly Entry[],
  start?: StartState,
  verdicts: Verdicts = new Map(),
): Score {
  const itemChecks = checks.filter((check) => check.type === 'item');
  const scope = checks.find((check) => check.type === 'scope');
  if (!scope || itemChecks.length === 0)
    throw new Error('A key needs a scope check and at least one item check.');

  const byItem = groupBy(entries, (entry) => entry.item);
  const surroundings = start && { entries, ...start };
  const graded = itemChecks.map((check) => {
    const own = byItem.get(check.item) ?? [];
    const last = verdicts.get(check);
    if (last?.entries.length === own.length && own.every((entry, at) => entry === last.entries[at]))
      return last;
    const verdict = { exception: check.exception, result: gradeItem(check, own, surroundings), entries: own };
    if (check.rules.every(isRepeatable)) verdicts.set(check, verdict);
    return verdict;
  });

  for (const { item } of itemChecks) byItem.delete(item);
  for (const item of scope.open ?? []) byItem.delete(item);
  const outside = byItem.size === 0 ? [] : entries.filter((entry) => byItem.has(entry.item));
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
  let reason = entries.every(({ book }) => rules.some((rule) => rule.book === book))
    ? undefined
    : 'it was handled in another way';
  for (const rule of rules)
    reason ||= faultOf(
      rule,
      entries.filter(({ book }) => book === rule.book),
      surroundings,
    );
  return reason ? { id, status: 'wrong', reason } : { id, status: 'right' };
}
