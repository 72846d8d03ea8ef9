import { z } from 'zod';
import { DOMAINS } from '../../domains/index.js';
import { type LinkInput, link, planSplit, type StoredSplit, storedSplitSchema } from '../../link/index.js';
import { compactor } from '../../model/compact.js';
import type { Linkage, SplitPlan } from '../../model/linkage.js';
import { organisationNames } from '../../rights/index.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Screened } from '../screen/index.js';
import { parentOf } from '../screen/selection.js';
import { type StateFiles, withFoldersAsCases } from './undated.js';

export type SpooledLinkage = { [List in keyof Linkage]: Spooled<Linkage[List]>[] };

export interface Linked {
  linkage: SpooledLinkage;
  splitPlan: SplitPlan;
  /** What later batches need in order to keep this split. */
  storedSplit: Spooled<StoredSplit>;
  /** It rises with each `--new-split`. */
  generation: number;
}

interface Input {
  inputs: { input: Spooled<LinkInput>; parentId?: string }[];
  folders: readonly StateFiles[];
  linking: Parameters<typeof link>[1];
  splitting: Parameters<typeof planSplit>[2];
}

const splitStateSchema = z.object({ generation: z.int().positive(), stored: storedSplitSchema });

export const linkJob = defineKeptJob(import.meta.url, 'linkJob', (handle: SpoolHandle) => ({
  run(job: Input): Omit<Linked, 'generation'> {
    const [spool, compact] = [new Spool(handle), compactor()];
    const inputs = job.inputs.map(({ input, parentId }) => ({ ...compact(spool.get(input)), parentId }));
    const found = link(inputs, job.linking, DOMAINS);
    const linkage = job.folders.length > 0 ? withFoldersAsCases(found, job.folders, inputs) : found;
    const { plan, stored } = planSplit(inputs, linkage, job.splitting, DOMAINS);
    const lists = Object.entries(linkage).map(([name, list]) => [name, spool.putList(list)]);
    return { linkage: Object.fromEntries(lists), splitPlan: plan, storedSplit: spool.put(stored) };
  },
}));

export async function linkAndSplit(
  batch: Running & Screened & { expertWork: { folders: readonly StateFiles[] } },
): Promise<Linked> {
  const { selection, linkInputs, workspace, consent, recipe, key, spool } = batch;
  batch.onProgress?.({ stage: 'Linking records' });
  const last = workspace.state('split', splitStateSchema);
  const kept = batch.newSplit ? undefined : last;
  const input: Input = {
    inputs: selection.kept.flatMap((entry) => {
      const input = linkInputs.get(entry);
      return input ? { input, parentId: parentOf(selection, entry)?.id } : [];
    }),
    folders: batch.expertWork.folders,
    linking: linkOptions(batch),
    splitting: {
      key,
      heldOutShare: recipe.heldOutShare,
      distress: consent.distress_date,
      earlier: kept?.stored,
    },
  };
  const linked = await batch.kept.run({ kind: linkJob, setup: spool.handle, input });
  return { ...linked, generation: kept?.generation ?? (last?.generation ?? 0) + 1 };
}

export function linkOptions({ consent, key, estate: { amendments } }: Running & Screened): Input['linking'] {
  return {
    organisation: organisationNames(consent),
    key,
    rulings: amendments?.links,
    merges: amendments?.merges,
  };
}

export function loadLinkage(spool: Spool, linkage: SpooledLinkage): Linkage {
  const lists = Object.entries(linkage).map(([name, pieces]) => [name, spool.getList<unknown>(pieces)]);
  return Object.fromEntries(lists);
}
