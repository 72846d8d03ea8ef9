import { join } from 'node:path';
import { chosenFamilies } from '../../domains/families.js';
import { flatMapped, groupBy, sum } from '../../model/collections.js';
import { VerificationError } from '../../model/errors.js';
import { keyedId } from '../../model/ids.js';
import type { LaidHalf } from '../../pack/half.js';
import {
  joinFamilies,
  joinParts,
  type MinedFamily,
  type Proposal,
  shipProposal,
} from '../../pack/mined-family.js';
import { type Part, partSize, partsFor } from '../../pack/parts/divided-half.js';
import { halvesToDivide } from '../../pack/parts/whole-halves.js';
import type { Report } from '../../pack/report/schema.js';
import type { Family } from '../../tasks/family.js';
import type { MiningOptions } from '../../tasks/mine.js';
import type { HalfSummary } from '../../tasks/summary.js';
import type { Appearance } from '../../workspace/history.js';
import type { Spool } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { Allowance } from '../executors/allowance.js';
import type { Linked } from '../link/index.js';
import type { StateFiles } from '../link/undated.js';
import { keptQueues } from '../output/revocations.js';
import type { Pseudonymised } from '../pseudonymise/index.js';
import type { Exclusion } from '../scope/files.js';
import { allowedSplits } from '../scope/index.js';
import { parentOf, type Selection, withhold } from '../screen/selection.js';
import {
  lineageJob,
  type MiningSetup,
  memorisedJob,
  mineJob,
  overlapJob,
  partsJob,
  worldJob,
} from './jobs.js';

/** A half whose world and evidence are written. */
interface Half {
  directory: string;
  options: MiningOptions;
  summary: LaidHalf;
}

export interface MinedHalf extends Half {
  families: {
    family: Family;
    result: Proposal | MinedFamily;
    /** For each task of a proposal, why it is left out, if it is. */
    reasons?: (string | undefined)[];
  }[];
}

export interface Compared extends Pick<Report['split'], 'overlap' | 'memorised'> {
  /** Which tasks rest on each delivered document. */
  lineage: Iterable<Appearance>;
  selection: Selection;
}

const JOBS_PER_SLOT = 4;

const IN_NO_HALF: Exclusion = {
  cause: 'split',
  reason: 'It joins the two sides of the split, or belongs to a half that the consent does not allow.',
};

export async function writeWorlds(
  batch: Running & Pseudonymised & Linked & { expertWork: { folders: readonly StateFiles[] } },
): Promise<{ halves: Half[]; canary?: string }> {
  const { selection, delivery, linkage, splitPlan: plan, cut, consent, key, executor, spool } = batch;
  batch.onProgress?.({ stage: 'Writing the worlds' });
  const staged = batch.output.emptyStage();
  const undated = new Set(
    batch.expertWork.folders.flatMap(({ before }) => before.map(({ entry }) => entry.id)),
  );
  const documents = spool.putList(
    flatMapped(selection.kept, (entry) => [
      {
        ...delivery.placeOf(entry),
        parent: parentOf(selection, entry)?.id,
        isUndated: undated.has(entry.id),
      },
    ]),
  );
  const splits = allowedSplits(consent);
  const canary = splits.includes('heldout')
    ? `deskwork_${keyedId('canary', key, `${batch.generation}`)}`
    : undefined;
  const { families, extension, generate } = batch.recipe;
  const shared = { families, extension, generate, cut, distress: consent.distress_date };
  const halves = splits.map(async (split): Promise<Half> => {
    const directory = join(staged, split);
    const options = {
      ...shared,
      split,
      keptQueues: keptQueues(batch.workspace),
      canary: split === 'heldout' ? canary : undefined,
    };
    const input = { ...options, directory, documents, linkage, plan };
    return {
      directory,
      options,
      summary: await executor.run({ kind: worldJob, setup: spool.handle, input }),
    };
  });
  return { halves: await Promise.all(halves), canary };
}

