import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Output } from '../../build/output/index.js';
import { revokeNew } from '../../build/output/revocations.js';
import { withSession } from '../../build/output/session.js';
import { SPLITS } from '../../model/linkage.js';
import { WORKSPACE_FILE } from '../../workspace/index.js';
import { ConsentEnded } from '../index.js';
import { clearTraces } from './forgetting.js';
import { setTaughtNames } from './taught.js';

/**
 * If `error` says that the consent of this output's batches has ended, they are revoked and the documents leave the
 * workspace. The key, the split and the withdrawals stay, for a consent that is renewed.
 */
export async function honourEnd(error: unknown, output: Output, consentFile: string): Promise<void> {
  if (!(error instanceof ConsentEnded) || !existsSync(join(output.private, WORKSPACE_FILE))) return;
  await withSession(output, undefined, async (session) => {
    const { workspace, cache } = session;
    // A consent that was named by mistake must not revoke another's batches.
    if (workspace.state('settings', z.object({ consent: z.string() }))?.consent !== consentFile) return;
    revokeNew(session, workspace.history.appearancesIn(SPLITS));
    error.message += `\nIts batches are revoked, so send ${output.revocations} to every lab that has one.`;
    if (!error.forbidsKeeping) return;
    workspace.transaction(() => {
      for (const file of workspace.history.files()) workspace.history.forgetFile(file);
      for (const hash of cache.files()) cache.remove(hash);
      workspace.setSurrogates([]);
      setTaughtNames(workspace, []);
    });
    clearTraces(session);
  });
}
