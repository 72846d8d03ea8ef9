import { groupBy, sum } from '../../model/collections.js';
import { counted } from '../../pack/report/figures.js';
import { clipped } from '../../runtime/tools/paging.js';
import type { Applied, Verdict } from '../../tasks/job-files/gate.js';
import { CAUSES } from '../../tasks/job-files/refusal.js';

const EXAMPLES = 3;
const VALUES_SHOWN = 8;

/** What the gate made of a job file, with the latest examples of each cause, so that its writer can mend it. */
export function replyTo({ verdicts, found }: Applied): string {
  const made = verdicts.filter(({ job }) => job);
  const values = sum(made.map(({ graded }) => graded.length));
  const periods = counted(verdicts.length, 'period');
  const refusals = verdicts.flatMap(({ edition, refused }) =>
    refused.map(([one, refusal]) => ({ edition, one, refusal })),
  );
  const causes = [...groupBy(refusals, ({ refusal }) => refusal.reason)].flatMap(([cause, all]) => [
    `Left out, because ${CAUSES[cause]} (${all.length}):`,
    ...[...groupBy(all.toReversed(), ({ refusal }) => refusal.message).values()]
      .flatMap((same) => same.slice(0, 1))
      .slice(0, EXAMPLES)
      .map(({ edition, one, refusal }) => {
        const given = [...(one?.row.given.values() ?? [])].map(({ value }) => value);
        return `  ${clipped([edition.name, ...given, ...(one ? [one.ask] : [])].join(', '), 200)}: ${refusal.message}`;
      }),
  ]);
  return [
    made.length > 0
      ? `Accepted: ${counted(made.length, 'proven job')} from ${periods}, with ${counted(values, 'graded value')}.`
      : `Refused: no job from ${periods}.`,
    ...found.map(([ask, formula]) => `Found for "${ask}": ${formula}`),
    ...causes,
    ...made.slice(-1).flatMap(preview),
  ].join('\n');
}

function preview({ edition, job, graded }: Verdict): string[] {
  return [
    `The latest job, from ${edition.name}. Would a stranger reach these values? If not, submit it again with a better brief.`,
    `  ${job?.task.brief.split('\n')[0]}`,
    ...graded.slice(0, VALUES_SHOWN).map(({ ask, row, written }) => {
      const given = [...row.given.values()].map(({ value }) => value);
      return `  ${clipped([...given, ask].join(', '), 200)}: ${written.value}`;
    }),
  ];
}
