import type { IsoDate } from '../model/dates.js';
import type { Party, Split } from '../model/linkage.js';
import { isMisdated } from '../model/records.js';
import { DIFFICULTIES, type TimeWindow } from '../model/task.js';
import type { KeyedTask } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { assemble, inWindow } from './assemble.js';
import type { Evidence } from './evidence.js';
import type { Division, Family, MiningContext, Subject, WorkItem } from './family.js';
import { forgetUnused } from './findings.js';
import { withHardestApart } from './hardest.js';
import { provenJobs } from './jobs/mine.js';
import { type Proof, proverOn } from './proof/index.js';
import { dealOpen, dealQueues, takeKeptQueues } from './queues.js';
import type { YieldCounter } from './tally.js';

/** What a family may ask about in one part of a large half. */
export interface PartScope {
  by: Division;
  /** The world has only this, so the tasks must show no more. */
  window?: TimeWindow;
  wholeWorld: World;
  /** Why it may not ask about a subject: another part does, or the part lacks some of its case. */
  reachOf(subject: Subject): 'elsewhere' | 'cut off' | undefined;
}

export interface MiningOptions {
  split: Split;
  cut?: IsoDate;
  /** From this day on the company no longer worked normally, so what it did is no answer key. */
  distress?: IsoDate;
  /** Ids. By default, all but those that are off by default. */
  families?: readonly string[];
  /** The recipe's extensions, bundled. */
  extension?: string;
  /** By family, a generator's options. Naming one turns it on. */
  generate?: MiningContext['generate'];
  /** By family, the items of queues that are not to be dealt again. */
  keptQueues?: Readonly<Record<string, string[][]>>;
  canary?: string;
}

const CUT_OFF = 'its case reaches beyond the period that was read; raise windowDocuments in the recipe';
const STRAY_DATE = 'its date is far from its neighbours or its other witnesses';

export interface ProvenTask extends KeyedTask {
  proof: Proof;
  /** A held-out job's id in the releases whose ids did not tell the halves apart. Stored rejections may name it. */
  formerId?: string;
}

export function* mineFamily(
  family: Family,
  world: World,
  evidence: Evidence,
  options: MiningOptions,
  counter: YieldCounter,
  part?: PartScope,
  prover = proverOn(world, evidence),
): Iterable<ProvenTask> {
  forgetUnused(evidence);
  const context = miningContext(world, evidence, options, counter, part);
  yield* provenJobs(
    family,
    context,
    counter,
    options.split === 'heldout' ? options.canary : undefined,
    part?.window,
    prover,
  );
  const seen = new Set<string>();
  const isFirstUse = ({ id }: WorkItem): boolean => {
    if (seen.has(id)) context.drop('it is already in another task');
    return seen.size < seen.add(id).size;
  };
  const kept = new Map(
    options.keptQueues?.[family.id]?.flatMap((queue) => queue.map((id) => [id, queue] as const)),
  );
  for (const worklist of family.mine(context)) {
    const items = worklist.items.filter(isFirstUse);
    const { queues, rest } = worklist.whole ? { queues: [items], rest: [] } : takeKeptQueues(items, kept);
    const parts = worklist.hardestApart ? withHardestApart(rest) : [rest];
    const dealt = [...queues, ...parts.flatMap((part) => dealQueues(part, context.drop, worklist.queueSize))];
    const open = dealOpen(worklist.open?.filter(({ id }) => seen.size < seen.add(id).size) ?? [], dealt);
    for (const [at, queue] of dealt.entries()) {
      const assembled = assemble(family.id, inWindow(worklist, part?.window), queue, open[at]);
      const { task, key, proof } = prover(() => assembled);
      if (proof.failure) {
        counter.drop(`its task failed the proof (${proof.failure})`, queue.length);
        continue;
      }
      const isUnseen = ({ party }: WorkItem): boolean =>
        party !== undefined && !inTraining(party, context.evidence, options.cut);
      const marks =
        options.split === 'heldout'
          ? { unseenCounterparty: queue.some(isUnseen), canary: options.canary }
          : {};
      const difficulty =
        DIFFICULTIES.find((level) => level === worklist.hardest || level === proof.difficulty) ??
        proof.difficulty;
      yield { task: { ...task, difficulty, ...marks }, key, proof };
    }
  }
}

function miningContext(
  world: World,
  evidence: Evidence,
  options: MiningOptions,
  counter: YieldCounter,
  part: PartScope | undefined,
): MiningContext {
  const refuse = (reason: string): false => {
    counter.drop(reason);
    return false;
  };
  const distressed = (knownAt?: IsoDate): boolean =>
    Boolean(options.distress && knownAt && knownAt >= options.distress);
  const isStray = ({ record }: Subject): boolean => record !== undefined && isMisdated(record);
  return {
    world,
    evidence,
    split: options.split,
    division: part?.by,
    window: part?.window,
    wholeWorld: options.split === 'heldout' ? part?.wholeWorld : undefined,
    generate: options.generate,
    isAskable: (subject) =>
      evidence.sideOf(subject) === options.split &&
      !part?.reachOf(subject) &&
      !distressed(subject.knownAt) &&
      !isStray(subject),
    drop: (reason) => counter.drop(reason),
    mayAsk(subject) {
      const [side, reach] = [evidence.sideOf(subject), part?.reachOf(subject)];
      if (reach === 'elsewhere') return false;
      if (side === 'straddler') {
        // What cannot be placed in time is only in the held-out half.
        if (isStray(subject) || !subject.knownAt) return options.split === 'heldout' && refuse(STRAY_DATE);
        // Counted in the half where the subject's own date falls, so that the halves' counts add up.
        const late = options.cut !== undefined && subject.knownAt >= options.cut;
        return late === (options.split === 'heldout') && refuse('its case spans the held-out cut');
      }
      if (side !== options.split) return false;
      if (isStray(subject)) return refuse(STRAY_DATE);
      if (reach) return refuse(CUT_OFF);
      return !distressed(subject.knownAt) || refuse('it falls after the distress date');
    },
    witnessed<T>(answer: T | undefined, agrees: (answer: T) => boolean): answer is T {
      if (answer === undefined) return refuse('what was visible does not lead to one answer');
      counter.agreement.answered++;
      if (!agrees(answer)) return refuse('its derivation and the records disagree');
      counter.agreement.agreed++;
      return true;
    },
  };
}

function inTraining(party: Party, evidence: Evidence, cut: IsoDate | undefined): boolean {
  return (
    party.trained ??
    party.mentions.some(({ record: id }) => {
      const record = evidence.record(id);
      if (!record || evidence.sideOf(record) === 'heldout') return false;
      return !cut || !record.knownAt || record.knownAt < cut;
    })
  );
}
