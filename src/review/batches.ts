import { buildAgain, buildWith } from '../build/build.js';
import type { BuildOptions, BuildResult } from '../build/context.js';
import { type ExecutorFor, executorOf } from '../build/executors/index.js';
import { Output } from '../build/output/index.js';
import { withSession } from '../build/output/session.js';
import { explained } from '../build/output/system-errors.js';
import type { OnProgress } from '../build/progress.js';
import type { Review } from '../build/review.js';
import { withdrawWith } from '../build/withdraw/index.js';
import { readDecisions } from './decisions/index.js';
import { forgetWithdrawn } from './decisions/sealing.js';
import { forgetExpertWork } from './reenact/withdrawal.js';
import { readExpertWork } from './signoff/index.js';

// Every batch honours what reviewers and experts have stored, so the build is joined to review here, once.

const REVIEW: Review = { readDecisions, readExpertWork, forgetDecisions: forgetWithdrawn, forgetExpertWork };

export const buildOn = buildWith.bind(undefined, REVIEW);
export const withdrawOn = withdrawWith.bind(undefined, REVIEW);

/** Makes one batch from a consented folder. */
export async function build(folder: string, options: BuildOptions): Promise<BuildResult> {
  return buildOn(executorOf(options), folder, options);
}

/** Makes the next batch from what the last build was given. */
export async function rebuild(
  executorFor: ExecutorFor,
  directory: string,
  onProgress?: OnProgress,
): Promise<BuildResult> {
  try {
    return await withSession(new Output(directory), undefined, (session) =>
      buildAgain(REVIEW, executorFor, session, onProgress),
    );
  } catch (error) {
    throw explained(error);
  }
}
