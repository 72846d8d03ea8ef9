import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { hashesIn } from '../../src/pack/manifest.js';
import { estate, spendList } from '../build/estates.js';
import { scratch } from '../build/folders.js';
import { buildArguments, compiled, deskwork, KEY_FILE, started } from './support/product.js';

vi.setConfig({ testTimeout: 900_000 });

// DESKWORK_DISK_GROWTH=1.05 tries many more sizes.
const GROWTH = process.env.DESKWORK_DISK_GROWTH ?? '2';
const mayMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratch()]).status === 0;

const { folder, out } = estate({
  'spend.csv': spendList(),
  'note.txt': 'The order for the doors was sent today.',
});
const packOf = (place) => hashesIn(join(place, 'pack'));
let reference: Record<string, string>;

beforeAll(async () => {
  const { code, output } = await deskwork(buildArguments(folder, out)).ended;
  expect(code, output).toBe(0);
  reference = packOf(out);
});

it('explains a limit on the size of files, and keeps the last batch', async () => {
  const limited = [
    '-c',
    'ulimit -f 40; exec "$@"',
    'sh',
    process.execPath,
    compiled(),
    ...buildArguments(folder, out),
  ];
  expect(await started('sh', limited).ended).toMatchObject({
    code: 2,
    output: expect.stringContaining('nothing is lost'),
  });
  expect(packOf(out)).toEqual(reference);
  expect(readdirSync(join(out, 'batches'))).toEqual(['1']);
});

it.runIf(mayMount)(
  'explains a full disk at any stage, and ends in the same bytes once there is room',
  async () => {
    const copy = join(scratch(), 'out');
    const script = [
      'test/system/support/fill-disk.mjs',
      compiled('dist/src/index.js'),
      folder,
      KEY_FILE,
      scratch(),
      copy,
      GROWTH,
    ];
    const { code, output } = await started('unshare', ['-rm', process.execPath, ...script]).ended;
    expect(code, output).toBe(0);
    const failures = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const stages = new Set(failures.map(({ stage }) => stage));
    console.log(`${failures.length} full disks, in: ${[...stages].join('; ')}`);
    expect(stages.size).toBeGreaterThan(1);
    expect(
      failures.filter(
        ({ exitCode, message, pack }) => exitCode !== 2 || pack || !/disk (is|may be) full/.test(message),
      ),
    ).toEqual([]);
    expect(packOf(copy)).toEqual(reference);
    expect(readdirSync(join(copy, 'batches'))).toEqual(['1']);
  },
);
