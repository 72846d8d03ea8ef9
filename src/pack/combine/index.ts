import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { VerificationError } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import { type CheckResult, check } from '../check.js';
import { ancestorsOf, hashesIn, writeManifest } from '../manifest.js';
import { packDataset, writePapers } from '../papers/index.js';
import { writeWholeFolder } from '../whole-folder.js';
import { combineHalf } from './half.js';
import { membersOf, readMembers, sharedTerms } from './members.js';
import { writeCombinedReports } from './report.js';

export interface CombineOptions {
  /** A folder that is empty, or does not exist yet. */
  out: string;
  /** Signs the new pack. Without it, a key is made and thrown away. */
  key?: Uint8Array;
  onProgress?(progress: { stage: string }): void;
}

/** Makes one pack of several estates' packs, and proves every task again in it. */
export async function combine(packs: readonly string[], options: CombineOptions): Promise<CheckResult> {
  const { out, key = randomBytes(32), onProgress } = options;
  const members = readMembers(packs);
  const splits = SPLITS.filter((split) => membersOf(split, members).length > 0);
  const rights = sharedTerms(members, splits);
  return writeWholeFolder(out, packs, (directory) => {
    for (const split of splits) {
      onProgress?.({ stage: `Combining the ${split} half` });
      combineHalf(join(directory, split), split, membersOf(split, members));
    }
    const dataset = packDataset({
      rights,
      outputs: hashesIn(directory),
      halves: members.flatMap(({ halves }) => halves),
    });
    writePapers(directory, {
      ...dataset,
      estates: members.length,
      description:
        "Office work as tasks with programmatic verifiers, from several organisations' pseudonymised documents.",
    });
    writeCombinedReports(directory, members);
    const estates = members.map(({ id, manifest: { digest, rights_id } }) => ({ id, digest, rights_id }));
    const earlier = members.flatMap(({ manifest }) => ancestorsOf(manifest));
    writeManifest(
      directory,
      { ...rights, splits, estates, ancestors: earlier.length > 0 ? earlier : undefined },
      key,
    );
    const result = check(directory, { onProgress });
    if (result.failures.length > 0)
      throw new VerificationError(
        `The combined pack failed its check, so it was not written: ${result.failures.slice(0, 3).join('; ')}. Run "check" on each pack, and give each estate once.`,
      );
    return result;
  });
}
