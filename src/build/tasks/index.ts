import { join } from 'node:path';
import { chosenFamilies } from '../../domains/families.js';
import { VerificationError } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import {
  HalfMiner,
  joinFamilies,
  type MinedFamily,
  type Proposal,
  shipProposal,
} from '../../pack/half-miner.js';
import type { Report } from '../../pack/report/schema.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { Family } from '../../tasks/family.js';
import type { MiningOptions } from '../../tasks/mine.js';
import type { HalfSummary } from '../../tasks/summary.js';
import type { StagedPack } from '../assemble.js';
import type { Crew } from '../crew/index.js';
import type { HalfToLay } from '../crew/shifts.js';
import type { OnProgress } from '../progress.js';

/** What people add to one half. It stays on the calling thread. */
export interface DeskMining {
  /** Families of work that people re-enacted. They follow the others. */
  recorded: readonly Family[];
  /** Whether `withhold` must see the family's tasks. If not, `passed` is told how many there were. */
  concerns(family: Family): boolean;
  passed(family: Family, tasks: number): void;
  /** For each of a family's proven tasks, why it is left out, if it is. */
  withhold(family: Family, proven: readonly KeyedTask[]): (string | undefined)[];
}

interface Site extends Pick<HalfToLay, 'directory' | 'documents' | 'linkage' | 'plan'> {
  crew: Crew;
  deskFor(split: Split): DeskMining;
  onProgress?: OnProgress;
}

/** Lays the halves side by side, and then mines each family of each half as a job of its own. */
export async function writeHalves(
  { crew, directory, deskFor, onProgress, ...content }: Site,
  halves: readonly MiningOptions[],
): Promise<HalfSummary[]> {
  onProgress?.({ stage: 'Writing the worlds' });
  const lay = crew.shift('lay', crew.spool.handle);
  const progress = { stage: 'Mining and proving', done: 0, total: halves.flatMap(chosenFamilies).length };
  const started = halves.map(async (options) => {
    const place = join(directory, options.split);
    const summary = await lay({ ...options, ...content, directory: place });
    onProgress?.({ ...progress });
    const desk = deskFor(options.split);
    const mine = crew.shift('mine', { directory: place, options });
    const jobs = chosenFamilies(options).map(async (family) => {
      const result = await mine({ id: family.id, gated: desk.concerns(family) });
      onProgress?.({ ...progress, done: ++progress.done });
      return { family, result };
    });
    return { place, options, summary, desk, results: await Promise.all(jobs) };
  });
  // In a fixed order from here, whichever job ended first.
  return (await Promise.all(started)).map(({ place, options, summary, desk, results }) => {
    const mined = [...results, ...mineHere(place, options, desk.recorded)].map(({ family, result }) => {
      if ('proven' in result)
        return shipProposal(place, family, result, desk.withhold(family, result.proven));
      desk.passed(family, result.summary.tasks);
      return result;
    });
    return { ...summary, ...joinFamilies(place, mined) };
  });
}

function mineHere(
  directory: string,
  options: MiningOptions,
  families: readonly Family[],
): { family: Family; result: Proposal | MinedFamily }[] {
  if (families.length === 0) return [];
  const miner = new HalfMiner(directory, options);
  try {
    return families.map((family) => ({ family, result: miner.propose(family) }));
  } finally {
    miner.close();
  }
}

/** Which tasks rest on each document, and what the training half gives away of the held-out one. */
export async function compareHalves(
  crew: Crew,
  directory: string,
  splits: readonly Split[],
): Promise<Pick<StagedPack, 'lineage'> & Pick<Report['split'], 'overlap' | 'memorised'>> {
  const both: [string, string] = [join(directory, 'train'), join(directory, 'heldout')];
  const appearances = async (split: Split): Promise<StagedPack['lineage']> => {
    const found = await crew.shift('lineage', undefined)(join(directory, split));
    return Array.from(found, ([document, tasks]) => ({ document, split, tasks }));
  };
  const [overlap, memorised, lineage] = await Promise.all([
    splits.length === 2 ? crew.shift('overlap', undefined)(both) : undefined,
    splits.length === 2 ? crew.shift('memorised', undefined)(both) : undefined,
    Promise.all(splits.map(appearances)),
  ]);
  if (overlap && overlap.readableInTraining > 0) {
    throw new VerificationError(
      `${overlap.readableInTraining} of ${overlap.subjects} held-out subjects can be read in the training half, so no pack was written. Build again with --new-split.`,
    );
  }
  return { lineage: lineage.flat(), overlap, memorised: overlap?.subjects ? memorised : undefined };
}
