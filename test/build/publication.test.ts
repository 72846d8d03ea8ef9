import fs, { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Output } from '../../src/build/output/index.js';
import { publish } from '../../src/build/output/publication.js';
import { finishStoppedBuild, withSession } from '../../src/build/output/session.js';
import { writeManifest } from '../../src/pack/manifest.js';
import { scratch, write } from './folders.js';

const KEY = Buffer.alloc(32, 7);
const CALLS = ['mkdirSync', 'copyFileSync', 'writeFileSync', 'fsyncSync', 'renameSync', 'rmSync'] as const;

/** Publishes a tiny batch whose every file holds its number, and calls `beforeCall` ahead of each step. */
function addBatch(directory: string, beforeCall = () => {}) {
  return withSession(new Output(directory), KEY, async (session) => {
    const number = session.workspace.history.nextBatch();
    const staged = write(session.output.emptyStage(), {
      'report.json': `${number}`,
      'report.html': `${number}`,
    });
    const { digest } = writeManifest(staged, { rights_id: 'r', uses: [], recipients: [], splits: [] }, KEY);
    let inside = false;
    for (const name of CALLS) {
      // A real flush changes nothing that a test can see, and takes long.
      const real = (name === 'fsyncSync' ? () => {} : fs[name]) as (...args) => never;
      vi.spyOn(fs, name).mockImplementation((...args) => {
        if (inside) return real(...args);
        inside = true;
        try {
          beforeCall();
          return real(...args);
        } finally {
          inside = false;
        }
      });
    }
    syncBuiltinESMExports();
    try {
      publish(session, `${number}`, () =>
        session.workspace.history.addBatch({ number, digest, files: [], lineage: [] }),
      );
    } finally {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    }
  });
}

/** The last batch, as the workspace, `batches`, the pack and the operator's report each have it. */
function lastBatches(directory: string, key: Buffer | undefined = undefined) {
  const numberIn = (path) =>
    existsSync(join(directory, path)) ? Number(readFileSync(join(directory, path))) : 0;
  return withSession(new Output(directory), key, async ({ workspace }) => {
    const batches = existsSync(join(directory, 'batches')) ? readdirSync(join(directory, 'batches')) : [];
    expect(readdirSync(join(directory, 'private')).filter((name) => /ready|staged/.test(name))).toEqual([]);
    const paths = [`batches/${batches.length}/report.json`, 'pack/report.json', 'private/report.html'];
    return [workspace.history.nextBatch() - 1, ...paths.map(numberIn)];
  });
}

it.each([0, 1])('leaves all parts in agreement, stopped at any step after %i batches', async (before) => {
  const directory = scratch();
  if (before) await addBatch(directory);
  const stopped: string[] = [];
  await addBatch(directory, () => {
    stopped.push(scratch());
    cpSync(directory, stopped.at(-1), { recursive: true });
  });
  const outcomes = new Set<string>();
  for (const copy of stopped) outcomes.add((await lastBatches(copy)).join(''));
  expect(stopped.length).toBeGreaterThan(15);
  expect([...outcomes]).toEqual([`${before}`.repeat(4), `${before + 1}`.repeat(4)]);
});

it('finishes a stopped build for a reader of the pack, and leaves a running one alone', async () => {
  const [directory, stopped] = [scratch(), scratch()];
  let meanwhile: Promise<void>;
  await addBatch(directory, () => {
    if (meanwhile || !existsSync(join(directory, 'batches/1'))) return;
    cpSync(directory, stopped, { recursive: true });
    meanwhile = finishStoppedBuild(new Output(directory));
  });
  await expect(meanwhile).resolves.toBeUndefined();
  expect(existsSync(join(stopped, 'pack'))).toBe(false);
  await finishStoppedBuild(new Output(stopped));
  expect(existsSync(join(stopped, 'pack/manifest.json'))).toBe(true);
});

it('leaves all parts in agreement when any step fails', async () => {
  const directory = scratch();
  await addBatch(directory);
  for (let step = 0, failed = true; failed; step++) {
    let calls = 0;
    const failing = () => {
      if (calls++ === step) throw new Error('no space');
    };
    failed = await addBatch(directory, failing).then(
      () => false,
      (error) => error.message === 'no space',
    );
    expect(new Set(await lastBatches(directory)).size).toBe(1);
    expect(failed || step > 15).toBe(true);
  }
});

it('takes back a lost key only if the batches were made with it', async () => {
  const directory = scratch();
  await addBatch(directory);
  rmSync(join(directory, 'private/key'));
  await expect(lastBatches(directory, Buffer.alloc(32, 8))).rejects.toThrow(
    /not the key that earlier batches/,
  );
  write(directory, { 'private/key': 'cd'.repeat(32) });
  await expect(lastBatches(directory)).rejects.toThrow(/not the key that earlier batches/);
  expect(await lastBatches(directory, KEY)).toEqual([1, 1, 1, 1]);
});

it('refuses a workspace that is older than its batches', async () => {
  const [directory, backup] = [scratch(), scratch()];
  await addBatch(directory);
  cpSync(join(directory, 'private'), backup, { recursive: true });
  await addBatch(directory);
  cpSync(backup, join(directory, 'private'), { recursive: true });
  await expect(addBatch(directory)).rejects.toThrow(/batches.2 exists.*no record/);
});
