import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { flatMapped, sum } from '../model/collections.js';
import { HALF_FILES } from '../runtime/half-files.js';
import type { Family } from '../tasks/family.js';
import { countedIds, scoredIds } from '../tasks/jobs/facts.js';
import type { ProvenTask } from '../tasks/mine.js';
import type { FamilyYield, HalfSummary } from '../tasks/summary.js';
import { addProofSums, addYields, type MiningCounts, type ProofSums, YieldCounter } from '../tasks/tally.js';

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

export function packFamily(family: Family, proven: Iterable<ProvenTask>, counter: YieldCounter): MinedFamily {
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
    tasks: sum(mined.map(({ summary }) => summary.tasks)),
    items: new Set(flatMapped(mined, ({ items }) => items)).size,
    cases: new Set(flatMapped(mined, ({ cases }) => cases)).size,
    unseenCounterpartyTasks: sum(mined.map((family) => family.unseenCounterpartyTasks)),
    families: mined.map(({ summary }) => summary),
    proof: addProofSums(mined.flatMap(({ proof }) => proof)),
  };
}
