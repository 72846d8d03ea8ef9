import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { RightsError } from '../../../src/model/errors.js';
import { desk, grade } from '../../../src/pack/desks.js';
import { readManifest, writeManifest } from '../../../src/pack/manifest.js';
import { scratch } from '../../build/folders.js';
import { smallJobs } from '../../support/small-jobs.js';

/** A pack from which one desk has been written, with a cache of its own. */
async function afterOneDesk() {
  const cache = scratch();
  vi.stubEnv('DESKWORK_CACHE', cache);
  const { pack, jobs } = smallJobs();
  const [task, folder] = [jobs.workbook.task.id, scratch()];
  await desk(pack, { task, out: folder });
  const cached = () => readdirSync(join(cache, 'desks')).map((name) => join(cache, 'desks', name));
  expect(cached()).toHaveLength(3);
  return { pack, task, folder, cached };
}

function revoke(pack, digest) {
  const file = join(pack, '../revocations.json');
  const packs = [{ batch: 1, digest, documents: [], tasks: [] }];
  writeFileSync(file, JSON.stringify({ version: 1, notice: '', packs }));
  // As `cp -p` would leave it.
  utimesSync(file, 0, 0);
}

it('refuses an expired pack, and keeps none of its documents', async () => {
  const { pack, task, folder, cached } = await afterOneDesk();
  const terms = { rights_id: 'r', uses: ['train'], recipients: [], splits: ['train'], expires: '2001-01-01' };
  writeManifest(pack, terms as never);
  await expect(desk(pack, { task, out: scratch() })).rejects.toThrow(/ended on 2001-01-01/);
  expect(() => grade(pack, { task, folder })).toThrow(RightsError);
  expect(cached()).toEqual([]);
});

it('refuses a revoked pack, and keeps none of its documents', async () => {
  const { pack, task, folder, cached } = await afterOneDesk();
  revoke(pack, readManifest(pack).digest);
  expect(() => grade(pack, { task, folder })).toThrow(/revokes batch 1/);
  expect(cached()).toEqual([]);
});

it('drops only what was cached before a list of revocations arrived, when another pack is opened', async () => {
  const { pack, task, folder, cached } = await afterOneDesk();
  const [later, ...earlier] = cached();
  const now = Date.now() / 1000;
  for (const file of earlier) utimesSync(file, now - 60, now - 60);
  utimesSync(later, now + 60, now + 60);
  revoke(pack, 'a pack that the lab has deleted');
  grade(pack, { task, folder });
  expect(cached()).toEqual([later]);
});
