import { unique } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';
import { assembleJob } from '../jobs/assemble.js';
import { evidenceOf } from '../jobs/evidence.js';
import type { ProvenTask } from '../mine.js';
import { prove } from '../proof/index.js';
import { caseOf, type Half, sideProblem } from '../sides.js';
import { type Case, Cases } from './cases.js';
import { draftOf } from './draft.js';
import { answersIn, assertTimely, type Edition } from './editions.js';
import { familyOf } from './family.js';
import type { JobFile } from './file.js';
import { printFormula } from './formula.js';
import { orRefusal, Refusal } from './refusal.js';

/** The latest periods of a file that are tried in one half. */
const MOST_PERIODS = 100;

/** What became of one period. */
export interface Verdict {
  edition: Edition;
  job?: ProvenTask;
  /** The values that its job grades. */
  graded: Case[];
  /** Why an answer is not graded or, without a case, why there is no job. */
  refused: [Case | undefined, Refusal][];
}

export interface Applied {
  /** Oldest first. Periods that belong to the other half have none. */
  verdicts: Verdict[];
  /** By `ask`, the formula that the search at a hint found. */
  found: [ask: string, formula: string][];
}

/**
 * Applies a job file to every period of a half, through the guards and the proof. `taken` are the places that other
 * files ask for. Throws `Refusal` if the file fits no period.
 */
export function applyJobFile(
  file: JobFile,
  half: Half & { distress?: string },
  taken: ReadonlySet<string>,
): Applied {
  const cases = new Cases(file, half.world, half.evidence);
  const isOwn = ({ id }: Segment): boolean => !sideProblem(id, half);
  const own = cases.editions.filter((edition) => answersIn(edition).every(({ segment }) => isOwn(segment)));
  if (own.length === 0)
    throw new Refusal(
      'side',
      `No outcome at "${file.outcome}" belongs to the ${half.split} half alone. Choose other documents.`,
    );
  const verdicts = own.slice(-MOST_PERIODS).map((edition): Verdict => {
    const verdict = orRefusal(() => verdictOn(edition, cases, half, taken));
    return verdict instanceof Refusal ? { edition, graded: [], refused: [[undefined, verdict]] } : verdict;
  });
  const sought = file.answers.filter(({ from }) => !from);
  return { verdicts, found: sought.map(({ ask }) => [ask, printFormula(cases.rule(ask).form)]) };
}

function verdictOn(
  edition: Edition,
  cases: Cases,
  half: Half & { distress?: string },
  taken: ReadonlySet<string>,
): Verdict {
  const { world, evidence, distress } = half;
  assertTimely(edition);
  if (distress && answersIn(edition).some(({ segment }) => (segment.knownAt ?? '') >= distress))
    throw new Refusal('side', 'It falls after the distress date.');
  const { draft: partial, graded, refused, isEasy } = draftOf(edition, cases, taken);
  if (!partial) return { edition, graded, refused };
  const draft = { ...partial, cases: unique(partial.subjects.flatMap((id) => caseOf(id, half) ?? [])) };
  const { task, key, view } = assembleJob(familyOf(cases.file.by).id, draft, world);
  key.proof.evidence = evidenceOf(draft, view, half.evidence);
  if (isEasy) task.difficulty = 'easy';
  const proof = prove(world, task, key, evidence);
  if (!proof.failure) return { edition, graded, refused, job: { task, key, proof } };
  const failed = new Refusal('proof', `Its job failed this test of the proof: "${proof.failure}".`);
  return { edition, graded: [], refused: [[undefined, failed], ...refused] };
}
