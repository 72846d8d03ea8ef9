import { join } from 'node:path';
import { InputError, VerificationError } from '../model/errors.js';
import type { Split } from '../model/linkage.js';
import { checkHalf, splitOverlap } from './half.js';
import {
  assertSigned,
  changedFiles,
  filesIn,
  MANIFEST_FILE,
  type Manifest,
  readManifest,
} from './manifest.js';
import { assertInForce } from './open.js';

export interface CheckResult {
  /** The manifest's digest. */
  digest: string;
  /** The public key that signed the manifest, in hex. */
  signer: string;
  files: number;
  /** The halves whose tasks were proven again. None is when a file has changed. */
  halves: { split: Split; tasks: number }[];
  /** Empty when the pack passes. */
  failures: string[];
}

/** Repeats a pack's hashes and its proof, offline. Throws if the manifest cannot be trusted, or the pack may no longer be used. */
export function check(
  pack: string,
  options: {
    /** The public key that must have signed the pack. Without it, any signer passes. */
    signer?: string;
    onProgress?(progress: { stage: string }): void;
  } = {},
): CheckResult {
  const manifest = readManifest(pack);
  const signer = trustedSigner(pack, manifest, options.signer?.trim());
  assertInForce(pack, manifest);
  const expected = Object.entries(manifest.files);
  const extra = filesIn(pack).filter(
    (path) => path !== MANIFEST_FILE && !Object.hasOwn(manifest.files, path),
  );
  const failures = [
    ...changedFiles(pack, expected),
    ...extra.map((path) => `${path} is not in the manifest`),
  ];
  const result: CheckResult = {
    digest: manifest.digest,
    signer,
    files: expected.length,
    halves: [],
    failures,
  };
  if (failures.length > 0) return result;

  for (const split of manifest.splits) {
    options.onProgress?.({ stage: `Proving the ${split} half` });
    const half = checkHalf(join(pack, split));
    result.halves.push({ split, tasks: half.tasks });
    failures.push(...half.failures.map(({ task, reason }) => `${split} task ${task}: ${reason}`));
  }
  if (result.halves.length === 2) {
    const { subjects, readableInTraining } = splitOverlap(join(pack, 'train'), join(pack, 'heldout'));
    if (readableInTraining > 0) {
      failures.push(
        `${readableInTraining} of ${subjects} held-out subjects can be read in the training half`,
      );
    }
  }
  return result;
}

function trustedSigner(pack: string, manifest: Manifest, pinned: string | undefined): string {
  if (pinned !== undefined && !/^[0-9a-f]{64}$/i.test(pinned))
    throw new InputError(
      "The signer must be 64 hex digits: the public key that the pack's supplier gave you.",
    );
  const { signer } = assertSigned(pack, manifest);
  if (pinned !== undefined && pinned.toLowerCase() !== signer)
    throw new VerificationError(
      `${pack} is signed by ${signer}, not by ${pinned}. Do not use it; ask its supplier.`,
    );
  return signer;
}
