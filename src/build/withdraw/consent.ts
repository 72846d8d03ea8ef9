import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { SPLITS } from '../../model/linkage.js';
import type { Entry } from '../../model/private/entry.js';
import { ConsentEnded } from '../../rights/index.js';
import { consentSchema } from '../../rights/schema.js';
import { keepToConsent, revokeDelivered } from '../../rights/withdrawal/coverage.js';
import { forgetAll } from '../../rights/withdrawal/forgetting.js';
import { WORKSPACE_FILE } from '../../workspace/index.js';
import type { Context } from '../context.js';
import type { Output } from '../output/index.js';
import { revokeNew } from '../output/revocations.js';
import { withSession } from '../output/session.js';
import type { Read } from '../read/index.js';
import type { Review } from '../review.js';
import { allowedSplits, scopeOf } from '../scope/index.js';
import { clear, type ScreeningTerms } from '../screen/clearance.js';
import type { Screened } from '../screen/index.js';
import { storeOf } from './store.js';

export function enforceConsent(batch: Context & Read & { review: Review }): void {
  const { review, consent, recipe, taken, dryRun, settings, workspace } = batch;
  const forbidden = SPLITS.filter((split) => !allowedSplits(consent).includes(split));
  if (!dryRun) revokeNew(batch, workspace.history.appearancesIn(forbidden));
  const terms = { consent: scopeOf(consent, recipe), file: settings.consent, dryRun };
  keepToConsent(storeOf(review, batch, consent, recipe), terms, taken);
}

/** A delivered document is no longer covered if it is now withheld as sensitive, or loses a passage that was allowed. */
export function revokeSensitive(batch: Context & Screened & { review: Review }): void {
  const { review, workspace, consent, recipe, estate, selection } = batch;
  if (batch.dryRun) return;
  const sensitive = [...selection.excluded].flatMap(([entry, { cause }]) =>
    cause.startsWith('sensitive') ? entry : [],
  );
  const before = workspace.state('allowed', consentSchema.shape.allow_sensitive);
  const isNarrower = before?.some((category) => !consent.allow_sensitive?.includes(category));
  const textUnder = (terms: ScreeningTerms, entry: Entry): string =>
    clear(estate.source(entry), terms).source.document.text;
  const trimmed = (isNarrower ? selection.kept : []).filter(
    (entry) => textUnder(consent, entry) !== textUnder({ ...consent, allow_sensitive: before }, entry),
  );
  revokeDelivered(storeOf(review, batch, consent, recipe), [...sensitive, ...trimmed]);
}

/** If `error` says that the consent of this output's batches has ended, they are revoked and the documents forgotten. */
export async function honourEnd(
  review: Review,
  error: unknown,
  output: Output,
  consentFile: string,
): Promise<void> {
  if (!(error instanceof ConsentEnded) || !existsSync(join(output.private, WORKSPACE_FILE))) return;
  await withSession(output, undefined, async (session) => {
    const { workspace } = session;
    // A consent that was named by mistake must not revoke another's batches.
    if (workspace.state('settings', z.object({ consent: z.string() }))?.consent !== consentFile) return;
    revokeNew(session, workspace.history.appearancesIn(SPLITS));
    error.message += `\nIts batches are revoked, so send ${output.revocations} to every lab that has one.`;
    if (error.forbidsKeeping) forgetAll(storeOf(review, session));
  });
}
