import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { chosenFamilies } from '../domains/families.js';
import { sum, unique } from '../model/collections.js';
import type { StateOf } from '../model/reads.js';
import { HALF_FILES } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { Evidence } from '../tasks/evidence.js';
import type { Family } from '../tasks/family.js';
import { countedIds, scoredIds } from '../tasks/jobs/facts.js';
import { type MiningOptions, type MiningWindow, mineFamily, type ProvenTask } from '../tasks/mine.js';
import type { FamilyYield, HalfSummary } from '../tasks/summary.js';
import { addProofSums, addYields, type MiningCounts, type ProofSums, YieldCounter } from '../tasks/tally.js';
import { loadOwnEvidence } from './world/evidence-file.js';
import { openWorld } from './world/open.js';
import { stateOfHalf, watched } from './world/watched.js';
import { loadWindowEvidence } from './world/window-evidence.js';

/** What one family gave in one half.  */
export interface MinedFamily {
  summary: FamilyYield;
  /** Its lines of the half's two files, in compressed pieces. */
  lines: Record<'tasks' | 'keys', Uint8Array[]>;
  proof: ProofSums[];
  items: string[];
  cases: string[];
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
  readonly #evidence: Evidence;
  readonly #world: World;
  readonly #state: ReturnType<typeof stateOfHalf>;

  constructor(directory: string, options: MiningOptions, window?: MiningWindow) {
    this.#options = window ? { ...options, window: { from: window.from, until: window.until } } : options;
    this.#families = chosenFamilies(options);
    this.#world = openWorld(join(directory, HALF_FILES.world), window);
    const [file, has] = [join(directory, HALF_FILES.evidence), (id: string) => Boolean(this.#world.file(id))];
    this.#evidence = new Evidence(
      window ? loadWindowEvidence(file, window, has, options.cut) : loadOwnEvidence(file),
    );
    this.#state = stateOfHalf(join(directory, HALF_FILES.world), this.#world, this.#evidence, window);
  }

  /** Of the parts of the half that a family can read. */
  get stateOf(): StateOf {
    return this.#state.stateOf;
  }

  /** Compresses each task as it is proven. */
  ship(id: string): MinedFamily {
    const [family, counter] = [this.family(id), new YieldCounter()];
    const proven = mineFamily(family, ...watched(this.#world, this.#evidence), this.#options, counter);
    return packFamily(family, proven, counter);
  }

  propose(family: Family): Proposal {
    const counter = new YieldCounter();
    const proven = [...mineFamily(family, ...watched(this.#world, this.#evidence), this.#options, counter)];
    return { proven, counts: counter.miningCounts() };
  }

  family(id: string): Family {
    const family = this.#families.find((candidate) => candidate.id === id);
    if (!family) throw new Error(`The family ${id} was not chosen.`);
    return family;
  }

  close(): void {
    this.#state.close();
    this.#world.close();
  }
}

/** What a family gave in each window of a half, as one result. */
export function joinWindows(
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
  const cases = unique(mined.flatMap((part) => part.cases));
  return {
    summary: addYields(
      family,
      mined.map(({ summary }) => summary),
      cases.length,
    ),
    lines: {
      tasks: mined.flatMap(({ lines }) => lines.tasks),
      keys: mined.flatMap(({ lines }) => lines.keys),
    },
    proof: mined.flatMap(({ proof }) => proof),
    items: mined.flatMap(({ items }) => items),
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
      appendFileSync(file, inflateRawSync(piece));
  }
  return {
    tasks: mined.reduce((total, { summary }) => total + summary.tasks, 0),
    items: new Set(mined.flatMap(({ items }) => items)).size,
    cases: new Set(mined.flatMap(({ cases }) => cases)).size,
    unseenCounterpartyTasks: mined.reduce((total, family) => total + family.unseenCounterpartyTasks, 0),
    families: mined.map(({ summary }) => summary),
    proof: addProofSums(mined.flatMap(({ proof }) => proof)),
  };
}
