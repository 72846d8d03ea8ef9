import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../model/errors.js';
import { MANIFEST_FILE, readManifest } from '../../pack/manifest.js';
import { signerOf } from '../../pack/papers/signature.js';
import { Tombstones } from '../../rights/withdrawal/tombstones.js';
import {
  FileCache,
  ResultStore,
  settleKey,
  WORKSPACE_FILE,
  Workspace,
  WorkspaceBusy,
} from '../../workspace/index.js';
import { BATCHES_FILE } from '../../workspace/results.js';
import type { Cache } from '../read/cache.js';
import type { Output } from './index.js';
import { assertKnowsItsBatches, settle } from './publication.js';

/** One output folder, locked for as long as a command works on it. */
export interface Session {
  output: Output;
  workspace: Workspace;
  cache: Cache;
  results: ResultStore;
  streamedBatches: ResultStore;
  key: Uint8Array;
  tombstones: Tombstones;
}

/** Locks the output, and first finishes or clears whatever a stopped build left there. */
export async function withSession<Result>(
  output: Output,
  givenKey: Buffer | undefined,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const workspace = Workspace.open(output.private);
  const results = new ResultStore(output.private);
  const streamedBatches = new ResultStore(output.private, BATCHES_FILE);
  const fileNumber = (): number | undefined =>
    statSync(join(output.private, WORKSPACE_FILE), { throwIfNoEntry: false })?.ino;
  const locked = fileNumber();
  try {
    // A withdrawal may have been killed before it cleared these stores, which can still hold what it withdrew.
    if (workspace.state('sweep', z.boolean())) for (const store of [results, streamedBatches]) store.clear();
    settle({ output, workspace });
    assertKnowsItsBatches({ output, workspace });
    const last = workspace.history.nextBatch() - 1;
    const fits = (key: Buffer): boolean => couldHaveSigned(key, output.batch(last));
    const key = settleKey(output.key, { given: givenKey, inUse: last > 0, fits });
    const tombstones = new Tombstones(workspace, key);
    const cache: Cache = new FileCache(workspace.database);
    return await work({ output, workspace, cache, results, streamedBatches, key, tombstones });
  } catch (cause) {
    if (fileNumber() === locked) throw cause;
    throw new InputError(
      `${output.directory} was deleted or moved while Deskwork worked in it. Put it back, or run the command again to start afresh.`,
      { cause },
    );
  } finally {
    try {
      for (const store of [results, streamedBatches]) store.close();
      // If the workspace file has been replaced, the folder belongs to another command and must be left alone.
      if (fileNumber() === locked) settle({ output, workspace });
    } finally {
      workspace.close();
    }
  }
}

/** For commands that read the pack without a session. A build that is still running will finish by itself. */
export async function finishStoppedBuild(output: Output): Promise<void> {
  if (!existsSync(output.ready)) return;
  await withSession(output, undefined, async () => {}).catch((error) => {
    if (!(error instanceof WorkspaceBusy)) throw error;
  });
}

function couldHaveSigned(key: Buffer, batch: string): boolean {
  const signer = existsSync(join(batch, MANIFEST_FILE)) ? readManifest(batch).signer : undefined;
  return signer === undefined || signer === signerOf(key).publicKey;
}
