import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { storedSplitSchema } from '../link/index.js';
import type { Report } from '../pack/report/schema.js';
import { Review } from '../review/decisions/index.js';
import { DeskWork } from '../review/signoff/index.js';
import type { Consent } from '../rights/index.js';
import { keepToConsent, reopenUncovered, revokeSensitive } from '../rights/withdrawal/coverage.js';
import { honourEnd } from '../rights/withdrawal/lapse.js';
import { readKeyFile } from '../workspace/index.js';
import { assemble, type StagedPack } from './assemble.js';
import { Crew } from './crew/index.js';
import { crewSize } from './executors/size.js';
import { ThreadExecutor } from './executors/threads.js';
import { keepHeapsSmall } from './heap.js';
import { Output } from './output/index.js';
import { publish } from './output/publication.js';
import { revocationsOf, revokedSince } from './output/revocations.js';
import { type ExecutorFor, executorOf, type Session, withExecutor, withSession } from './output/session.js';
import { explained } from './output/system-errors.js';
import type { OnProgress } from './progress.js';
import { Delivery, originalsNeeded } from './pseudonymise/delivery.js';
import { Rerun } from './publish/rerun.js';
import { takeIn } from './read/index.js';
import { SourceFiles } from './read/source-files.js';
import { loadRecipe, type Recipe } from './recipe/index.js';
import { Books } from './report/books.js';
import { operatorReport } from './report/operator.js';
import { type Entry, Estate } from './revise/estate.js';
import { assertFolder, CONSENT_FILE, consentFor, listFiles, withinScope } from './scope/index.js';
import { Selection } from './screen/selection.js';

export interface BuildOptions {
  /** Gets `pack`, `batches` and `private`. It may not lie inside the folder. */
  out: string;
  /** `consent.yaml` in the folder by default. */
  consent?: string;
  /** `default`, `strict`, `personal`, or the path of a recipe. */
  pipeline?: string;
  /** Holds 64 hex digits. Without it, the first build makes a key. */
  keyFile?: string;
  /** How many files are read at once. */
  jobs?: number;
  /** The URL of a Redis or Valkey server whose workers read the files, in place of threads. */
  queue?: string;
  /** Does all the work and keeps the readings, but stores no pack, batch, split or surrogate. */
  dryRun?: boolean;
  /** Forgets the stored split, which retires earlier held-out halves. */
  newSplit?: boolean;
  onProgress?: OnProgress;
}

export interface BuildResult {
  /** Left out after a dry run, as is `pack`. */
  batch?: number;
  pack?: string;
  /** The path of the page with real names. */
  operatorReport: string;
  /** As in the pack's `report.json`. A build that makes no task does not throw: its `verdict` says so. */
  report: Report;
  /** What to look at before the pack is delivered. None quotes an original. */
  warnings: string[];
}

