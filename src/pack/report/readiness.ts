import { FEWEST_CLEAN } from './bound.js';
import { remediesOf } from './diagnosis.js';
import { counted, outOf } from './figures.js';
import type { SampleFacts } from './review.js';
import type { Report } from './schema.js';
import { heldBack } from './signoff.js';

/** What is known beyond a batch's stored report. */
export interface Circumstances {
  isDryRun?: boolean;
  /** Its pack was removed, as happens when the consent is narrowed. */
  isRevoked?: boolean;
  /** Set while there are decisions that the pack does not show. */
  review?: { pending: number; sample?: SampleFacts; openTerms?: number };
}

export interface Obstacle {
  reason: string;
  step: string;
  /** Where in the workbench the step is taken. */
  screen?: string[];
}

const REVIEW = 'In the workbench ("deskwork review"),';

function noTasks(report: Report): Obstacle {
  if (heldBack(report) > 0) {
    const step = `${REVIEW} sign off each family, then rebuild.`;
    return { reason: 'no task is delivered until a person signs its family off', step, screen: ['signoff'] };
  }
  const { used, money } = report.intake;
  const otherwise =
    used > 0
      ? 'Add records of work that was done, such as books, invoices or mail with replies. The report lists what each family works from.'
      : "No document could be used. Deal with the reason that the operator's report gives for each.";
  const screen = money?.recoverable.lines ? ['books'] : undefined;
  return { reason: 'no task could be made', step: remediesOf(report)[0] ?? otherwise, screen };
}

function inSample(sample: SampleFacts | undefined): Obstacle | undefined {
  const screen = ['privacy', 'sample'];
  const { passages = FEWEST_CLEAN, read = 0, readByModel = 0, missed = 0 } = sample ?? {};
  // Earlier releases kept no order of verdicts, so their misses stand.
  const { unmended = missed, clean = missed > 0 ? 0 : read - readByModel } = sample ?? {};
  if (unmended > 0) {
    const step = `${REVIEW} mark the names that were missed, or withhold their documents, then rebuild.`;
    return {
      reason: `its sample has ${counted(unmended, 'miss', 'misses')} that nobody has mended`,
      step,
      screen,
    };
  }
  const unread = passages - (read - readByModel);
  if (clean >= FEWEST_CLEAN || (sample?.isComplete ?? unread <= 0)) return undefined;
  const left = Math.min(FEWEST_CLEAN - clean, Math.max(1, unread));
  const step = `${REVIEW} have a person read ${counted(left, read > readByModel ? 'more passage' : 'passage')} of the random sample. Then rebuild.`;
  if (missed > 0)
    return {
      reason: `something identifying was missed in ${outOf(missed, read)} passages of its sample`,
      step,
      screen,
    };
  if (read > readByModel) return { reason: 'too little of its sample has been read', step, screen };
  return {
    reason: read > 0 ? 'only a model has read its sample' : 'nobody has read its sample',
    step,
    screen,
  };
}

/** What stands between a batch and its delivery, in the order in which to deal with it. */
export function obstaclesOf(report: Report, { isDryRun, isRevoked, review }: Circumstances = {}): Obstacle[] {
  const pending = review?.pending ?? 0;
  const rebuild = pending > 0 && {
    reason: `${counted(pending, 'decision is', 'decisions are')} not in the pack yet`,
    step: 'Rebuild.',
  };
  if (isRevoked) return [{ reason: 'its pack has been revoked and removed', step: 'Rebuild.' }];
  if (report.verdict === 'no-tasks') return rebuild ? [rebuild, noTasks(report)] : [noTasks(report)];
  if (isDryRun)
    return [{ reason: 'a dry run writes no pack', step: 'Build without --dry-run, then review the batch.' }];
  const terms = review?.openTerms ?? report.review?.open.terms ?? 0;
  const standing = terms > 0 && {
    reason: `nobody has looked at ${counted(terms, 'high-risk term')} left standing`,
    step: `${REVIEW} mark each high-risk term as a name or as harmless, then rebuild.`,
    screen: ['privacy'],
  };
  const sample = inSample(review?.sample ?? report.review?.sample);
  return [sample, standing, rebuild].filter((obstacle) => obstacle !== false && obstacle !== undefined);
}

/** The remedies, less the one that the verdict gives as its next step. */
export function furtherRemedies(report: Report): string[] {
  const next = report.verdict === 'no-tasks' ? noTasks(report).step : undefined;
  return remediesOf(report).filter((remedy) => remedy !== next);
}
