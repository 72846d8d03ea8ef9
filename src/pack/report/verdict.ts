import { sum } from '../../model/collections.js';
import type { Split } from '../../model/linkage.js';
import { ORIGINS } from '../../model/task.js';
import { lossesOf, moneyInWords } from './diagnosis.js';
import { ENTITY_NAMES, plantedPlaces } from './estate-sections.js';
import { counted, FEWEST_CASES, figure, intervalInWords, outOf, share } from './figures.js';
import type { Page } from './page.js';
import { type Circumstances, obstaclesOf } from './readiness.js';
import { sampleInWords } from './review.js';
import type { Report } from './schema.js';
import { heldBack, signoffPoints } from './signoff.js';

export const HALF_NAMES: Record<Split, string> = { train: 'Training', heldout: 'Held-out' };

/** The one verdict, for the console, both reports and the workbench. */
export function verdictOf(report: Report, circumstances?: Circumstances): Page['verdict'] {
  const { intake } = report;
  const [first, ...others] = obstaclesOf(report, circumstances);
  const points = [
    ...others.map(({ reason }) => `Also, ${reason}.`),
    ...lossesOf(report),
    ...tasksInWords(report),
    ...(report.verdict === 'proven' || heldBack(report) > 0 ? signoffPoints(report) : []),
    ...moneyInWords(report),
    `${outOf(intake.used + intake.duplicates, intake.documents)} documents are delivered, pseudonymised.`,
    'The rescan of the finished pack found no known original.',
    plantedInWords(report),
    sampleInWords(circumstances?.review?.sample ?? report.review?.sample),
  ];
  if (!first) {
    const next = 'Run "deskwork check" on the pack, and send that folder and nothing else.';
    return { tone: 'good', headline: 'Ready to deliver', next, points };
  }
  const tone = report.verdict === 'proven' ? 'warn' : 'bad';
  return { tone, headline: `Not ready to deliver: ${first.reason}`, next: first.step, points };
}

function tasksInWords({ halves, verdict, measured = [] }: Report): string[] {
  if (verdict === 'no-tasks') return [];
  const families = halves.flatMap((half) => half.families);
  const origins = ORIGINS.flatMap((origin) => {
    const tasks = sum(families.map((family) => family.origins[origin]));
    return tasks > 0 ? `${figure(tasks)} ${origin}` : [];
  });
  const sizes = halves.map(({ split, tasks, items, cases }) => {
    const size = `${counted(tasks, 'task')} on ${counted(items, 'item')} from ${counted(cases, 'independent case')}`;
    const small = split === 'heldout' && cases < FEWEST_CASES;
    return `${HALF_NAMES[split]} half: ${size}.${small ? ` Under ${FEWEST_CASES} cases, it is too small to measure.` : ''}`;
  });
  const noun = sum(halves.map((half) => half.tasks)) === 1 ? 'task' : 'tasks, each';
  const models = [...new Set(measured.map(({ model }) => model))].join(', ');
  const played = models ? `Pass rates were measured with ${models}.` : 'No model has played them.';
  return [`${origins.join(' and ')} ${noun} proven. ${played}`, ...sizes];
}

/** The total is mostly easy patterns, so the weakest type stands beside it. */
function plantedInWords({ privacy: { planted } }: Report): string {
  if (!planted) return 'The test on planted identifiers did not run.';
  const found = sum(planted.types.map((type) => type.found));
  const all = sum(planted.types.map((type) => type.planted));
  const total = `Planted identifiers found: ${share(found, all)}, 95% interval ${intervalInWords(found, all)}.`;
  const [worst] = planted.types.toSorted((a, b) => a.found / a.planted - b.found / b.planted);
  if (!worst || found === all) return total;
  const [place] = plantedPlaces(planted);
  const where = place
    ? ` The weakest place was ${place.place}, with ${outOf(place.found, place.planted)}.`
    : '';
  return `${total} ${ENTITY_NAMES[worst.type] ?? worst.type} did worst, with ${outOf(worst.found, worst.planted)}.${where}`;
}
