import type { DeliveredDocument } from '../../model/delivered.js';
import type { Split } from '../../model/linkage.js';
import type { Steps } from '../../model/steps.js';
import { type HalfOptions, layHalf, memorisedBaseline, splitOverlap } from '../../pack/half.js';
import { HalfMiner } from '../../pack/half-miner.js';
import { tasksByDocument } from '../../pack/lineage.js';
import { ownKeyedTasks } from '../../pack/lines.js';
import { DividedHalf, type Part } from '../../pack/parts/divided-half.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import type { MiningOptions } from '../../tasks/mine.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import { defineJob } from '../executors/executor.js';
import { defineKeptJob } from '../executors/kept.js';
import { loadLinkage, type SpooledLinkage } from '../link/index.js';
import { undated } from '../link/undated.js';

interface PlacedDocument {
  document: Spooled<DeliveredDocument>;
  path: string;
  parent?: string;
  isUndated: boolean;
}

interface WorldInput extends Omit<HalfOptions, 'plan'> {
  plan: Spooled<HalfOptions['plan']>;
  directory: string;
  documents: Spooled<PlacedDocument[]>[];
  linkage: SpooledLinkage;
}

type BothHalves = [train: string, heldout: string];

export const worldJob = defineJob(import.meta.url, 'worldJob', (handle: SpoolHandle) => ({
  run({ directory, documents: listed, linkage, plan, ...options }: WorldInput) {
    const spool = new Spool(handle);
    function* documents(): Iterable<DeliveredDocument> {
      for (const { document, path, parent, isUndated } of spool.getList(listed)) {
        const placed = { ...spool.view(document), path, parent };
        yield isUndated ? undated(placed) : placed;
      }
    }
    return layHalf(directory, {
      ...options,
      documents,
      plan: spool.get(plan),
      linkage: loadLinkage(spool, linkage),
    });
  },
}));

export interface MiningSetup {
  directory: string;
  options: MiningOptions;
  /** Only for a half that does not fit in one part. */
  partSize?: number;
}

export const partsJob = defineJob(import.meta.url, 'partsJob', () => ({
  run({ directory, options, partSize }: Required<MiningSetup>) {
    const half = new DividedHalf(directory, options, partSize);
    try {
      return half.plan();
    } finally {
      half.close();
    }
  },
}));

/** One family in one half, or in one part of it. Tasks that nobody judges come back compressed. */
const mining = defineKeptJob(
  import.meta.url,
  'mineJob',
  ({ directory, options, partSize }: MiningSetup) => {
    const miner = new HalfMiner(directory, options, partSize);
    return {
      stateOf: miner.stateOf,
      run: ({ id, isJudged, part }: { id: string; isJudged: boolean; part?: Part }, steps?: Steps) =>
        isJudged ? miner.propose(miner.family(id), part, steps) : miner.ship(id, part, steps),
      close: () => miner.close(),
    };
  },
  ({ options, partSize }) => [options, partSize],
);
export const mineJob: typeof mining = { ...mining, files: [HALF_FILES.world, HALF_FILES.evidence] };

export const lineageJob = defineJob(import.meta.url, 'lineageJob', (handle: SpoolHandle) => ({
  run: ({ directory, split }: { directory: string; split: Split }) =>
    new Spool(handle).putList(
      Array.from(tasksByDocument(directory), ([document, tasks]) => ({ document, split, tasks })),
    ),
}));

export const overlapJob = defineJob(import.meta.url, 'overlapJob', () => ({
  run: (both: BothHalves) => splitOverlap(...both, ownKeyedTasks),
}));

export const memorisedJob = defineJob(import.meta.url, 'memorisedJob', () => ({
  run: (both: BothHalves) => memorisedBaseline(...both),
}));
