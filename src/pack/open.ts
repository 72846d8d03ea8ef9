import { join } from 'node:path';
import type { IsoDate } from '../model/dates.js';
import { RightsError, VerificationError } from '../model/errors.js';
import type { Split } from '../model/linkage.js';
import { type Environment, openEnvironment } from '../runtime/environment.js';
import { changedFiles } from './check.js';
import { readManifest } from './manifest.js';

/** The use that a consent must grant for each half. */
export const USE_OF: Record<Split, string> = { train: 'train', heldout: 'evaluate' };

export function today(): IsoDate {
  return new Date().toISOString().slice(0, 10);
}

/** Opens one half for episodes, if the pack's terms allow it and that half's files are unchanged. */
export function openPack(
  pack: string,
  { split = 'train', vision }: { split?: Split; vision?: boolean } = {},
): Environment {
  const manifest = readManifest(pack);
  if (manifest.expires && manifest.expires < today()) {
    throw new RightsError(
      `The right to use ${pack} ended on ${manifest.expires}. Ask its supplier for a new pack.`,
    );
  }
  if (!manifest.uses.includes(USE_OF[split]) || !manifest.splits.includes(split)) {
    const others = manifest.splits.map((other) => ` Use --split ${other}.`).join('');
    throw new RightsError(
      `${pack} does not allow the use "${USE_OF[split]}", so it has no ${split} half.${others}`,
    );
  }
  const faults = changedFiles(
    pack,
    Object.entries(manifest.files).filter(([path]) => path.startsWith(`${split}/`)),
  );
  if (faults.length > 0)
    throw new VerificationError(`In ${pack}, ${faults.join('; ')}. Copy the pack again.`);
  return openEnvironment(join(pack, split), { vision });
}
