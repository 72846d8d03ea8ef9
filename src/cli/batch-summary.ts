import { join } from 'node:path';
import type { BuildResult } from '../build/context.js';
import { ORIGINS } from '../model/task.js';
import { outOf, ranked } from '../pack/report/figures.js';
import { REPORT_FILES } from '../pack/report/index.js';
import { furtherRemedies } from '../pack/report/readiness.js';
import { EXCLUSION_CAUSES, type ExclusionCause } from '../pack/report/schema.js';
import { HALF_NAMES, verdictOf } from '../pack/report/verdict.js';
import type { HalfSummary } from '../tasks/summary.js';

/** A batch in one screen. Like the lab's report, it holds no original. */
export function batchSummary({ batch, pack, operatorReport, report, warnings }: BuildResult): string {
  const { headline, next, points } = verdictOf(report, { isDryRun: !pack });
  const remedies = furtherRemedies(report);
  const yields = report.verdict === 'proven' ? report.halves.flatMap(yieldLines) : [];
  const { unreadable, excluded, documents } = report.intake;
  const left = ranked({ ...unreadable, ...excluded }).map(
    ([cause, count]) => `  ${EXCLUSION_CAUSES[cause as ExclusionCause]}: ${outOf(count, documents)}`,
  );
  const places = pack
    ? [`Pack, batch ${batch}:   ${pack}`, `Lab's report:    ${join(pack, REPORT_FILES.html)}`]
    : ['Dry run: no pack was written.'];
  return [
    headline,
    ...points.map((point) => `  ${point}`),
    ...yields,
    ...(left.length > 0 ? ['\nNot delivered', ...left] : []),
    ...warnings.map((warning) => `\nwarning: ${warning}`),
    ...(remedies.length > 0 ? ['\nWhat would yield more', ...remedies.map((remedy) => `  ${remedy}`)] : []),
    `\nNext: ${next}`,
    '',
    ...places,
    `Your report:     ${operatorReport} (real names; never deliver it)`,
  ].join('\n');
}

function yieldLines({ split, families }: HalfSummary): string[] {
  const empty = families.filter(({ tasks }) => tasks === 0).length;
  const yielding = families.flatMap(({ title, origins, items, candidates }) => {
    const tasks = ORIGINS.flatMap((origin) => (origins[origin] ? `${origins[origin]} ${origin}` : []));
    return tasks.length > 0 ? `  ${title}: ${tasks.join(', ')}, on ${outOf(items, candidates)} items` : [];
  });
  const rest =
    empty > 0 ? [`  No task in ${outOf(empty, families.length)} families. The report says why.`] : [];
  return [`\n${HALF_NAMES[split]} half`, ...yielding, ...rest];
}
