import { sum } from '../../model/collections.js';
import type { Split } from '../../model/linkage.js';
import { ORIGINS } from '../../model/task.js';
import { ENTITY_NAMES } from './estate-sections.js';
import { counted, FEWEST_CASES, figure, intervalInWords, outOf, share } from './figures.js';
import type { Page } from './page.js';
import { sampleInWords } from './review.js';
import type { Report } from './schema.js';
import { heldBack, signoffPoints } from './signoff.js';

export const HALF_NAMES: Record<Split, string> = { train: 'Training', heldout: 'Held-out' };

export function verdictOf(report: Report): Page['verdict'] {
  const { halves, intake } = report;
  const delivered = `${outOf(intake.used + intake.duplicates, intake.documents)} documents are delivered, pseudonymised.`;
  const privacy = [
    'The rescan of the finished pack found no known original.',
    plantedInWords(report),
    sampleInWords(report.review?.sample),
  ];
  if (report.verdict === 'no-tasks' && heldBack(report) > 0) {
    const points = [...signoffPoints(report), delivered, ...privacy];
    return { tone: 'bad', headline: 'No task is delivered until a person signs its family off', points };
  }
  if (report.verdict === 'no-tasks') {
    const cause =
      intake.used > 0
        ? 'Each family says below what evidence it lacks.'
        : "No document could be used. The operator's report gives the reason for each.";
    const points = [cause, delivered, ...privacy];
    return { tone: 'bad', headline: 'No task could be made', points };
  }
  const families = halves.flatMap((half) => half.families);
  const origins = ORIGINS.map(
    (origin) => [origin, sum(families.map((family) => family.origins[origin]))] as const,
  );
  const headline = origins
    .flatMap(([origin, tasks]) => (tasks > 0 ? `${figure(tasks)} ${origin}` : []))
    .join(' and ');
  const points = halves.map(({ split, tasks, items, cases }) => {
    const size = `${counted(tasks, 'task')} on ${counted(items, 'item')} from ${counted(cases, 'independent case')}`;
    const small = split === 'heldout' && cases < FEWEST_CASES;
    return `${HALF_NAMES[split]} half: ${size}.${small ? ` Under ${FEWEST_CASES} cases, it is too small to measure.` : ''}`;
  });
  const noun = sum(halves.map((half) => half.tasks)) === 1 ? 'task' : 'tasks, each';
  return {
    tone: 'good',
    headline: `${headline} ${noun} proven`,
    points: [
      ...points,
      ...signoffPoints(report),
      delivered,
      ...privacy,
      'Difficulty is structural, not measured.',
    ],
  };
}

/** The total is mostly easy patterns, so the weakest type stands beside it. */
function plantedInWords({ privacy: { planted } }: Report): string {
  if (!planted) return 'The test on planted identifiers did not run.';
  const found = sum(planted.types.map((type) => type.found));
  const all = sum(planted.types.map((type) => type.planted));
  const total = `Planted identifiers found: ${share(found, all)}, 95% interval ${intervalInWords(found, all)}.`;
  const [worst] = planted.types.toSorted((a, b) => a.found / a.planted - b.found / b.planted);
  if (!worst || found === all) return total;
  return `${total} ${ENTITY_NAMES[worst.type] ?? worst.type} did worst, with ${outOf(worst.found, worst.planted)}.`;
}
