import { rmSync } from 'node:fs';
import { sum } from '../model/collections.js';
import { Spool } from '../workspace/index.js';
import { discardDraftIndex } from '../workspace/review-index.js';
import type { BatchPlan, BuildResult, Context, Running } from './context.js';
import { executorAfterReading } from './executors/index.js';
import { KeptJobs } from './executors/kept.js';
import { linkAndSplit } from './link/index.js';
import { revocationsOf, revokedSince } from './output/revocations.js';
import type { Session } from './output/session.js';
import {
  awaitPlantedRecall,
  issueSurrogates,
  measurePlantedRecall,
  pseudonymise,
} from './pseudonymise/index.js';
import { publishBatch } from './publish/index.js';
import { Rerun } from './publish/rerun.js';
import { type Read, readFiles } from './read/index.js';
import { measureBooks } from './report/books.js';
import { writeReport } from './report/index.js';
import { rescanPack, withholdLeaks } from './rescan/pack.js';
import type { Review } from './review.js';
import { revise } from './revise/estate.js';
import { learnNames } from './revise/names.js';
import { listInScope } from './scope/index.js';
import { withholdCompanions } from './screen/companions.js';
import { screen } from './screen/index.js';
import { StageList } from './stage-list.js';
import { compareHalves, mineTasks, writeTasks, writeWorlds } from './tasks/index.js';
import { enforceConsent, revokeSensitive } from './withdraw/consent.js';

// The stages of a build, in the order that they run: READ, PREPARE, PACK, and then publishing.

const READ = new StageList<Context>()
  .add(listInScope) // List the folder, and mark what the consent does not cover.
  .add(readFiles); // Read each new file, extract its records and collect its names, into the cache.

const PREPARE = new StageList<Running & Read & { review: Review }>()
  .add(enforceConsent) // Forget and revoke what the consent no longer covers.
  .add((batch) => batch.review.readDecisions(batch, batch.files)) // Load what reviewers decided.
  .add(revise) // Apply what other files, the recipe and reviewers say of each document.
  .add(learnNames, screen) // Build the lexicon. Merge pay, cut sensitive passages, and withhold.
  .add(withholdCompanions) // Withhold the copies and threads of sensitive documents.
  .add(revokeSensitive) // Revoke earlier batches that delivered what is now withheld.
  .add(measureBooks, issueSurrogates) // Count the money lines that became records. Give each name its surrogate.
  .add(pseudonymise) // Replace the names, and withhold a document in which one still stands.
  .add((batch) => batch.review.readExpertWork(batch)) // Load sign-offs and re-enactments.
  .add(measurePlantedRecall); // Start to plant names in a sample, and to count how many are found.

const PACK = new StageList<Awaited<ReturnType<typeof PREPARE.run>>>()
  .add(linkAndSplit) // Join records into cases, and give each case to a half.
  .add(writeWorlds) // Write each half's world and evidence.
  .add(mineTasks) // Make each family's tasks, and prove them.
  .add((batch) => batch.expertWork.reenact(batch)) // Add the tasks that people re-enacted.
  .add((batch) => batch.expertWork.signOff(batch)) // Hold back what is rejected or unsigned.
  .add(writeTasks) // Write the tasks and their keys.
  .add(compareHalves) // Check that the training half gives away nothing that is held out.
  .add((batch) => batch.writeIndex(batch)) // Write the index that the workbench shows.
  .add(awaitPlantedRecall) // Wait for the count of planted names.
  .add(writeReport) // Write the report, the papers and the manifest.
  .add(rescanPack); // Search the finished pack for originals.

/** Makes one batch. Nothing that a later batch depends on is stored until the pack has passed the rescan. */
export async function runBatch(session: Session, plan: BatchPlan, review: Review): Promise<BuildResult> {
  const { output, workspace } = session;
  const revoked = revocationsOf(workspace);
  rmSync(output.operatorFiles.rescan, { force: true });
  const read = await READ.run({ ...plan, ...session });
  try {
    const rerun = new Rerun(session, plan, read.taken);
    const result = rerun.repeat() ?? (await makePack(read, review, rerun));
    const news = [...revokedSince(session, revoked), ...read.source.warnings(output.operatorFiles.changed)];
    return { ...result, warnings: [...result.warnings, ...news] };
  } finally {
    await read.warm?.close();
  }
}

async function makePack(read: Context & Read, review: Review, rerun: Rerun): Promise<BuildResult> {
  const { output, cache, results, jobs, warm } = read;
  const documents = sum(read.files.map(({ hash }) => cache.count(hash)));
  const executor = await executorAfterReading(jobs, documents, results.exists(), warm);
  const spool = Spool.open(output.private);
  const kept = new KeptJobs(results, spool, executor);
  try {
    let prepared = await PREPARE.run({ ...read, review, executor, kept, spool });
    let packed = await PACK.run(prepared);
    // These are the only stages that can run again. `withholdLeaks` throws if another round cannot help.
    for (let round = 1; packed.leaks.length > 0; round++) {
      prepared = { ...prepared, selection: withholdLeaks(prepared, packed.leaks, round) };
      packed = await PACK.run(prepared);
    }
    kept.dropUnused();
    const result = publishBatch(packed);
    rerun.remember(result);
    return result;
  } finally {
    await executor.close();
    spool.close();
    discardDraftIndex(output.private);
  }
}
