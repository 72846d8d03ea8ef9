import type { DeliveredDocument } from '../../model/delivered.js';
import { type HalfOptions, layHalf, memorisedBaseline, splitOverlap } from '../../pack/half.js';
import { HalfMiner } from '../../pack/half-miner.js';
import { tasksByDocument } from '../../pack/lineage.js';
import { ownKeyedTasks } from '../../pack/lines.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import type { MiningOptions, MiningWindow } from '../../tasks/mine.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import { defineJob } from '../executors/executor.js';
import { defineKeptJob } from '../executors/kept.js';
import { loadLinkage, type SpooledLinkage } from '../link/index.js';
import { undated } from '../link/undated.js';

interface WorldInput extends HalfOptions {
  directory: string;
  documents: { document: Spooled<DeliveredDocument>; path: string; parent?: string; isUndated: boolean }[];
  linkage: SpooledLinkage;
}

type BothHalves = [train: string, heldout: string];

export const worldJob = defineJob(import.meta.url, 'worldJob', (handle: SpoolHandle) => ({
  run({ directory, documents: listed, linkage, ...options }: WorldInput) {
    const spool = new Spool(handle);
    function* documents(): Iterable<DeliveredDocument> {
      for (const { document, path, parent, isUndated } of listed) {
        const placed = { ...spool.get(document), path, parent };
        yield isUndated ? undated(placed) : placed;
      }
    }
    return layHalf(directory, { ...options, documents, linkage: loadLinkage(spool, linkage) });
  },
}));

interface MiningInput {
  id: string;
  isJudged: boolean;
  window?: MiningWindow;
}

/** One family in one half, or in one window of it. A thread holds one window at a time. Tasks that nobody judges come back compressed. */
const mining = defineKeptJob(
  import.meta.url,
  'mineJob',
  (half: { directory: string; options: MiningOptions }) => {
    let open: { name: string; miner: HalfMiner } | undefined;
    const close = (): void => {
      open?.miner.close();
      open = undefined;
    };
    const minerFor = ({ window }: MiningInput): HalfMiner => {
      const name = `${window?.from} ${window?.until}`;
      if (open?.name !== name) close();
      open ??= { name, miner: new HalfMiner(half.directory, half.options, window) };
      return open.miner;
    };
    return {
      stateOf: (name: string, input: MiningInput) => minerFor(input).stateOf(name),
      run(input: MiningInput) {
        const miner = minerFor(input);
        return input.isJudged ? miner.propose(miner.family(input.id)) : miner.ship(input.id);
      },
      close,
    };
  },
  ({ options }) => options,
);
export const mineJob: typeof mining = { ...mining, files: [HALF_FILES.world, HALF_FILES.evidence] };

export const lineageJob = defineJob(import.meta.url, 'lineageJob', () => ({
  run: (directory: string) => tasksByDocument(directory),
}));

export const overlapJob = defineJob(import.meta.url, 'overlapJob', () => ({
  run: (both: BothHalves) => splitOverlap(...both, ownKeyedTasks),
}));

export const memorisedJob = defineJob(import.meta.url, 'memorisedJob', () => ({
  run: (both: BothHalves) => memorisedBaseline(...both),
}));