/** Each family of each half is a job of its own, and in a large half one for each part. */
export async function mineTasks(
  batch: Running & { halves: Half[]; expertWork: { judges(family: string): boolean } },
): Promise<{ halves: MinedHalf[]; isDivided: boolean }> {
  const { kept, executor, spool, expertWork, onProgress } = batch;
  await executor.renew?.();
  const size = partSize(batch.recipe.windowDocuments);
  const directories = batch.halves.map(({ directory }) => directory);
  const divided = halvesToDivide(directories, size);
  const planned = await Promise.all(
    batch.halves.map(async (half) => ({
      half,
      ...(await planJobs(half, batch, divided.includes(half.directory) ? size : undefined)),
    })),
  );
  const total = sum(planned.map(({ jobs }) => jobs.length));
  let done = 0;
  const report = (): void => onProgress?.({ stage: 'Mining and proving', done, total });
  report();
  // Workers run no code but their own, so a recipe's extensions keep the work here.
  const workers = batch.recipe.extension === undefined ? await batch.executorFor.mining?.() : undefined;
  const all = planned.flatMap(({ half, setup, jobs }) => jobs.map((job) => ({ half, setup, ...job })));
  // The list of what a job read last time is long, so only a few jobs are started ahead, with their lists in memory.
  const ahead = new Allowance(() => JOBS_PER_SLOT * (workers ?? executor).slots);
  const running = all.map(async ({ half, setup, family, part }) => {
    const leave = await ahead.take();
    const input = { id: family.id, isJudged: expertWork.judges(family.id), part };
    const result = await kept.run({ kind: mineJob, setup, input }, workers);
    leave();
    done++;
    report();
    return { half, id: family.id, result: spooled(spool, result) };
  });
  const results = await Promise.all(running).finally(() => workers?.close());
  const halves = batch.halves.map((half) => {
    const families = chosenFamilies(half.options).map((family) => {
      const own = results.flatMap((one) => (one.half === half && one.id === family.id ? one.result : []));
      return { family, result: joinParts(family, own) };
    });
    return { ...half, families };
  });
  return { halves, isDivided: divided.length > 0 };
}

/** Moves a result's lines and ids to the spool, so that they take no memory until they are written. */
function spooled(spool: Spool, result: Proposal | MinedFamily): Proposal | MinedFamily {
  if ('proven' in result) return result;
  const [tasks = [], keys = []] = [result.lines.tasks, result.lines.keys].map((pieces) =>
    pieces.map((piece) =>
      typeof piece === 'function' ? piece : spool.bytesOf.bind(spool, spool.putBytes(piece)),
    ),
  );
  const [items = [], cases = []] = [result.items, result.cases].map((ids) =>
    spool.getList(spool.putList(ids)),
  );
  return { ...result, lines: { tasks, keys }, items, cases };
}

/** All jobs of one part come together, so that a thread loads each part once. */
async function planJobs(
  { directory, options }: Half,
  { executor }: Running,
  size: number | undefined,
): Promise<{ setup: MiningSetup; jobs: { family: Family; part?: Part }[] }> {
  const families = chosenFamilies(options);
  if (size === undefined)
    return { setup: { directory, options }, jobs: families.map((family) => ({ family })) };
  const setup = { directory, options, partSize: size };
  const parts = await executor.run({ kind: partsJob, setup: undefined, input: setup });
  const jobs = families.flatMap((family) => partsFor(family, parts).map((part) => ({ family, part })));
  const byPart = groupBy(jobs, ({ part }) => part);
  return { setup, jobs: parts.flatMap((part) => byPart.get(part) ?? []) };
}

/** Writes in the order of the families, whichever job ended first. */
export function writeTasks({ halves }: { halves: MinedHalf[] }): { summaries: HalfSummary[] } {
  const summaries = halves.map(({ directory, summary, families }) => {
    const written = families.map(({ family, result, reasons = [] }) =>
      'proven' in result ? shipProposal(family, result, reasons) : result,
    );
    return { ...summary, ...joinFamilies(directory, written) };
  });
  return { summaries };
}

export async function compareHalves(
  batch: Running & { halves: Half[]; selection: Selection },
): Promise<Compared> {
  const { halves, selection, executor, spool } = batch;
  batch.onProgress?.({ stage: 'Writing the reports' });
  await executor.renew?.();
  const [train, heldout] = halves;
  const both: [string, string] | undefined = train && heldout && [train.directory, heldout.directory];
  const appearances = ({ directory, options: { split } }: Half) =>
    executor.run({ kind: lineageJob, setup: spool.handle, input: { directory, split } });
  const [overlap, memorised, byHalf] = await Promise.all([
    both && executor.run({ kind: overlapJob, setup: undefined, input: both }),
    both && executor.run({ kind: memorisedJob, setup: undefined, input: both }),
    Promise.all(halves.map(appearances)),
  ]);
  if (overlap && overlap.readableInTraining > 0) {
    throw new VerificationError(
      `${overlap.readableInTraining} of ${overlap.subjects} held-out subjects can be read in the training half, so no pack was written. Build again with --new-split.`,
    );
  }
  const lineage = spool.getList(byHalf.flat());
  const shipped = new Set<string>();
  for (const { document } of lineage) shipped.add(document);
  const unshipped = selection.kept.flatMap((entry) =>
    shipped.has(entry.id) ? [] : [[entry, IN_NO_HALF] as const],
  );
  return {
    lineage,
    overlap,
    memorised: overlap?.subjects ? memorised : undefined,
    selection: withhold(selection, unshipped),
  };
}
