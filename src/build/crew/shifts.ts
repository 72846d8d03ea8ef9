import { buildLexicon, type Harvest, type Lexicon, measureRecall } from '../../anonymise/index.js';
import type { LexiconOptions } from '../../anonymise/lexicon/build.js';
import { coverageOf } from '../../domains/books/money-lines/index.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { SplitPlan } from '../../model/linkage.js';
import type { SourceDocument } from '../../model/private/document.js';
import { type HalfOptions, layHalf, memorisedBaseline, splitOverlap } from '../../pack/half.js';
import { HalfMiner } from '../../pack/half-miner.js';
import { tasksByDocument } from '../../pack/lineage.js';
import type { MiningOptions } from '../../tasks/mine.js';
import { type Parked, Spool, type SpoolHandle } from '../../workspace/spool.js';
import { linkParked, type ParkedLinkage, splitParked, unparked } from '../link/index.js';
import { undated } from '../link/undated.js';
import { pseudonymiser } from '../pseudonymise/index.js';
import { type FilePart, Rescan } from '../rescan/index.js';
import { type Hindsight, Sources, type StoredDocument } from '../revise/stored.js';
import { screener } from '../screen/index.js';

/** What a thread does for a while. Whatever it has loaded for one job serves the next. */
export interface Shift<Job, Result> {
  run(job: Job): Result;
  close?(): void;
}

export interface HalfToLay extends HalfOptions {
  directory: string;
  documents: { parked: Parked<DeliveredDocument>; path: string; parent?: string; isUndated: boolean }[];
  linkage: ParkedLinkage;
  plan: SplitPlan;
}

/**
 * The estate-wide work that runs on threads. Each makes a shift from its setup. Setups, jobs and results are
 * copied between threads, so they are plain data, and a result may not depend on which jobs came before it.
 */
const SHIFTS = {
  lexicon: (handle: SpoolHandle) => ({
    run: (job: {
      harvests: Parked<{ path: string; harvest: Harvest }>[];
      options: LexiconOptions;
    }): Lexicon => buildLexicon(new Spool(handle).each(job.harvests), job.options),
  }),
  screen: screener,
  coverage(hindsight: Hindsight) {
    const sources = new Sources(hindsight);
    return {
      run: (lot: StoredDocument[]) =>
        lot.map((stored) => {
          const { document, extraction } = sources.source(stored);
          return coverageOf(document, extraction);
        }),
    };
  },
  pseudonymise: pseudonymiser,
  recall({ hindsight, ...options }: { key: Uint8Array; lexicon: Lexicon; hindsight: Hindsight }) {
    const sources = new Sources(hindsight);
    function* opened(sample: StoredDocument[]): Iterable<SourceDocument> {
      for (const stored of sample) yield sources.source(stored);
    }
    return { run: (sample: StoredDocument[]) => measureRecall(opened(sample), options) };
  },
  link: (handle: SpoolHandle) => ({ run: linkParked.bind(undefined, new Spool(handle)) }),
  split: (handle: SpoolHandle) => ({ run: splitParked.bind(undefined, new Spool(handle)) }),
  lay: (handle: SpoolHandle) => ({
    run({ directory, documents: listed, linkage, ...options }: HalfToLay) {
      const spool = new Spool(handle);
      function* documents(): Iterable<DeliveredDocument> {
        for (const { parked, path, parent, isUndated } of listed) {
          const document = { ...spool.get(parked), path, parent };
          yield isUndated ? undated(document) : document;
        }
      }
      return layHalf(directory, { ...options, documents, linkage: unparked(spool, linkage) });
    },
  }),
  mine({ directory, options }: { directory: string; options: MiningOptions }) {
    const miner = new HalfMiner(directory, options);
    return {
      run: ({ id, gated }: { id: string; gated: boolean }) =>
        gated ? miner.propose(miner.family(id)) : miner.ship(id),
      close: () => miner.close(),
    };
  },
  lineage: () => ({ run: tasksByDocument }),
  overlap: () => ({ run: ([train, heldout]: [string, string]) => splitOverlap(train, heldout) }),
  memorised: () => ({ run: ([train, heldout]: [string, string]) => memorisedBaseline(train, heldout) }),
  rescan(lexicon: Lexicon) {
    const rescan = new Rescan(lexicon);
    return { run: (part: FilePart) => rescan.part(part) };
  },
} satisfies Record<string, (setup: never) => Shift<never, unknown>>;

export type Shifts = typeof SHIFTS;

export interface Order {
  /** Left out while the shift stays the same. */
  shift?: { name: keyof Shifts; setup: unknown };
  job: unknown;
}

/** Works through orders, one shift at a time, so that a thread holds what one shift needs and no more. */
export class Bench {
  #shift?: Shift<never, unknown>;

  run({ shift, job }: Order): unknown {
    if (shift) {
      this.close();
      this.#shift = SHIFTS[shift.name](shift.setup as never);
    }
    if (!this.#shift) throw new Error('A job came before its shift.');
    return this.#shift.run(job as never);
  }

  close(): void {
    this.#shift?.close?.();
    this.#shift = undefined;
  }
}
