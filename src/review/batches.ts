import { type BuildResult, runBatch, settingsSchema } from '../build/build.js';
import { Output } from '../build/output/index.js';
import { type ExecutorFor, withSession } from '../build/output/session.js';
import { explained } from '../build/output/system-errors.js';
import type { OnProgress } from '../build/progress.js';
import { loadRecipe } from '../build/recipe/index.js';
import { assertFolder, consentFor } from '../build/scope/index.js';
import { InputError } from '../model/errors.js';

/** Makes the next batch from what the last build was given. */
export async function rebuild(
  executorFor: ExecutorFor,
  directory: string,
  onProgress?: OnProgress,
): Promise<BuildResult> {
  try {
    return await withSession(new Output(directory), undefined, (session) => {
      const settings = session.workspace.state('settings', settingsSchema);
      if (!settings) throw new InputError(`${directory} holds no batch. Run deskwork build first.`);
      assertFolder(settings.folder);
      const recipe = loadRecipe(settings.pipeline);
      const consent = consentFor(settings.consent, recipe);
      return runBatch(session, { settings, consent, recipe, executorFor, onProgress });
    });
  } catch (error) {
    throw explained(error);
  }
}
