import { DOMAINS } from '../../domains/index.js';
import {
  type LinkInput,
  type LinkOptions,
  type LinkStore,
  linkStored,
  type NamedCase,
  nameMembers,
  planSplit,
  type SplitOptions,
  withStore,
} from '../../link/index.js';
import { flatMapped } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import type { Linkage, Side, SplitPlan, StreamedLinkage } from '../../model/linkage.js';
import { organisationNames } from '../../rights/index.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineKeptJob, type KeptKind } from '../executors/kept.js';
import type { Screened } from '../screen/index.js';
import { parentOf } from '../screen/selection.js';
import { loadSplit, type StoredSplit } from './stored-split.js';
import { type StateFiles, withFoldersAsCases } from './undated.js';

export type SpooledLinkage = { [List in keyof Linkage]: Spooled<Linkage[List]>[] };

export interface Linked {
  linkage: SpooledLinkage;
  splitPlan: Spooled<SplitPlan>;
  cut?: IsoDate;
  casesBySide: Record<Side, number>;
  storedSplit: StoredSplit;
  /** It rises with each `--new-split`. */
  generation: number;
}

export interface StoreSetup {
  spool: SpoolHandle;
  /** The store holds originals, so this folder must be inside the output's private one. */
  folder: string;
}

interface Input {
  inputs: { input: Spooled<LinkInput>; parentId?: string }[];
  folders: readonly StateFiles[];
  options: LinkOptions;
}

/** A kept job that works on a store of the inputs. Where the store lies has no bearing on its result. */
export function defineStoreJob<Job, Result>(
  module: string,
  name: string,
  inputsOf: (job: Job, spool: Spool) => Iterable<LinkInput>,
  run: (store: LinkStore, job: Job, spool: Spool) => Result,
): KeptKind<StoreSetup, Job, Result> {
  const open = ({ spool: handle, folder }: StoreSetup) => ({
    run(job: Job): Result {
      const spool = new Spool(handle);
      return withStore(inputsOf(job, spool), DOMAINS, { folder }, (store) => run(store, job, spool));
    },
  });
  return defineKeptJob(module, name, open, () => undefined);
}

export const linkJob = defineStoreJob(
  import.meta.url,
  'linkJob',
  ({ inputs }: Input, spool) =>
    flatMapped(inputs, ({ input, parentId }) => [{ ...spool.view(input), parentId }]),
  (store, { folders, options }, spool): { linkage: SpooledLinkage; named: Spooled<NamedCase[]>[] } => {
    const found = linkStored(store, options, DOMAINS);
    const cases = folders.length > 0 ? withFoldersAsCases(found, folders, store) : found.cases;
    const lists = Object.entries({ ...found, cases }).map(([name, list]) => [
      name,
      spool.putList<unknown>(list),
    ]);
    return {
      linkage: Object.fromEntries(lists),
      named: spool.putList(nameMembers(cases, store, options.key)),
    };
  },
);

interface SplitInput extends Omit<SplitOptions, 'earlier'> {
  named: Spooled<NamedCase[]>[];
  earlier?: StoredSplit;
}

/** It is a job of its own because the first batch stores the split, and the second need not link again for that. */
export const splitJob = defineKeptJob(import.meta.url, 'splitJob', (handle: SpoolHandle) => ({
  run({ named, earlier, ...options }: SplitInput) {
    const spool = new Spool(handle);
    const { plan, added } = planSplit(spool.getList(named), {
      ...options,
      earlier: earlier && { cut: earlier.cut, members: spool.getList(earlier.members) },
    });
    const casesBySide = { train: 0, heldout: 0, straddler: 0, bridge: 0 };
    for (const side of Object.values(plan.sides)) casesBySide[side]++;
    return { splitPlan: spool.put(plan), cut: plan.cut, casesBySide, added: spool.putList(added) };
  },
}));

export async function linkAndSplit(
  batch: Running & Screened & { expertWork: { folders: readonly StateFiles[] } },
): Promise<Linked> {
  const { selection, linkInputs, workspace, consent, recipe, key, spool, kept } = batch;
  batch.onProgress?.({ stage: 'Linking records' });
  await batch.executor.renew?.();
  const last = loadSplit(workspace, spool);
  const earlier = batch.newSplit ? undefined : last?.split;
  const input: Input = {
    inputs: selection.kept.flatMap((entry) => {
      const input = linkInputs.get(entry);
      return input ? { input, parentId: parentOf(selection, entry)?.id } : [];
    }),
    folders: batch.expertWork.folders,
    options: linkOptions(batch),
  };
  const { linkage, named } = await kept.run({ kind: linkJob, setup: storeSetup(batch), input });
  const { added, ...split } = await kept.run({
    kind: splitJob,
    setup: spool.handle,
    input: { named, earlier, key, heldOutShare: recipe.heldOutShare, distress: consent.distress_date },
  });
  return {
    ...split,
    linkage,
    storedSplit: { cut: split.cut, members: [...(earlier?.members ?? []), ...added] },
    generation: (last?.generation ?? 0) + Number(!earlier),
  };
}

export function storeSetup({ spool, output }: Running): StoreSetup {
  return { spool: spool.handle, folder: output.temporary };
}

export function linkOptions({ consent, key, estate: { amendments } }: Running & Screened): LinkOptions {
  return {
    organisation: organisationNames(consent),
    key,
    rulings: amendments?.links,
    merges: amendments?.merges,
  };
}

export function loadLinkage(spool: Spool, linkage: SpooledLinkage): StreamedLinkage {
  const lists = Object.entries(linkage).map(([name, pieces]) => [name, spool.getList<unknown>(pieces)]);
  return Object.fromEntries(lists);
}
