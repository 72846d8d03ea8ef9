import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { compareText } from '../model/collections.js';
import { InputError, VerificationError } from '../model/errors.js';
import { sha256 } from '../model/ids.js';
import { SPLITS } from '../model/linkage.js';
import type { TimeWindow } from '../model/task.js';
import { HALF_FILES } from '../runtime/half-files.js';
import { linesIn } from './lines.js';
import { isSignedBy, signerOf } from './papers/signature.js';

const PACK_VERSION = 2;
export const MANIFEST_FILE = 'manifest.json';

const hash = z.string().regex(/^[0-9a-f]{64}$/);

/** What the lab may do with a pack. */
export const termsSchema = z.object({
  /** Opaque. The operator can match it to the consent. */
  rights_id: z.string(),
  uses: z.array(z.string()),
  recipients: z.array(z.string()),
  /** The last day of use. */
  expires: z.iso.date().optional(),
});
export type Terms = z.infer<typeof termsSchema>;

const manifestSchema = z.object({
  version: z.int().min(1).max(PACK_VERSION),
  ...termsSchema.shape,
  splits: z.array(z.enum(SPLITS)),
  /** In a combined pack, the packs that it was made of. */
  estates: z.array(z.object({ id: z.string(), digest: hash, rights_id: z.string() })).optional(),
  /** In a measured or evolved pack, the pack that it was made from. */
  parent: z.object({ digest: hash, signer: hash, signature: z.string() }).optional(),
  /** The digests of all earlier packs that it holds tasks of. Revoking any of them revokes it. */
  ancestors: z.array(hash).optional(),
  files: z.record(z.string(), hash),
  /** An Ed25519 public key. */
  signer: hash.optional(),
  /** Of this file as it would be without this key and `digest`. */
  signature: z
    .string()
    .regex(/^[0-9a-f]{128}$/)
    .optional(),
  /** Of this file as it would be without this key. It names the pack. */
  digest: hash,
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Without the estate's key the manifest is unsigned, and `check` fails it. */
export function writeManifest(
  directory: string,
  fields: Terms & Pick<Manifest, 'splits' | 'estates' | 'parent' | 'ancestors'>,
  key?: Uint8Array,
): Manifest {
  const signer = key && signerOf(key);
  const signed = {
    version: versionNeeded(directory),
    ...fields,
    files: hashesIn(directory),
    signer: signer?.publicKey,
  } as const;
  const body = { ...signed, signature: signer?.sign(canonical(signed)) };
  const manifest = { ...body, digest: sha256(canonical(body)) };
  writeFileSync(join(directory, MANIFEST_FILE), canonical(manifest));
  return manifest;
}

/**
 * The lowest version that holds the pack, so that an older release refuses only what it would misread. Version 1 knows
 * neither the `books` nor the `keeps` of a window, and would show more than the task was proven on.
 */
function versionNeeded(directory: string): number {
  for (const file of taskFilesIn(directory))
    for (const line of linesIn(file)) {
      const window: TimeWindow | undefined = line.includes('"window":')
        ? JSON.parse(line).view.window
        : undefined;
      if (window?.books || window?.keeps) return 2;
    }
  return 1;
}

const taskFilesIn = (directory: string): string[] =>
  SPLITS.map((split) => join(directory, split, HALF_FILES.tasks)).filter(existsSync);

/** Gives the manifest only if every byte of it is as it was written. */
export function readManifest(directory: string): Manifest {
  const file = join(directory, MANIFEST_FILE);
  if (!existsSync(file)) throw missingManifest(directory);
  const bytes = readFileSync(file);
  const intact = intactJson(bytes);
  if (!intact) throw new VerificationError(`${file} has changed since it was written. Copy the pack again.`);
  if (typeof intact.version === 'number' && intact.version > PACK_VERSION) {
    throw new InputError(
      `${directory} has format version ${intact.version}, and this Deskwork reads up to ${PACK_VERSION}. Upgrade Deskwork.`,
    );
  }
  const parsed = manifestSchema.safeParse(intact);
  if (!parsed.success)
    throw new VerificationError(`${file} is not a valid manifest:\n${z.prettifyError(parsed.error)}`);
  const { signer, signature = '' } = parsed.data;
  if (
    signer &&
    !isSignedBy(signer, canonical({ ...intact, signature: undefined, digest: undefined }), signature)
  )
    throw new VerificationError(
      `${file} has changed since it was signed. Ask the pack's supplier for a new copy.`,
    );
  return parsed.data;
}

/** The first release's evolved packs name only their parent. */
export function ancestorsOf({ ancestors, parent }: Manifest): string[] {
  return ancestors ?? (parent ? [parent.digest] : []);
}

export function assertSigned(
  pack: string,
  { signer, signature }: Manifest,
): { signer: string; signature: string } {
  if (signer && signature) return { signer, signature };
  throw new VerificationError(`${pack} is not signed. Ask its supplier for a new copy.`);
}

export type FileHashes = [path: string, hash: string][];

export function changedFiles(pack: string, expected: FileHashes): string[] {
  const present = new Set(filesIn(pack));
  return expected.flatMap(([path, hash]) => {
    const file = join(pack, path);
    if (!present.has(path) || !statSync(file, { throwIfNoEntry: false })?.isFile())
      return `${path} is missing`;
    return hashFile(file) === hash ? [] : `${path} has changed since it was written`;
  });
}

export function assertUnchanged(pack: string, expected: FileHashes, advice = 'Copy the pack again.'): void {
  const faults = changedFiles(pack, expected);
  if (faults.length > 0) throw new VerificationError(`In ${pack}, ${faults.join('; ')}. ${advice}`);
}

/** Paths with `/`, in a fixed order. A link is listed, not followed. */
export function filesIn(directory: string): string[] {
  const paths = readdirSync(directory, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? filesIn(join(directory, entry.name)).map((path) => `${entry.name}/${path}`)
      : entry.name,
  );
  return paths.sort(compareText);
}

export function hashesIn(directory: string): Record<string, string> {
  const paths = filesIn(directory).filter((path) => path !== MANIFEST_FILE);
  return Object.fromEntries(paths.map((path) => [path, hashFile(join(directory, path))]));
}

export function hashFile(file: string): string {
  const digest = createHash('sha256');
  const chunk = Buffer.allocUnsafe(1 << 16);
  const descriptor = openSync(file, 'r');
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      digest.update(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
  return digest.digest('hex');
}

function canonical(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function intactJson(bytes: Buffer): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(bytes.toString());
    const { digest, ...body } = value;
    return bytes.equals(Buffer.from(canonical(value))) && digest === sha256(canonical(body))
      ? value
      : undefined;
  } catch {
    return undefined;
  }
}

function missingManifest(directory: string): Error {
  if (taskFilesIn(directory).length > 0) {
    return new VerificationError(`${join(directory, MANIFEST_FILE)} is missing. Copy the pack again.`);
  }
  const inner = join(directory, 'pack');
  const advice = existsSync(join(inner, MANIFEST_FILE))
    ? `Use ${inner}.`
    : 'Give the "pack" folder that a build wrote.';
  return new InputError(`${directory} is not a pack: it has no ${MANIFEST_FILE}. ${advice}`);
}
