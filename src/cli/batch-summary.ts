import { join } from 'node:path';
import { ORIGINS } from '../model/task.js';
import { outOf, ranked } from '../pack/report/figures.js';
import { REPORT_FILES } from '../pack/report/index.js';
import { EXCLUSION_CAUSES, type ExclusionCause } from '../pack/report/schema.js';
import { HALF_NAMES, verdictOf } from '../pack/report/verdict.js';
import type { BuildResult } from '../pipeline/build.js';

/** A batch in one screen. Like the lab's report, it holds no original. */
export function batchSummary({ batch, pack, operatorReport, report, warnings }: BuildResult): string {
  const { headline, points } = verdictOf(report);
  const yields = report.halves.flatMap(({ split, families }) => [
    `\n${HALF_NAMES[split]} half`,
    ...families.map(({ title, origins, items, candidates, missing }) => {
      const tasks = ORIGINS.flatMap((origin) => (origins[origin] ? `${origins[origin]} ${origin}` : []));
      return `  ${title}: ${missing ? `no task. ${missing}` : `${tasks.join(', ')}, on ${outOf(items, candidates)} items`}`;
    }),
  ]);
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
    '',
    ...places,
    `Your report:     ${operatorReport} (real names; never deliver it)`,
  ].join('\n');
}
