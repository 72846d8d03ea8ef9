import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { chosenFamilies } from '../domains/families.js';
import { flatMapped, sum } from '../model/collections.js';
import type { StateOf } from '../model/reads.js';
import type { Steps } from '../model/steps.js';
import { HALF_FILES } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { Evidence } from '../tasks/evidence.js';
import type { Family } from '../tasks/family.js';
import { countedIds, scoredIds } from '../tasks/jobs/facts.js';
import { type MiningOptions, mineFamily, type PartScope, type ProvenTask } from '../tasks/mine.js';
import type { FamilyYield, HalfSummary } from '../tasks/summary.js';
import { addProofSums, addYields, type MiningCounts, type ProofSums, YieldCounter } from '../tasks/tally.js';
import { keepingProofs } from './kept-proofs.js';
import { DividedHalf, type LoadedPart, type Part } from './parts/divided-half.js';
import { loadOwnEvidence } from './world/evidence-file.js';
import { openWorld } from './world/open.js';
import { stateOfHalf, watched } from './world/watched.js';

/** Compressed lines, or a way to fetch them from where they wait. */
type Piece = Uint8Array | (() => Uint8Array);

/** What one family gave in one half. */
export interface MinedFamily {
  summary: FamilyYield;
  /** Its lines of the half's two files. */
  lines: Record<'tasks' | 'keys', Piece[]>;
  proof: ProofSums[];
  /** Ids, which may wait on disk. Parts and families can have some in common. */
  items: Iterable<string>;
  cases: Iterable<string>;
  unseenCounterpartyTasks: number;
}

/** A family's proven tasks, before someone has decided which of them ship. */
export interface Proposal {
  proven: ProvenTask[];
  counts: MiningCounts;
}

const PIECE_LENGTH = 2 ** 20;

/** Mines and proves on the files that are shipped. Families do not depend on each other, so threads share them out. */
export class HalfMiner {
  readonly #options: MiningOptions;
  readonly #families: readonly Family[];
  readonly #file: string;
  readonly #world: World;
  readonly #half: Evidence | DividedHalf;
  readonly #state: ReturnType<typeof stateOfHalf>;
  /** The one part that is in memory. */
  #open?: LoadedPart & { name: string; world: World };

  /** With `partSize` the half is divided, and each call names a part. */
  constructor(directory: string, options: MiningOptions, partSize?: number) {
    this.#options = options;
    this.#families = chosenFamilies(options);
    this.#file = join(directory, HALF_FILES.world);
    this.#world = openWorld(this.#file);
    const half = partSize
      ? new DividedHalf(directory, options, partSize)
      : new Evidence(loadOwnEvidence(join(directory, HALF_FILES.evidence)));
    this.#half = half;
    this.#state = stateOfHalf(this.#file, half instanceof DividedHalf ? half.streamed : half);
  }

  /** Gives the state of each part of the half that a family can read, so that a rebuild can tell what has changed. */
  get stateOf(): StateOf {
    return this.#state.stateOf;
  }

