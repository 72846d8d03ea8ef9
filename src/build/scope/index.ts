import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DOMAINS } from '../../domains/index.js';
import { InputError, RightsError } from '../../model/errors.js';
import { keyedId } from '../../model/ids.js';
import { SPLITS, type Split } from '../../model/linkage.js';
import type { Terms } from '../../pack/manifest.js';
import { today, USE_OF } from '../../pack/open.js';
import { type Consent, loadConsent, packExpiry, pathRefusal } from '../../rights/index.js';
import type { Context } from '../context.js';
import { realPath } from '../output/index.js';
import type { Recipe } from '../recipe/index.js';
import { withBundles } from './bundles.js';
import type { EstateFile } from './files.js';
import { walk } from './walk.js';

export const CONSENT_FILE = 'consent.yaml';

export function listInScope({ settings, consent, recipe, tombstones }: Context): { listed: EstateFile[] } {
  const scope = scopeOf(consent, recipe);
  const listed = listFiles(settings.folder, [settings.consent, settings.keyFile, recipe.file]).map(
    (file): EstateFile => {
      const reason = pathRefusal(scope, file.path);
      return reason ? { ...file, skipped: { cause: 'out-of-scope', reason } } : file;
    },
  );
  return { listed: withBundles(listed, (path) => !tombstones.coversPath(path)) };
}

export function assertFolder(folder: string): void {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`There is no folder ${folder}. Check the path.`);
  if (!stats.isDirectory())
    throw new InputError(`${folder} is a file. Give the folder that holds the documents.`);
}

export function consentFor(file: string, recipe: Recipe): Consent {
  const consent = loadConsent(file, today(), DOMAINS);
  if (allowedSplits(consent).length === 0) {
    throw new RightsError(`${file} allows neither "train" nor "evaluate", and a pack is for one or both.`);
  }
  if (recipe.requireContributorGrants && !consent.contributors?.length) {
    throw new RightsError(
      `This recipe needs a grant from each contributor. List them under "contributors" in ${file}.`,
    );
  }
  return consent;
}

/** For work that needs no consent, but should know the names in one. */
export function consentIfInForce(file: string): Consent | undefined {
  try {
    return loadConsent(file, today(), DOMAINS);
  } catch (error) {
    if (error instanceof RightsError) return undefined;
    throw error;
  }
}

export function allowedSplits(consent: Consent): Split[] {
  return SPLITS.filter((split) => consent.uses.some((use) => use === USE_OF[split]));
}

/** The folder's files, less the build's own settings, with those that may not be opened marked. */
export function listFiles(folder: string, settings: (string | undefined)[]): EstateFile[] {
  const root = realPath(folder);
  const own = new Set([
    join(root, CONSENT_FILE),
    ...settings.flatMap((file) => (file ? realPath(file) : [])),
  ]);
  return walk(root).filter(({ location }) => !own.has(location.toString()));
}

/** A recipe that needs contributors' grants covers only their folders, whatever the consent's source. */
export function scopeOf(consent: Consent, recipe: Recipe): Consent {
  return recipe.requireContributorGrants ? { ...consent, source: 'contributed-personal' } : consent;
}

/** A recipient who is also named in the estate would give it away, so the lab sees an opaque id for them. */
export function termsOf(consent: Consent, key: Uint8Array, isOriginal: (text: string) => boolean): Terms {
  const { checkedOn: _, ...granted } = consent;
  return {
    rights_id: keyedId('rights', key, JSON.stringify(granted)),
    uses: consent.uses,
    recipients: (consent.recipients ?? []).map((name) =>
      isOriginal(name) ? keyedId('recipient', key, name) : name,
    ),
    expires: packExpiry(consent),
  };
}
