import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { sha256 } from '../../src/model/ids.js';
import { check } from '../../src/pack/check.js';
import { filesIn, readManifest, writeManifest } from '../../src/pack/manifest.js';
import { openPack } from '../../src/pack/open.js';
import { built, consent, estate, scratch, spendList, write } from '../build/estates.js';

let original: string;
beforeAll(async () => {
  original = (
    await built(estate({ 'consent.yaml': consent('expires: 2999-01-01'), 'spend.csv': spendList() }))
  ).pack;
});
afterEach(() => vi.useRealTimers());

function copy() {
  const pack = scratch();
  cpSync(original, pack, { recursive: true });
  return pack;
}

function passes(pack) {
  try {
    return check(pack).failures.length === 0;
  } catch (error) {
    expect(error.exitCode).toBe(4);
    return false;
  }
}

function passesWith(pack, path, at, change) {
  const bytes = readFileSync(join(pack, path));
  writeFileSync(
    join(pack, path),
    bytes.map((byte, position) => (position === at ? change(byte) : byte)),
  );
  const passed = passes(pack);
  writeFileSync(join(pack, path), bytes);
  return passed;
}

it('passes a pack as built', () => {
  const { failures, halves } = check(original);
  expect(failures).toEqual([]);
  expect(halves.map(({ tasks }) => tasks > 0)).toEqual([true, true]);
});

it('fails when one byte of any file changes', () => {
  const pack = copy();
  expect(filesIn(pack).filter((path) => passesWith(pack, path, 70, (byte) => byte ^ 1))).toEqual([]);
});

it('fails for every byte of the manifest, white space too', () => {
  const pack = copy();
  const positions = [...readFileSync(join(pack, 'manifest.json')).keys()];
  const change = (byte) => (byte <= 32 ? 9 : byte ^ 1);
  expect(positions.filter((at) => passesWith(pack, 'manifest.json', at, change))).toEqual([]);
});

it('fails for an extra or a missing file', () => {
  expect(check(write(copy(), { 'train/notes.txt': '' })).failures).toEqual([
    'train/notes.txt is not in the manifest',
  ]);
  for (const path of ['heldout/keys.jsonl', 'manifest.json']) {
    const pack = copy();
    rmSync(join(pack, path));
    expect(passes(pack)).toBe(false);
  }
});

it('repeats the proof, so a wrong key fails under fresh hashes', () => {
  const pack = copy();
  const file = join(pack, 'train/keys.jsonl');
  const [first, ...rest] = readFileSync(file, 'utf8').split('\n');
  const key = JSON.parse(first);
  writeFileSync(file, [JSON.stringify({ ...key, solution: key.solution.slice(-1) }), ...rest].join('\n'));
  const { rights_id, uses, recipients, splits } = readManifest(pack);
  writeManifest(pack, { rights_id, uses, recipients, splits }, Buffer.alloc(32));
  expect(check(pack).failures).toEqual([expect.stringContaining(key.id)]);
});

it.each([
  [undefined, 1],
  [{ from: '2025-01-01' }, 1],
  [{ from: '2025-01-01', keeps: 'none' }, 2],
  [{ from: '2025-01-01', books: ['ledger'] }, 2],
])('gives a pack with the window %j the format version %i', (window, version) => {
  const lines = [{ brief: 'Look for "window":', view: {} }, { view: { window } }];
  const pack = write(scratch(), {
    'train/tasks.jsonl': '',
    'heldout/tasks.jsonl': lines.map((line) => JSON.stringify(line)).join('\n'),
  });
  writeManifest(pack, { rights_id: 'r', uses: [], recipients: [], splits: ['train', 'heldout'] });
  expect(readManifest(pack).version).toBe(version);
});

it('asks for an upgrade when the format is newer', () => {
  const text = (value) => `${JSON.stringify(value, null, 2)}\n`;
  const pack = write(scratch(), {
    'manifest.json': text({ version: 3, digest: sha256(text({ version: 3 })) }),
  });
  expect(() => check(pack)).toThrow(/format version 3.*Upgrade/);
});

it('opens a half without the other, but not a changed one', () => {
  const pack = copy();
  rmSync(join(pack, 'heldout'), { recursive: true });
  const environment = openPack(pack);
  expect(environment.tasks.length).toBeGreaterThan(0);
  environment.close();
  write(pack, { 'train/keys.jsonl': '' });
  expect(() => openPack(pack)).toThrow(expect.objectContaining({ exitCode: 4 }));
});

it("keeps to the manifest's uses and expiry", () => {
  const pack = copy();
  writeManifest(pack, { rights_id: 'r', uses: ['evaluate'], recipients: [], splits: ['heldout'] });
  expect(() => openPack(pack)).toThrow(expect.objectContaining({ exitCode: 3 }));
  vi.setSystemTime('2999-01-01T23:00:00Z');
  openPack(original).close();
  vi.setSystemTime('2999-01-02T00:00:00Z');
  expect(() => openPack(original)).toThrow(/ended on 2999-01-01/);
});