  /** Compresses each task as it is proven. */
  ship(id: string, part?: Part, steps?: Steps): MinedFamily {
    const [family, counter] = [this.family(id), new YieldCounter()];
    return packFamily(family, this.#mine(family, counter, part, steps), counter);
  }

  propose(family: Family, part?: Part, steps?: Steps): Proposal {
    const counter = new YieldCounter();
    const proven = [...this.#mine(family, counter, part, steps)];
    return { proven, counts: counter.miningCounts() };
  }

  family(id: string): Family {
    const family = this.#families.find((candidate) => candidate.id === id);
    if (!family) throw new Error(`The family ${id} was not chosen.`);
    return family;
  }

  close(): void {
    this.#closePart();
    this.#state.close();
    this.#world.close();
    if (this.#half instanceof DividedHalf) this.#half.close();
  }

  #mine(family: Family, counter: YieldCounter, part?: Part, steps?: Steps): Iterable<ProvenTask> {
    const mine = (world: World, evidence: Evidence, scope?: PartScope): Iterable<ProvenTask> =>
      mineFamily(
        family,
        ...watched(world, evidence),
        this.#options,
        counter,
        scope,
        steps && keepingProofs(steps, world, evidence),
      );
    const half = this.#half;
    if (half instanceof Evidence) return mine(this.#world, half);
    if (!part) throw new Error('A divided half is mined a part at a time.');
    const name = JSON.stringify(part);
    if (this.#open?.name !== name) {
      this.#closePart();
      const loaded = half.load(part);
      this.#open = { ...loaded, name, world: openWorld(this.#file, loaded.narrowing) };
    }
    const { world, evidence, scopeFor } = this.#open;
    return mine(world, evidence, {
      by: part.by,
      wholeWorld: watched(this.#world, evidence)[0],
      ...scopeFor(family),
    });
  }

  #closePart(): void {
    this.#open?.world.close();
    this.#open = undefined;
  }
}

/** What a family gave in each part of a half, as one result. */
export function joinParts(
  family: Family,
  parts: readonly (Proposal | MinedFamily)[],
): Proposal | MinedFamily {
  if (parts.length === 1 && parts[0]) return parts[0];
  const proposals = parts.filter((part) => 'proven' in part);
  if (proposals.length > 0) {
    const counter = new YieldCounter();
    for (const { counts } of proposals) counter.add(counts);
    return { proven: proposals.flatMap(({ proven }) => proven), counts: counter.miningCounts() };
  }
  const mined = parts.filter((part) => 'summary' in part);
  const cases = flatMapped(mined, (part) => part.cases);
  return {
    summary: addYields(
      family,
      mined.map(({ summary }) => summary),
      new Set(cases).size,
    ),
    lines: {
      tasks: mined.flatMap(({ lines }) => lines.tasks),
      keys: mined.flatMap(({ lines }) => lines.keys),
    },
    proof: mined.flatMap(({ proof }) => proof),
    items: flatMapped(mined, ({ items }) => items),
    cases,
    unseenCounterpartyTasks: sum(mined.map((part) => part.unseenCounterpartyTasks)),
  };
}

/** Ships the proposed tasks that have no reason against them. */
export function shipProposal(
  family: Family,
  { proven, counts }: Proposal,
  reasons: readonly (string | undefined)[],
): MinedFamily {
  const counter = new YieldCounter(counts);
  for (const [at, keyed] of proven.entries()) {
    const reason = reasons[at];
    if (reason) counter.drop(reason, scoredIds(keyed).length);
  }
  const mined = packFamily(
    family,
    proven.filter((_, at) => !reasons[at]),
    counter,
  );
  if (mined.summary.missing && reasons[0])
    mined.summary.missing = `Its proven tasks are left out: ${reasons[0]}.`;
  return mined;
}

function packFamily(family: Family, proven: Iterable<ProvenTask>, counter: YieldCounter): MinedFamily {
  const [tasks, keys] = [new CompressedLines(), new CompressedLines()];
  const [items, cases] = [new Set<string>(), new Set<string>()];
  let unseenCounterpartyTasks = 0;
  for (const { task, key, proof } of proven) {
    counter.ship(task, proof);
    tasks.add(task);
    keys.add(key);
    for (const item of countedIds({ task, key })) items.add(item);
    for (const member of task.cases) cases.add(member);
    if (task.unseenCounterparty) unseenCounterpartyTasks++;
  }
  const lines = { tasks: tasks.pieces(), keys: keys.pieces() };
  const counts = { items: [...items], cases: [...cases], unseenCounterpartyTasks };
  return { summary: counter.summary(family), proof: counter.proofSums(), lines, ...counts };
}

class CompressedLines {
  readonly #pieces: Uint8Array[] = [];
  #waiting = '';

  add(value: object): void {
    this.#waiting += `${JSON.stringify(value)}\n`;
    if (this.#waiting.length >= PIECE_LENGTH) this.pieces();
  }

  pieces(): Uint8Array[] {
    if (this.#waiting) this.#pieces.push(new Uint8Array(deflateRawSync(this.#waiting, { level: 2 })));
    this.#waiting = '';
    return this.#pieces;
  }
}

/** Writes the families' lines in the order given, and adds up their counts. */
export function joinFamilies(
  directory: string,
  mined: readonly MinedFamily[],
): Omit<HalfSummary, 'split' | 'documents' | 'segments' | 'period'> {
  for (const name of ['tasks', 'keys'] as const) {
    const file = join(directory, HALF_FILES[name]);
    writeFileSync(file, '');
    for (const piece of mined.flatMap(({ lines }) => lines[name]))
      appendFileSync(file, inflateRawSync(typeof piece === 'function' ? piece() : piece));
  }
  return {
    tasks: mined.reduce((total, { summary }) => total + summary.tasks, 0),
    items: new Set(flatMapped(mined, ({ items }) => items)).size,
    cases: new Set(flatMapped(mined, ({ cases }) => cases)).size,
    unseenCounterpartyTasks: mined.reduce((total, family) => total + family.unseenCounterpartyTasks, 0),
    families: mined.map(({ summary }) => summary),
    proof: addProofSums(mined.flatMap(({ proof }) => proof)),
  };
}
