import { groupBy, sum, unique } from '../../model/collections.js';
import { VerificationError } from '../../model/errors.js';
import type { Report } from '../../pack/report/schema.js';
import type { Agreement } from '../../pack/report/signoff.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../../tasks/evidence.js';
import { countedIds } from '../../tasks/jobs/facts.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { prove } from '../../tasks/proof/index.js';
import type { HalfSummary } from '../../tasks/summary.js';
import { addProofSums, YieldCounter } from '../../tasks/tally.js';

const NOT_SIGNED_OFF = "A reviewer's sign-off of the tasks that evolve made.";
const NO_VERDICTS: Agreement = { judged: 0, agreed: 0, tooStrict: 0, tooLenient: 0, played: 0, solved: 0 };

/** The parent's tasks are proven again, since the report counts the proof of the whole half. */
export function provenAgain(tasks: readonly KeyedTask[], world: World, evidence: Evidence): ProvenTask[] {
  return tasks.map((keyed) => {
    const proof = prove(world, keyed.task, keyed.key, evidence);
    if (proof.failure)
      throw new VerificationError(
        `The pack's task ${keyed.task.id} fails the proof (${proof.failure}). Run "deskwork check" on it, and ask its supplier.`,
      );
    return { ...keyed, proof };
  });
}

/** The parent's report, with the training half counted again and nothing claimed that was found of other tasks. */
export function evolvedReport(parent: Report, tasks: readonly ProvenTask[]): Report {
  return {
    ...parent,
    halves: parent.halves.map((half) => (half.split === 'train' ? summaryOf(half, tasks) : half)),
    split: { ...parent.split, memorised: undefined },
    signoff: parent.signoff && {
      ...parent.signoff,
      required: false,
      families: parent.signoff.families.map((one) => ({
        ...one,
        state: 'unreviewed',
        stale: undefined,
        signers: [],
        people: NO_VERDICTS,
        models: NO_VERDICTS,
        heldBack: 0,
      })),
    },
    notRun: unique([...parent.notRun, NOT_SIGNED_OFF]),
  };
}

function summaryOf(half: HalfSummary, tasks: readonly ProvenTask[]): HalfSummary {
  const mined = [...groupBy(tasks, ({ task }) => task.family)].map(([id, own]) => {
    const earlier = half.families.find(({ family }) => family === id);
    const counter = new YieldCounter(earlier && { dropped: [], agreement: earlier.agreement });
    for (const { task, proof } of own) counter.ship(task, proof);
    const summary = counter.summary({ id, title: earlier?.title ?? id, needs: '', mine: () => [] });
    return { summary, proof: counter.proofSums() };
  });
  return {
    ...half,
    tasks: sum(mined.map(({ summary }) => summary.tasks)),
    items: unique(tasks.flatMap(countedIds)).length,
    cases: unique(tasks.flatMap(({ task }) => task.cases)).length,
    families: [...mined.map(({ summary }) => summary), ...half.families.filter((one) => one.tasks === 0)],
    proof: addProofSums(mined.flatMap(({ proof }) => proof)),
  };
}
