import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Split } from '../model/linkage.js';
import { checkHalf, splitOverlap } from './half.js';
import { filesIn, hashFile, MANIFEST_FILE, readManifest } from './manifest.js';

export interface CheckResult {
  /** The manifest's digest. */
  digest: string;
  files: number;
  /** The halves whose tasks were proven again. None is when a file has changed. */
  halves: { split: Split; tasks: number }[];
  /** Empty when the pack passes. */
  failures: string[];
}

/** Repeats a pack's hashes and its proof, offline. Throws if the manifest itself cannot be trusted. */
export function check(
  pack: string,
  options: { onProgress?(progress: { stage: string }): void } = {},
): CheckResult {
  const manifest = readManifest(pack);
  const expected = Object.entries(manifest.files);
  const extra = filesIn(pack).filter(
    (path) => path !== MANIFEST_FILE && !Object.hasOwn(manifest.files, path),
  );
  const failures = [
    ...changedFiles(pack, expected),
    ...extra.map((path) => `${path} is not in the manifest`),
  ];
  const result: CheckResult = { digest: manifest.digest, files: expected.length, halves: [], failures };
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

export function changedFiles(pack: string, expected: [path: string, hash: string][]): string[] {
  const present = new Set(filesIn(pack));
  return expected.flatMap(([path, hash]) => {
    const file = join(pack, path);
    if (!present.has(path) || !statSync(file, { throwIfNoEntry: false })?.isFile())
      return `${path} is missing`;
    return hashFile(file) === hash ? [] : `${path} has changed since it was written`;
  });
}
