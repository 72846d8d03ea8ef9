import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError, RightsError } from '../model/errors.js';
import { ancestorsOf, type Manifest } from './manifest.js';

export const REVOCATIONS_FILE = 'revocations.json';

export const NOT_RECALLED =
  'A model that was already trained on them is not recalled: nothing here changes its weights.';

export const revocationsSchema = z.object({
  version: z.literal(1),
  notice: z.string(),
  packs: z.array(
    z.object({
      batch: z.int(),
      /** As in that pack's manifest. */
      digest: z.string(),
      /** Withdrawn in whole or in part. */
      documents: z.array(z.string()),
      tasks: z.array(z.string()),
    }),
  ),
});

/** For the lab: opaque ids only. It lists every withdrawal so far. */
export type Revocations = z.infer<typeof revocationsSchema>;

export const revocationsBeside = (pack: string): string => join(resolve(pack, '..'), REVOCATIONS_FILE);

/** Throws if the list that lies beside the pack names it, or a pack that it was measured, evolved or combined from. */
export function assertNotRevoked(pack: string, manifest: Manifest): void {
  const file = revocationsBeside(pack);
  if (!existsSync(file)) return;
  const { digest, estates = [] } = manifest;
  const digests = [digest, ...ancestorsOf(manifest), ...estates.map((estate) => estate.digest)];
  const revoked = readRevocations(file).packs.find((listed) => digests.includes(listed.digest));
  if (revoked) {
    throw new RightsError(
      `${file} revokes batch ${revoked.batch}, which ${pack} holds. Delete that pack, and use its supplier's latest.`,
    );
  }
}

function readRevocations(file: string): Revocations {
  try {
    return revocationsSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new InputError(`${file} is not a list of revocations. Copy it again from the pack's supplier.`, {
      cause,
    });
  }
}
