import { appendFileSync, closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chosenFamilies } from '../domains/families.js';
import { HALF_FILES } from '../runtime/half-files.js';
import type { World } from '../runtime/world/world.js';
import { Evidence } from '../tasks/evidence.js';
import type { Family } from '../tasks/family.js';
import { scoredIds } from '../tasks/jobs/facts.js';
import { type MiningOptions, mineFamily, type ProvenTask } from '../tasks/mine.js';
import type { FamilyYield, HalfSummary } from '../tasks/summary.js';
import { addProofSums, type MiningCounts, type ProofSums, YieldCounter } from '../tasks/tally.js';
import { linesIn } from './lines.js';
import { loadOwnEvidence } from './world/evidence-file.js';
import { openWorld } from './world/open.js';

/** What one family gave in one half. Its tasks and keys wait in files of their own. */
export interface MinedFamily {
  summary: FamilyYield;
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

const partOf = (directory: string, file: string, family: string): string =>
  join(directory, `${file}.${family}.part`);

/** Mines and proves on the files that are shipped. Families do not depend on each other, so threads share them out. */
export class HalfMiner {
  readonly #directory: string;
  readonly #options: MiningOptions;
  readonly #families: readonly Family[];
  readonly #evidence: Evidence;
  readonly #world: World;

  constructor(directory: string, options: MiningOptions) {
    this.#directory = directory;
    this.#options = options;
    this.#families = chosenFamilies(options);
    this.#evidence = new Evidence(loadOwnEvidence(join(directory, HALF_FILES.evidence)));
    this.#world = openWorld(join(directory, HALF_FILES.world));
  }

  /** Writes each task as it is proven. */
  ship(id: string): MinedFamily {
    const [family, counter] = [this.family(id), new YieldCounter()];
    const proven = mineFamily(family, this.#world, this.#evidence, this.#options, counter);
    return writeFamily(this.#directory, family, proven, counter);
  }

  propose(family: Family): Proposal {
    const counter = new YieldCounter();
    const proven = [...mineFamily(family, this.#world, this.#evidence, this.#options, counter)];
    return { proven, counts: counter.miningCounts() };
  }

  family(id: string): Family {
    const family = this.#families.find((candidate) => candidate.id === id);
    if (!family) throw new Error(`The family ${id} was not chosen.`);
    return family;
  }

  close(): void {
    this.#world.close();
  }
}

/** Ships the proposed tasks that have no reason against them. */
export function shipProposal(
  directory: string,
  family: Family,
  { proven, counts }: Proposal,
  reasons: readonly (string | undefined)[],
): MinedFamily {
  const counter = new YieldCounter(counts);
  for (const [at, keyed] of proven.entries()) {
    const reason = reasons[at];
    if (reason) counter.drop(reason, scoredIds(keyed).length);
  }
  const mined = writeFamily(
    directory,
    family,
    proven.filter((_, at) => !reasons[at]),
    counter,
  );
  if (mined.summary.missing && reasons[0])
    mined.summary.missing = `Its proven tasks are left out: ${reasons[0]}.`;
  return mined;
}

function writeFamily(
  directory: string,
  family: Family,
  proven: Iterable<ProvenTask>,
  counter: YieldCounter,
): MinedFamily {
  const [tasks, keys] = [
    partOf(directory, HALF_FILES.tasks, family.id),
    partOf(directory, HALF_FILES.keys, family.id),
  ];
  for (const part of [tasks, keys]) writeFileSync(part, '');
  const [items, cases] = [new Set<string>(), new Set<string>()];
  let unseenCounterpartyTasks = 0;
  for (const { task, key, proof } of proven) {
    counter.ship(task, proof);
    appendFileSync(tasks, `${JSON.stringify(task)}\n`);
    appendFileSync(keys, `${JSON.stringify(key)}\n`);
    for (const item of scoredIds({ task, key })) items.add(item);
    for (const member of task.cases) cases.add(member);
    if (task.unseenCounterparty) unseenCounterpartyTasks++;
  }
  const counts = { items: [...items], cases: [...cases], unseenCounterpartyTasks };
  return { summary: counter.summary(family), proof: counter.proofSums(), ...counts };
}

/** Joins the families' files in the order given, and adds up their counts. */
export function joinFamilies(
  directory: string,
  mined: readonly MinedFamily[],
): Omit<HalfSummary, 'split' | 'documents' | 'segments' | 'period'> {
  for (const file of [HALF_FILES.tasks, HALF_FILES.keys]) {
    const descriptor = openSync(join(directory, file), 'w');
    try {
      for (const { summary } of mined) {
        const part = partOf(directory, file, summary.family);
        for (const line of linesIn(part)) appendFileSync(descriptor, `${line}\n`);
        rmSync(part);
      }
    } finally {
      closeSync(descriptor);
    }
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
