import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf, VerificationError } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import {
  assertSigned,
  changedFiles,
  type FileHashes,
  hashFile,
  type Manifest,
  readManifest,
} from '../../pack/manifest.js';
import { assertInForce } from '../../pack/open.js';
import { REPORT_FILES } from '../../pack/report/index.js';
import { type Report, reportSchema } from '../../pack/report/schema.js';

/** A pack from which `measure` or `evolve` derives another. */
export interface Parent {
  pack: string;
  manifest: Manifest;
  citation: NonNullable<Manifest['parent']>;
  report: Report;
  /** The halves that are here and match the manifest. Only these are signed for again. */
  intact: Split[];
}

export function readParent(pack: string): Parent {
  const manifest = readManifest(pack);
  assertInForce(pack, manifest);
  const citation = { digest: manifest.digest, ...assertSigned(pack, manifest) };
  if (manifest.estates)
    throw new InputError(
      `${pack} holds several estates. Measure or evolve each estate's own pack, and combine those.`,
    );
  const report = readSigned({ pack, manifest }, REPORT_FILES.json, reportSchema);
  if (!report) throw new VerificationError(`${pack} has no ${REPORT_FILES.json}. Copy the pack again.`);
  const intact = manifest.splits.filter((split) => isIntact(join(pack, split), filesOf(manifest, split)));
  return { pack, manifest, citation, report, intact };
}

/** A half's files and hashes, by their paths inside it. */
export function filesOf({ files }: Manifest, half: Split): FileHashes {
  return Object.entries(files).flatMap(
    ([path, hash]): FileHashes => (path.startsWith(`${half}/`) ? [[path.slice(half.length + 1), hash]] : []),
  );
}

/** A lab may keep the held-out half elsewhere, or closed to whoever trains. */
function isIntact(half: string, files: FileHashes): boolean {
  try {
    return existsSync(half) && changedFiles(half, files).length === 0;
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code === 'EACCES' || code === 'EPERM' || code === 'ENOTDIR') return false;
    throw error;
  }
}

/** Nothing if the manifest does not list the file. */
export function readSigned<T>(
  { pack, manifest: { files } }: Pick<Parent, 'pack' | 'manifest'>,
  name: string,
  schema: z.ZodType<T>,
): T | undefined {
  if (!Object.hasOwn(files, name)) return undefined;
  const file = join(pack, name);
  try {
    if (hashFile(file) !== files[name]) throw new Error('it has changed since it was written');
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new VerificationError(
      `${file} cannot be read: ${cause}\nCopy the pack again, or upgrade Deskwork if the pack is newer.`,
    );
  }
}
