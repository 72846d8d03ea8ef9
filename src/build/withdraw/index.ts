import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DeskworkError, InputError } from '../../model/errors.js';
import type { Revocations } from '../../pack/revocations.js';
import { type Purge, purge, type Subject } from '../../rights/withdrawal/purge.js';
import { WORKSPACE_FILE } from '../../workspace/index.js';
import { buildAgain } from '../build.js';
import { type BuildResult, settingsSchema } from '../context.js';
import type { ExecutorFor } from '../executors/index.js';
import { Output } from '../output/index.js';
import { revocationsOf } from '../output/revocations.js';
import { withSession } from '../output/session.js';
import { explained } from '../output/system-errors.js';
import type { OnProgress } from '../progress.js';
import type { Review } from '../review.js';
import { consentIfInForce } from '../scope/index.js';
import { storeOf } from './store.js';

export interface Withdrawal extends Purge {
  revocations: Pick<Revocations, 'packs'>;
  revocationsFile: string;
  rebuilt: BuildResult;
}

/** Forgets a person or some documents, then builds again without them. The forgetting holds even if that fails. */
export async function withdrawWith(
  review: Review,
  executorFor: ExecutorFor,
  directory: string,
  subject: Subject,
  onProgress?: OnProgress,
): Promise<Withdrawal> {
  const output = new Output(directory);
  if (!existsSync(join(output.private, WORKSPACE_FILE)))
    throw new InputError(`${directory} holds no batch. Give the folder that was a build's --out.`);
  return withSession(output, undefined, async (session) => {
    // What a stopped build had read of a mailbox is not searched, so it goes even if nothing else matches.
    session.streamedBatches.clear();
    const settings = session.workspace.state('settings', settingsSchema);
    if (!settings) {
      throw new InputError(
        `${directory} holds no batch, so nothing was delivered from it or withdrawn. It may hold documents that a dry run or a stopped build read. Delete it to remove them, or finish a build and withdraw then.`,
      );
    }
    // The recipe or the consent may be gone, and a withdrawal must hold all the same.
    const purged = purge(storeOf(review, session, consentIfInForce(settings.consent)), subject, onProgress);
    const revocations = { packs: revocationsOf(session.workspace) };
    try {
      const rebuilt = await buildAgain(review, executorFor, session, onProgress);
      return { ...purged, revocations, revocationsFile: output.revocations, rebuilt };
    } catch (cause) {
      const error = explained(cause);
      if (error instanceof DeskworkError) {
        error.message += `\nThe withdrawal is recorded and ${output.revocations} is written. A pack that it revokes has been deleted, so mend this and build again.`;
      }
      throw error;
    }
  });
}
