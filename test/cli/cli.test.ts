import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ProgressLine } from '../../src/cli/progress.js';
import { hashesIn } from '../../src/pack/manifest.js';
import { built, estate, KEY_FILE, scratch, spendList, tasksOf, write } from '../build/estates.js';

const MAIN = ['--import', 'tsx', 'src/cli/main.ts'];
const deskwork = (args, input = '') =>
  spawnSync(process.execPath, [...MAIN, ...args], { encoding: 'utf8', input });

it('builds on threads to the same bytes as inline, then serves and checks the pack', async () => {
  const files = { 'spend.csv': spendList(), 'Wrenfield.pdf': '%PDF-1.4 cut' };
  const [place, twin] = [estate(files), estate(files)];
  const run = deskwork(['build', place.folder, '--out', place.out, '--key-file', KEY_FILE, '--jobs', '1']);
  expect(run).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Not ready to deliver: nobody.* \d+ observed .*tasks/s),
  });
  expect(run.stderr).toContain('Reading files: 0 of 2');
  expect(run.stdout + run.stderr).not.toMatch(/Wrenfield|Quillfeather/);
  const pack = join(place.out, 'pack');
  expect(hashesIn(pack)).toEqual(hashesIn((await built(twin)).pack));

  const server = spawn(process.execPath, [...MAIN, 'serve', pack, '--port', '0'], {
    env: { ...process.env, DESKWORK_TOKEN: 'open-sesame' },
  });
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    expect(String(await once(server.stderr, 'data'))).toMatch(/Its consent allows: .*Do not publish it/);
    const start = (headers) =>
      fetch(`${url}/episodes`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ task_id: tasksOf(place.out)[0].id }),
      });
    expect((await start({})).status).toBe(401);
    expect(await (await start({ authorization: 'Bearer open-sesame' })).json()).toHaveProperty('episode_id');
  } finally {
    server.kill();
  }
  expect(await once(server, 'exit')).toEqual([0, null]);

  appendFileSync(join(pack, 'README.md'), ' ');
  expect(deskwork(['check', pack])).toMatchObject({
    status: 4,
    stdout: expect.stringContaining('README.md has changed'),
  });
});

it('exits with 3 without consent, and with 5 once it is given and there is nothing to mine', () => {
  const [folder, out] = [scratch(), scratch()];
  expect(deskwork(['build', folder, '--out', out])).toMatchObject({ status: 3, stdout: '' });
  const flags = [
    '--source',
    'insolvency-estate',
    '--organisation',
    'Oak: & Sons',
    '--grantor',
    'Osric Thrale',
  ];
  expect(deskwork(['consent', folder, ...flags], 'administrator\ntrain, evaluate\n').status).toBe(0);
  expect(readFileSync(join(folder, 'consent.yaml'), 'utf8')).toContain('capacity: administrator');
  expect(deskwork(['build', folder, '--out', out])).toMatchObject({
    status: 5,
    stdout: expect.stringMatching(/^Not ready to deliver: no task/),
  });
});

it.each([
  [['build', 'somewhere'], /--out/],
  [['build', 'somewhere', '--out', 'x', '--jobs', '0'], /whole number/],
  [['withdraw', 'somewhere'], /--person or --path/],
  [['check', 'docs'], /not a pack/],
  [['consent', write(scratch(), { 'consent.yaml': '' })], /--force/],
])('answers %j with exit 2 and advice', (args, advice) => {
  const { status, stdout, stderr } = deskwork(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it('logs progress with an estimate, sparingly, when stderr is not a terminal', () => {
  const lines = [];
  let now = 0;
  const progress = new ProgressLine({ write: (line) => lines.push(line) }, () => now);
  for (let done = 0; done <= 6; done++, now += 1000) progress.show({ stage: 'Reading', done, total: 305 });
  expect(lines).toEqual(['Reading: 0 of 305\n', 'Reading: 5 of 305, about 5 min left\n']);
});
