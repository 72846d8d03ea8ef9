import { segmentsRead } from '../../../verifiers/derivations/index.js';
import { isScored } from '../../model/job.js';
import type { ProofAids, Task } from '../../model/task.js';
import { View } from '../../runtime/world/view.js';
import { sourcesOf } from '../derive/sources.js';
import type { Family, MiningContext } from '../family.js';
import { difficultyOf } from '../hard.js';
import type { ProvenTask } from '../mine.js';
import { prove } from '../proof/index.js';
import type { YieldCounter } from '../tally.js';
import { assembleJob } from './assemble.js';
import type { JobDraft } from './maker.js';

/** A maker's jobs that pass the proof. The rows of the others are counted as dropped. */
export function* provenJobs(
  family: Family,
  context: MiningContext,
  counter: YieldCounter,
  canary: string | undefined,
): Iterable<ProvenTask> {
  for (const draft of family.make?.(context) ?? []) {
    const { task, key } = assembleJob(family.id, draft, context.world);
    key.proof.evidence = evidenceOf(draft, task, context);
    const proof = prove(context.world, task, key, context.evidence);
    if (proof.failure)
      counter.drop(
        `its job failed the proof (${proof.failure})`,
        Math.max(1, draft.rows.filter(isScored).length),
      );
    else {
      const difficulty = difficultyOf({ ...task, difficulty: proof.difficulty }, family.settings);
      yield { task: { ...task, difficulty, canary }, key, proof };
    }
  }
}

/** One place in each document that the derivations read, so that its withdrawal reaches the job. */
function evidenceOf(
  { rows }: JobDraft,
  task: Task,
  { world, evidence }: MiningContext,
): ProofAids['evidence'] {
  const view = new View(world, task.view);
  const sources = sourcesOf(view, evidence);
  const read = rows.flatMap(({ facts }) =>
    facts.flatMap(({ derivation }) => (derivation ? segmentsRead(derivation, sources) : [])),
  );
  const places = new Map(
    [...new Set(read)].map((id) => {
      const { document = id, line, text } = view.segmentAt({ id }) ?? {};
      return [document, line && text ? id : document];
    }),
  );
  return [...places.values()].map((source) => ({ source, quotes: [] }));
}
