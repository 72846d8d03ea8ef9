import { isScored } from '../../model/job.js';
import type { Family, MiningContext } from '../family.js';
import type { ProvenTask } from '../mine.js';
import { prove } from '../proof/index.js';
import type { YieldCounter } from '../tally.js';
import { assembleJob } from './assemble.js';

/** A maker's jobs that pass the proof. The rows of the others are counted as dropped. */
export function* provenJobs(
  family: Family,
  context: MiningContext,
  counter: YieldCounter,
  canary: string | undefined,
): Iterable<ProvenTask> {
  for (const draft of family.make?.(context) ?? []) {
    const { task, key } = assembleJob(family.id, draft, context.world);
    const proof = prove(context.world, task, key, context.evidence);
    if (proof.failure)
      counter.drop(
        `its job failed the proof (${proof.failure})`,
        Math.max(1, draft.rows.filter(isScored).length),
      );
    else yield { task: { ...task, difficulty: proof.difficulty, canary }, key, proof };
  }
}
