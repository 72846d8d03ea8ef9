import { DOMAINS } from '../../domains/index.js';
import { type LinkInput, link, planSplit, type StoredSplit } from '../../link/index.js';
import { compactor } from '../../model/compact.js';
import type { Linkage, SplitPlan } from '../../model/linkage.js';
import { type LinkDetail, linkQuestions } from '../../review/decisions/link-questions.js';
import type { Question } from '../../review/decisions/questions.js';
import type { StateFolder } from '../../review/reenact/folders.js';
import type { Parked, Spool } from '../../workspace/spool.js';
import { withFoldersAsCases } from './undated.js';

export interface LinkJob {
  inputs: { parked: Parked<LinkInput>; parentId?: string }[];
  options: Parameters<typeof link>[1];
}

export type ParkedLinkage = { [List in keyof Linkage]: Parked<Linkage[List]>[] };

export interface Linked {
  linkage: ParkedLinkage;
  plan: SplitPlan;
  stored: Parked<StoredSplit>;
  /** The unsure links, for a reviewer. */
  questions: Question<LinkDetail>[];
}

/** Which documents are copies of each other, or in one thread. */
export function linkParked(spool: Spool, job: LinkJob): Pick<Linkage, 'duplicates' | 'threads'> {
  const { duplicates, threads } = link(loaded(spool, job), job.options, DOMAINS);
  return { duplicates, threads };
}

/** Links the documents, and gives each case its side of the split. */
export function splitParked(
  spool: Spool,
  job: LinkJob & { split: Parameters<typeof planSplit>[2]; folders: readonly StateFolder[] },
): Linked {
  const inputs = loaded(spool, job);
  const found = link(inputs, job.options, DOMAINS);
  const linkage = job.folders.length > 0 ? withFoldersAsCases(found, job.folders, inputs) : found;
  const questions = linkQuestions(linkage.links, inputs, job.options.rulings);
  const { plan, stored } = planSplit(inputs, linkage, job.split, DOMAINS);
  return { linkage: parked(spool, linkage), questions, plan, stored: spool.put(stored) };
}

function parked(spool: Spool, { parties, links, duplicates, threads, cases }: Linkage): ParkedLinkage {
  return {
    parties: spool.putList(parties),
    links: spool.putList(links),
    duplicates: spool.putList(duplicates),
    threads: spool.putList(threads),
    cases: spool.putList(cases),
  };
}

export function unparked(
  spool: Spool,
  { parties, links, duplicates, threads, cases }: ParkedLinkage,
): Linkage {
  return {
    parties: spool.getList(parties),
    links: spool.getList(links),
    duplicates: spool.getList(duplicates),
    threads: spool.getList(threads),
    cases: spool.getList(cases),
  };
}

function loaded(spool: Spool, { inputs }: LinkJob): LinkInput[] {
  const compact = compactor();
  return inputs.map(({ parked, parentId }) => ({ ...compact(spool.get(parked)), parentId }));
}
