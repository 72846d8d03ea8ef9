import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DOMAINS } from '../domains/index.js';
import type { IsoDate } from '../model/dates.js';
import { InputError, RightsError } from '../model/errors.js';
import type { Split } from '../model/linkage.js';
import { entryBeside } from '../model/threads.js';
import { clearDeskCache } from '../runtime/desk/cache.js';
import { type Environment, openEnvironment } from '../runtime/environment.js';
import { type BandOptions, selectBand } from './band.js';
import { assertUnchanged, type Manifest, readManifest, type Terms } from './manifest.js';
import { assertNotRevoked, revocationsBeside } from './revocations.js';

/** The use that a consent must grant for each half. */
export const USE_OF: Record<Split, string> = { train: 'train', heldout: 'evaluate' };

export function today(): IsoDate {
  return new Date().toISOString().slice(0, 10);
}

export function assertUnexpired({ expires }: Pick<Terms, 'expires'>, pack = 'this pack'): void {
  if (expires && expires < today())
    throw new RightsError(`The right to use ${pack} ended on ${expires}. Ask its supplier for a new pack.`);
}

/** Throws if the pack has been revoked, or its last day is over. Cached copies of such a pack's documents go too. */
export function assertInForce(pack: string, manifest: Manifest): void {
  // A lab may delete a revoked pack without opening it again, so the arrival of a list is enough. A copy of a file
  // can keep its modification time, but not its change time.
  const list = statSync(revocationsBeside(pack), { throwIfNoEntry: false });
  if (list) clearDeskCache(list.ctimeMs);
  try {
    assertNotRevoked(pack, manifest);
    assertUnexpired(manifest, pack);
  } catch (error) {
    if (error instanceof RightsError) clearDeskCache();
    throw error;
  }
}

/** Throws unless the pack's terms allow the use of one half, and that half's files are unchanged. */
export function assertUsable(pack: string, split: Split): Manifest {
  const manifest = readManifest(pack);
  assertInForce(pack, manifest);
  if (!manifest.uses.includes(USE_OF[split]) || !manifest.splits.includes(split)) {
    const others = manifest.splits.map((other) => ` Use --split ${other}.`).join('');
    throw new RightsError(
      `${pack} does not allow the use "${USE_OF[split]}", so it has no ${split} half.${others}`,
    );
  }
  assertUnchanged(
    pack,
    Object.entries(manifest.files).filter(([path]) => path.startsWith(`${split}/`)),
  );
  return manifest;
}

/** Opens one half for episodes, if it may be used. With a band, it has only the tasks in it. */
export function openPack(
  pack: string,
  { split = 'train', vision, ...band }: BandOptions & { split?: Split; vision?: boolean } = {},
): Environment {
  assertUsable(pack, split);
  const environment = openEnvironment(join(pack, split), DOMAINS.tools, {
    vision,
    threadEntry: entryBeside(import.meta.url, 'server-thread'),
  });
  try {
    return withinBand(environment, band);
  } catch (error) {
    environment.close();
    throw error;
  }
}

function withinBand(environment: Environment, band: BandOptions): Environment {
  const selection = selectBand(environment.tasks, band);
  if (!selection) return environment;
  const leftOut = new Set(environment.tasks.map(({ id }) => id));
  for (const { id } of selection.tasks) leftOut.delete(id);
  return {
    ...environment,
    tasks: selection.tasks,
    bandNotice: selection.notice,
    start(taskId) {
      if (leftOut.has(taskId)) throw new InputError('That task is not in the band that was asked for.');
      return environment.start(taskId);
    },
  };
}

/** A server can run for weeks, so it also stops starting episodes once the pack is revoked or has expired. */
export function openUntilExpiry(...[pack, options]: Parameters<typeof openPack>): Environment {
  const environment = openPack(pack, options);
  const manifest = readManifest(pack);
  return {
    ...environment,
    start(...args) {
      assertNotRevoked(pack, manifest);
      assertUnexpired(manifest);
      return environment.start(...args);
    },
  };
}