/** What a build was given, kept so that `withdraw` can build again. */
export const settingsSchema = z.object({
  folder: z.string(),
  consent: z.string(),
  pipeline: z.string(),
  keyFile: z.string().optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The contents that the last batch withheld only because of the document `sensitive`. */
export const companionsSchema = z.array(z.object({ hash: z.string(), sensitive: z.string() }));

export interface BatchPlan extends Pick<BuildOptions, 'dryRun' | 'newSplit' | 'onProgress'> {
  settings: Settings;
  consent: Consent;
  recipe: Recipe;
  executorFor: ExecutorFor;
}

const splitStateSchema = z.object({ generation: z.int().positive(), stored: storedSplitSchema });

/** Makes one batch from a consented folder. */
export async function build(folder: string, options: BuildOptions): Promise<BuildResult> {
  return buildOn(executorOf(options), folder, options);
}

export async function buildOn(
  executorFor: ExecutorFor,
  folder: string,
  options: BuildOptions,
): Promise<BuildResult> {
  const consentFile = options.consent ?? join(folder, CONSENT_FILE);
  const output = new Output(options.out);
  try {
    assertFolder(folder);
    const recipe = loadRecipe(options.pipeline);
    const consent = consentFor(consentFile, recipe);
    output.assertSafeFor(folder);
    const key = options.keyFile === undefined ? undefined : readKeyFile(options.keyFile);
    const settings: Settings = {
      folder: resolve(folder),
      consent: resolve(consentFile),
      pipeline: recipe.name === 'custom' ? recipe.file : recipe.name,
      keyFile: options.keyFile && resolve(options.keyFile),
    };
    const plan = { ...options, settings, consent, recipe, executorFor };
    return await withSession(output, key, (session) => runBatch(session, plan));
  } catch (error) {
    if (!options.dryRun) await honourEnd(error, output, resolve(consentFile));
    throw explained(error);
  }
}

/** The stages, in order. Nothing that a later batch depends on is stored until the pack has passed. */
export async function runBatch(session: Session, plan: BatchPlan): Promise<BuildResult> {
  const { output, workspace, cache, key, tombstones } = session;
  const { settings, consent, recipe, onProgress } = plan;
  keepHeapsSmall();
  const listed = revocationsOf(workspace);
  rmSync(output.operatorFiles.rescan, { force: true });
  const files = listFiles(settings.folder, [settings.consent, settings.keyFile, recipe.file]);
  const scoped = files.map((file) => withinScope(file, consent, recipe));
  reopenUncovered(session, plan, scoped);
  const source = new SourceFiles();
  let jobs: number | undefined;
  const taken = await withExecutor(plan.executorFor, recipe, (executor) => {
    if (executor instanceof ThreadExecutor) jobs = executor.slots;
    return takeIn(scoped, { cache, executor, recipe, tombstones, source, onProgress });
  });
  source.assertStillThere(settings.folder);
  const changed = (): string[] => source.warnings(output.operatorFiles.changed);
  const rerun = new Rerun(session, plan, taken);
  const repeated = rerun.repeat();
  if (repeated) return { ...repeated, warnings: [...repeated.warnings, ...changed()] };

  keepToConsent(session, plan, taken);
  const review = new Review(session, taken);
  const estate = new Estate(taken, cache, key, review.amendments, recipe.files);
  const last = workspace.state('split', splitStateSchema);
  const kept = plan.newSplit ? undefined : last;
  const split = { generation: kept?.generation ?? (last?.generation ?? 0) + 1, earlier: kept?.stored };
  const surrogates = workspace.surrogates();
  const crew = new Crew(crewSize(jobs, estate.entries.length), output.private);
  try {
    const learning = estate.lexiconBy(crew, recipe, consent);
    const selection = await Selection.of(estate, { consent, recipe, key, tombstones, crew, onProgress });
    const books = await Books.of(estate, selection, crew);
    if (!plan.dryRun) revokeSensitive(session, consent, estate, selection);
    onProgress?.({ stage: 'Learning names' });
    const lexicon = await learning;
    const delivery = new Delivery(
      estate,
      { key, lexicon, terms: consent, surrogates },
      crew,
      review.onDelivered,
    );
    const parts = { output, consent, recipe, key, estate, lexicon, selection, delivery };
    const desk = new DeskWork(parts, surrogates, () => workspace.surrogates());
    const staged = await assemble({
      ...parts,
      books,
      desk,
      review,
      crew,
      split,
      keptQueues: workspace.state('queues', z.record(z.string(), z.array(z.array(z.string())))),
      onProgress,
    });
    const { report } = staged;
    const batch = plan.dryRun ? undefined : workspace.history.nextBatch();
    const misfits = estate.misfits().map(({ summary }) => `${summary} Your report gives the details.`);
    const lasting = [...misfits, ...desk.warnings()];
    const warnings = [...lasting, ...revokedSince(session, listed), ...changed()];
    const page = operatorReport({
      batch,
      folder: settings.folder,
      consent,
      report,
      estate,
      selection,
      books,
      delivery,
    });
    if (batch === undefined) {
      writeFileSync(output.operatorFiles.dryRun, page, { mode: 0o600 });
      return { operatorReport: output.operatorFiles.dryRun, report, warnings };
    }
    const sweep = workspace.state('sweep', z.boolean());
    const needed = sweep ? originalsNeeded({ key, lexicon }) : surrogates;
    desk.record(staged.manifest.digest);
    review.finish({ digest: staged.manifest.digest, folder: settings.folder }, books, recipe.files);
    publish(session, page, () => {
      workspace.setSurrogates(
        [...surrogates].filter(([original]) => needed.has(original) && !tombstones.names(original)),
      );
      workspace.setState('split', { generation: split.generation, stored: crew.spool.get(staged.stored) });
      workspace.setState('settings', settings);
      workspace.setState('allowed', consent.allow_sensitive ?? []);
      workspace.setState(
        'companions',
        [...selection.companions].map(([{ hash }, { id }]) => ({ hash, sensitive: id })),
      );
      recordBatch(session, batch, staged, estate, selection.kept);
    });
    review.publish();
    if (sweep) workspace.scrub();
    // Only now, so that the next build scrubs if this one was killed first.
    workspace.setState('sweep', false);
    rerun.remember(batch, lasting);
    return { batch, pack: output.pack, operatorReport: output.operatorFiles.report, report, warnings };
  } finally {
    review.close();
    await crew.close();
  }
}

function recordBatch(
  session: Session,
  number: number,
  { manifest, lineage }: StagedPack,
  estate: Estate,
  kept: Entry[],
): void {
  const { workspace, cache } = session;
  const delivered = new Set(kept.map(({ file }) => file));
  const files = estate.entries.flatMap(({ file, holder }) =>
    holder ? [] : { ...file, delivered: delivered.has(file) },
  );
  workspace.history.addBatch({ number, digest: manifest.digest, files, lineage });
  // A file that was once delivered stays cached, since a withdrawal must still be able to search it.
  const known = new Set(workspace.history.files().map(({ hash }) => hash));
  for (const hash of cache.files()) if (!known.has(hash)) cache.remove(hash);
}
