import type { Check, CheckResult, Score } from '../../src/model/checks.js';
import { type Deliverable, isScored } from '../../src/model/job.js';
import { CLOSED_GATE, gradeJob } from './index.js';

type Work = Parameters<typeof gradeJob>[2];

/**
 * Grades each close on all the work up to it, as that stood when the period was handed in. A close earns for its own
 * period's rows, less the earlier ones that are still not right. `handedIn` lacks the periods that were never reached.
 */
export function gradeChain(
  checks: readonly Check[],
  deliverables: readonly Deliverable[],
  closes: readonly string[],
  handedIn: readonly Work[],
): Score {
  const periodOf = (check: Check): number => (check.type === 'row' && check.period) || 0;
  const scored = checks.filter((check) => check.type === 'row' && isScored(check));
  const results: CheckResult[] = [];
  let scope: CheckResult | undefined;
  let progress = 0;
  for (const [period, close] of closes.entries()) {
    const work = handedIn[period];
    const score =
      work &&
      gradeJob(
        checks.filter((check) => periodOf(check) <= period),
        deliverables,
        work,
      );
    const own = scored.filter((check) => periodOf(check) === period);
    const earlier = scored.filter((check) => periodOf(check) < period).length;
    const byId = new Map(score?.checks.map((result) => [result.id, result]));
    results.push(...own.map(({ id }): CheckResult => byId.get(id) ?? { id, status: 'missing' }), {
      id: `close ${close}`,
      status: score?.success
        ? 'right'
        : score?.checks.some(({ status }) => status === 'wrong')
          ? 'wrong'
          : 'missing',
    });
    if (!score) continue;
    const netRight = Math.round((score.success ? 1 : 2 * score.reward) * (earlier + own.length));
    progress += Math.max(0, netRight - earlier) / own.length / closes.length;
    const inScope = score.checks.at(-1);
    if (!scope || scope.status === 'right' || inScope?.reason === CLOSED_GATE) scope = inScope;
  }
  const all = scope ? [...results, scope] : results;
  const success = all.every(({ status }) => status === 'right');
  return { reward: success ? 1 : scope?.reason === CLOSED_GATE ? 0 : 0.5 * progress, success, checks: all };
}
