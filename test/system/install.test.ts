import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import { documentsOf, spendList, tasksOf } from '../build/estates.js';
import { scratch, write } from '../build/folders.js';
import { KEY_FILE, SCAN, sampled, started } from './support/product.js';
import { redisServer } from './support/redis.js';

// docs/architecture.md lists these three settings.
const {
  DESKWORK_INSTALL_FROM: FROM = 'tarball',
  DESKWORK_NODE: NODE,
  DESKWORK_OPTIMISE: OPTIMISE,
} = process.env;

const home = write(scratch(), { 'package.json': '{"private": true}' });
const program = join(home, 'node_modules/.bin/deskwork');
const chosenNode = NODE
  ? { PATH: join(NODE, 'bin') + delimiter + process.env.PATH, npm_config_nodedir: NODE }
  : {};
// `npm run` tells its children where the checkout is.
const outside = { ...chosenNode, NODE_PATH: undefined, npm_config_local_prefix: undefined };

const UNPLUGGED = ['unshare', '-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const mayUnplug = spawnSync(UNPLUGGED[0], [...UNPLUGGED.slice(1), 'true']).status === 0;

async function succeeds(cwd: string, [command, ...args]: string[], env = {}) {
  const { code, output } = await started(command, args, { cwd, env: { ...outside, ...env } }).ended;
  expect(code, output).toBe(0);
  return output;
}

function offline(...command: string[]) {
  const NODE_OPTIONS = `--require ${JSON.stringify(resolve('test/system/support/no-network.cjs'))}`;
  return succeeds(home, [...(mayUnplug ? UNPLUGGED : []), ...command], { NODE_OPTIONS });
}

/** What a fresh clone would hold, with no `dist`, and less the large sample. */
function freshSource() {
  const source = scratch();
  const listed = execFileSync(
    'git',
    ['ls-files', '-coz', '--exclude-standard', ':!samples', ':!node_modules'],
    { encoding: 'utf8' },
  );
  for (const path of listed.split('\0').filter(existsSync)) cpSync(path, join(source, path));
  return source;
}

async function packageFrom(source: string) {
  if (FROM === 'git') {
    const commit = '-c user.name=test -c user.email=test@example.test commit -qm source';
    for (const step of ['init -q', 'add -A', commit]) await succeeds(source, ['git', ...step.split(' ')]);
    return `git+${pathToFileURL(source)}`;
  }
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
  await succeeds(source, ['npm', 'pack', '--silent']);
  return join(
    source,
    readdirSync(source).find((name) => name.endsWith('.tgz')),
  );
}

beforeAll(async () => {
  // Every install script runs. Where SQLite must be compiled, leaving out the optimiser saves most of the time.
  const flags = OPTIMISE ? {} : { CFLAGS: '-O0', CXXFLAGS: '-O0' };
  await succeeds(home, ['npm', 'install', '--prefer-offline', await packageFrom(freshSource())], flags);
  const version = await offline('node', '--version');
  console.log(
    `Installed from ${FROM} on Node ${version.trim()}, and run ${mayUnplug ? 'in an empty network namespace' : 'with sockets refused'}.`,
  );
}, 3_600_000);

it('builds with OCR, checks, exports, grades a job and reviews with no network', async () => {
  write(sampled(join(home, 'estate'), [SCAN]), { 'spend.csv': spendList() });
  await offline(program, 'build', 'estate', '--out', 'out', '--key-file', KEY_FILE, '--jobs', '1');
  const documents = ['train', 'heldout'].flatMap((half) => documentsOf(join(home, 'out'), half));
  expect(documents.find(({ path }) => path.endsWith('.png'))?.text).toMatch(/total[\s\S]*\d\.\d\d/i);

  await offline(program, 'check', 'out/pack');
  for (const format of ['verifiers', 'corpus']) {
    await offline(program, 'export', 'out/pack', '--to', format, '--out', format);
    expect(readFileSync(join(home, format, 'README.md'), 'utf8')).not.toBe('');
  }
  const job = tasksOf(join(home, 'out')).find(({ maker, canary }) => maker && !canary);
  for (const [folder, reward, ...flags] of [
    ['untouched', 0],
    ['solved', 1, '--solved'],
  ] as const) {
    await offline(program, 'desk', 'out/pack', '--task', job.id, '--out', folder, ...flags);
    const graded = await offline(program, 'grade', 'out/pack', '--task', job.id, folder, '--json');
    expect(JSON.parse(graded.match(/^\{.*/m)[0])).toMatchObject({ reward });
  }
  const served = await offline('node', resolve('test/system/support/open-workbench.mjs'), program, 'out');
  expect(served).toMatch(/^\/ 200 \d+\n\/page.js 200 \d{5,}\n\/api\/status 200 \d+$/m);
}, 900_000);

it('is a library, and a worker for it', async () => {
  const { url } = await redisServer();
  const worker = await started(program, ['worker', '--queue', url], { cwd: home, env: outside }).says(
    /is ready/,
  );
  write(sampled(join(home, 'note'), []), { 'a.txt': 'The order for the doors was sent today.' });
  const call = `import { build } from 'deskwork';
    console.log((await build('note', { out: 'queued', queue: process.argv[1] })).report.intake.used);`;
  expect(await offline('node', '--input-type=module', '-e', call, url)).toBe('1\n');
  expect((await worker.stop('SIGTERM')).output).toMatch(/Stopped after \d{2,} jobs/);
}, 900_000);
