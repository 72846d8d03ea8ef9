import { join, resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import { readKeyFile } from '../workspace/index.js';
import {
  type BatchPlan,
  type BuildOptions,
  type BuildResult,
  type Settings,
  settingsSchema,
} from './context.js';
import type { ExecutorFor } from './executors/index.js';
import { Output } from './output/index.js';
import { type Session, withSession } from './output/session.js';
import { explained } from './output/system-errors.js';
import type { OnProgress } from './progress.js';
import { loadRecipe } from './recipe/index.js';
import { readJobFiles } from './recipe/job-files.js';
import type { Review } from './review.js';
import { assertFolder, CONSENT_FILE, consentFor } from './scope/index.js';
import { runBatch } from './stages.js';
import { honourEnd } from './withdraw/consent.js';

/** Makes one batch from a consented folder. */
export async function buildWith(
  review: Review,
  executorFor: ExecutorFor,
  folder: string,
  options: BuildOptions,
): Promise<BuildResult> {
  const consentFile = options.consent ?? join(folder, CONSENT_FILE);
  const output = new Output(options.out);
  try {
    const { recipe, consent } = loadInputs(
      { folder, consent: consentFile, pipeline: options.pipeline },
      output,
    );
    output.assertSafeFor(folder);
    const key = options.keyFile === undefined ? undefined : readKeyFile(options.keyFile);
    const settings: Settings = {
      folder: resolve(folder),
      consent: resolve(consentFile),
      pipeline: recipe.name === 'custom' ? recipe.file : recipe.name,
      keyFile: options.keyFile && resolve(options.keyFile),
    };
    const plan = { ...options, settings, consent, recipe, executorFor };
    return await withSession(output, key, (session) => runBatch(session, plan, review));
  } catch (error) {
    if (!options.dryRun) await honourEnd(review, error, output, resolve(consentFile));
    throw explained(error);
  }
}

/** Makes the next batch from what the last build was given. */
export async function buildAgain(
  review: Review,
  executorFor: ExecutorFor,
  session: Session,
  onProgress?: OnProgress,
): Promise<BuildResult> {
  const settings = session.workspace.state('settings', settingsSchema);
  if (!settings)
    throw new InputError(`${session.output.directory} holds no batch. Run deskwork build first.`);
  return runBatch(
    session,
    { ...loadInputs(settings, session.output), settings, executorFor, onProgress },
    review,
  );
}

function loadInputs(
  given: {
    folder: string;
    consent: string;
    pipeline?: string;
  },
  output: Output,
): Pick<BatchPlan, 'recipe' | 'consent'> {
  assertFolder(given.folder);
  const loaded = loadRecipe(given.pipeline);
  const recipe = { ...loaded, jobTexts: readJobFiles(loaded.jobFiles, resolve(output.directory)) };
  return { recipe, consent: consentFor(given.consent, recipe) };
}
