import { isScored } from '../../model/job.js';
import type { TimeWindow } from '../../model/task.js';
import { inWindow, taskId } from '../assemble.js';
import type { Family, MiningContext } from '../family.js';
import { difficultyOf } from '../hard.js';
import type { ProvenTask } from '../mine.js';
import { proverOn } from '../proof/index.js';
import type { YieldCounter } from '../tally.js';
import { assembleJob } from './assemble.js';
import { evidenceOf } from './evidence.js';
import { hardened } from './harden.js';
import type { JobDraft } from './maker.js';

/** A maker's jobs that pass the proof. The rows of the others are counted as dropped. */
export function* provenJobs(
  family: Family,
  context: MiningContext,
  counter: YieldCounter,
  canary: string | undefined,
  window?: TimeWindow,
  prover = proverOn(context.world, context.evidence),
): Iterable<ProvenTask> {
  const proven = (draft: JobDraft): ProvenTask => {
    // A book that runs through the cut gives both halves a job on the same sheet or month.
    const isHeldOut = context.split === 'heldout';
    const name = isHeldOut ? [...draft.name, 'heldout'] : draft.name;
    const { task, key, proof } = prover((world, evidence) => {
      const job = assembleJob(family.id, inWindow({ ...draft, name }, window), world);
      job.key.proof.evidence = evidenceOf(draft, job.view, evidence);
      return job;
    });
    const formerId = isHeldOut ? taskId(family.id, draft.name, task.view.window) : undefined;
    return { task, key, proof, formerId };
  };
  for (const { draft, harder } of hardened(family.id, family.make?.(context) ?? [], context)) {
    const first = harder && proven(harder);
    const { task, key, proof, formerId } = first && !first.proof.failure ? first : proven(draft);
    if (proof.failure)
      counter.drop(
        `its job failed the proof (${proof.failure})`,
        Math.max(1, draft.rows.filter(isScored).length),
      );
    else {
      const difficulty = difficultyOf({ ...task, difficulty: proof.difficulty }, family.settings);
      yield { task: { ...task, difficulty, canary }, key, proof, formerId };
    }
  }
}
