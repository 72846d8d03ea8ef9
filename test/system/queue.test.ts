import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, vi } from 'vitest';
import { chosenFamilies } from '../../src/domains/families.js';
import { filesIn, hashesIn } from '../../src/pack/manifest.js';
import { scratch } from '../build/folders.js';
import { buildArguments, deskwork, KEY, SCAN, sampled, smallEstate, until } from './support/product.js';
import { certificates, freePort, redisServer } from './support/redis.js';

vi.setConfig({ testTimeout: 900_000 });

const PASSWORD = 'p@ss/w#rd 7Qx';
const env = { DESKWORK_QUEUE_PASSWORD: PASSWORD, DESKWORK_DEBUG: '1' };

const folder = sampled(smallEstate(), [SCAN]);
const reference = join(scratch(), 'out');
const packOf = (out) => hashesIn(join(out, 'pack'));
const contentsOf = (directory) =>
  filesIn(directory)
    .filter((name) => name !== 'socket')
    .map((name) => readFileSync(join(directory, name), 'latin1'))
    .join();

let server: Awaited<ReturnType<typeof redisServer>>;
let url: string;
let workers: ReturnType<typeof deskwork>[];

const TMPDIR = scratch();
const startWorker = () =>
  deskwork(['worker', '--queue', url, '--jobs', '1'], { ...env, TMPDIR }).says(/is ready/);
const keys = (pattern) => server.ask((redis) => redis.keys(pattern));
const filesInHand = async () => (await keys('deskwork:files-*:lock')).length;

function startBuild() {
  const out = join(scratch(), 'out');
  return { out, run: deskwork([...buildArguments(folder, out), '--queue', url], env) };
}

async function expectSameBytes({ out, run }) {
  const { code, output } = await run.ended;
  expect(code, output).toBe(0);
  expect(packOf(out)).toEqual(packOf(reference));
  expect(output + contentsOf(out)).not.toContain(PASSWORD);
}

// TLS with a private authority and client certificates, a user with a password, and a log of every write.
beforeAll(async () => {
  const [{ ca, cert, key }, port] = [certificates(), await freePort()];
  server = await redisServer(
    [
      ...['--tls-port', `${port}`, '--tls-ca-cert-file', ca, '--tls-cert-file', cert, '--tls-key-file', key],
      ...[
        '--requirepass',
        'admin',
        '--user',
        'clerk',
        'on',
        `>${PASSWORD}`,
        '~deskwork:*',
        '+@all',
        '-@admin',
      ],
      ...['--appendonly', 'yes', '--auto-aof-rewrite-percentage', '0', '--rdbcompression', 'no'],
    ],
    'admin',
  );
  url = `rediss://clerk@127.0.0.1:${port}?ca=${ca}&cert=${cert}&key=${key}`;
  const threads = deskwork(buildArguments(folder, reference));
  workers = await Promise.all([startWorker(), startWorker()]);
  const { code, output } = await threads.ended;
  expect(code, output).toBe(0);
});

it("two workers give the thread pool's bytes, and leave nothing of the build on the server", async () => {
  await expectSameBytes(startBuild());
  expect(await keys('deskwork:build*')).toEqual([]);
  expect(await keys('deskwork:files-*:t*')).toEqual([]);
});

it('gives the same bytes when a worker is killed with a file in hand', async () => {
  const build = startBuild();
  // Each has one thread, so with two files in hand the frozen worker holds one.
  await until('both workers to hold a file', async () => {
    workers[0].child.kill('SIGSTOP');
    if ((await filesInHand()) === 2) return true;
    workers[0].child.kill('SIGCONT');
  });
  await workers[0].stop();
  await expectSameBytes(build);
  expect(contentsOf(server.directory)).toMatch(/\bstc\b/);
  workers[0] = await startWorker();
});

it('gives the same bytes when a worker is killed while it makes tasks, and leaves no copy of a half', async () => {
  const build = startBuild();
  const itsCopies = () => readdirSync(TMPDIR).filter((name) => name.includes(`-${workers[0].child.pid}-`));
  await until('the worker to fetch a half', () => build.run.over || itsCopies().length > 0);
  await workers[0].stop();
  expect(itsCopies()).not.toEqual([]);
  await expectSameBytes(build);
  workers[0] = await startWorker();
  await until('the copies to go', () => readdirSync(TMPDIR).length === 0, 30);
});

it('gives the same bytes when the server is killed and starts again', async () => {
  const build = startBuild();
  await until('a file to be in hand', filesInHand);
  await server.kill();
  await workers[1].says(/Trying again/);
  expect(build.run.output).not.toContain('Learning names');
  await server.start();
  await expectSameBytes(build);
});

it('goes on after a killed build, whose leftovers all expire', async () => {
  const { out, run } = startBuild();
  await until('a file to be in hand', filesInHand);
  await run.stop();
  const lives = await server.ask(async (redis) => {
    await redis.save();
    return Promise.all((await redis.keys('deskwork:build*')).map((key) => redis.ttl(key)));
  });
  expect(lives.length).toBeGreaterThan(2);
  expect(lives.filter((seconds) => seconds === -1 || seconds > 300)).toEqual([]);
  await expectSameBytes({ out, run: deskwork([...buildArguments(folder, out), '--queue', url], env) });
});

it('withdraws on the queue, where the workers read a file that has come since and make the tasks', async () => {
  sampled(folder, [['Mail/Sent', 7]]);
  const tickets = () => server.ask(async (redis) => redis.get((await redis.keys('deskwork:files-*:id'))[0]));
  const before = Number(await tickets());
  const { output } = await deskwork(['withdraw', reference, '--path', 'Bank/**', '--queue', url], env).ended;
  expect(output).toMatch(/Withdrew 6 documents.*Pack, batch 2/s);
  expect(Number(await tickets())).toBe(before + 1 + 2 * chosenFamilies({}).length);
});

it("never wrote a document's words, name or hash, or the key, to the server's disk", () => {
  const saved = contentsOf(server.directory);
  expect(saved.length).toBeGreaterThan(contentsOf(folder).length);
  const traces = Object.entries(hashesIn(folder)).flatMap(([path, hash]) => {
    const bytes = readFileSync(join(folder, path)).subarray(0, 48);
    return [
      path.split('/').at(-1),
      hash,
      ...(['latin1', 'base64', 'hex'] as const).map((form) => bytes.toString(form)),
    ];
  });
  traces.push(
    'Quillmarsh',
    'Plyndale',
    'Voltermere',
    KEY,
    Buffer.from(KEY, 'hex').toString('latin1'),
    PASSWORD,
    process.env.DESKWORK_QUEUE_SECRET,
    'SQLite format',
  );
  const printed = workers.map(({ output }) => output).join();
  expect(traces.filter((trace) => saved.includes(trace) || printed.includes(trace))).toEqual([]);
});

it('stops a worker cleanly on a signal, also when the server has gone', async () => {
  const stopped = { code: 0, output: expect.stringMatching(/Stopped after [1-9]\d* job/) };
  expect(await workers[0].stop('SIGTERM')).toMatchObject(stopped);
  await server.kill();
  expect(await workers[1].stop('SIGTERM')).toMatchObject(stopped);
});
