import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { describe, it, vi } from 'vitest';
import { JobFailure } from '../../src/build/executors/executor.js';
import { queueAddress } from '../../src/build/executors/queue/address.js';
import { QueueExecutor } from '../../src/build/executors/queue/executor.js';
import { versionWith } from '../../src/build/executors/queue/protocol.js';
import { readJob } from '../../src/build/read/process-file.js';
import { scratch } from '../build/folders.js';
import { compiled, started, until } from './support/product.js';
import { certificates, freePort, redisServer } from './support/redis.js';

vi.setConfig({ testTimeout: 900_000 });

const CODE = compiled('dist/src/build/executors/queue');

// These builds run from source and their workers compiled, which would count as two versions.
const moodyWorker = (url, version = versionWith(process.env.DESKWORK_QUEUE_SECRET), env = {}) =>
  started(process.execPath, ['test/system/support/moody-worker.mjs', CODE, url, version], { env }).says(
    /ready/,
  );
const open = (url, options = {}, environment = {}) =>
  QueueExecutor.open(queueAddress(url, { ...process.env, ...environment }), {
    secondsPerFile: 120,
    ...options,
  });
const job = (text, options = {}) => ({
  kind: readJob,
  setup: undefined,
  input: { bytes: Buffer.from(text), options },
});
const outcome = (executor, text) =>
  executor
    .run(job(text))
    .catch((error) => (error instanceof JobFailure ? `set aside: ${error.message}` : error));
const stopsBuild = (pattern) => ({ exitCode: 2, message: pattern });

describe.concurrent('a queue', () => {
  it('tries a file again, sets it aside in the words of the thread pool, and keeps builds apart', async ({
    expect,
  }) => {
    const server = await redisServer(['--appendonly', 'yes', '--auto-aof-rewrite-percentage', '0']);
    const worker = await moodyWorker(server.url);
    const [first, second] = await Promise.all([open(server.url), open(server.url, { secondsPerFile: 1 })]);
    const large = Buffer.concat([Buffer.from('echo '), randomBytes(5_500_000)]);
    const [echoed, ...outcomes] = await Promise.all([
      outcome(first, large),
      ...['throw Wrenfield', `flaky ${join(scratch(), 'tried')}`, 'first'].map((text) =>
        outcome(first, text),
      ),
      outcome(second, 'hang'),
    ]);
    expect(large.equals(echoed[0])).toBe(true);
    expect(outcomes).toEqual([
      'set aside: The reader crashed on it (bad table of Wrenfield). Save the file again from the program that made it.',
      ['flaky'],
      ['first'],
      expect.stringContaining('set aside: Reading took over 1 seconds'),
    ]);
    const slow = outcome(first, 'slow 500');
    await second.close();
    expect(await slow).toEqual(['slow']);
    await first.close();
    const found = await started('grep', ['-r', '-D', 'skip', '-l', 'Wrenfield', server.directory]).ended;
    expect(found).toMatchObject({ code: 1, output: '' });
    expect((await worker.stop()).output).not.toContain('Wrenfield');
  });

  it('sets aside a file that kills every worker, but not its neighbours', async ({ expect }) => {
    const server = await redisServer();
    const executor = await open(server.url);
    const all = Promise.all(['slow 1500', 'deadly 500', 'slow 1500'].map((text) => outcome(executor, text)));
    let deaths = 0;
    while (await Promise.race([(await moodyWorker(server.url)).ended, all.then(() => false)])) deaths++;
    expect(await all).toEqual([
      ['slow'],
      expect.stringMatching(/^set aside: The reader crashed on it/),
      ['slow'],
    ]);
    expect(deaths).toBe(3);
    await executor.close();
  });

  it('sends again what a server forgets in a restart', async ({ expect }) => {
    const server = await redisServer();
    const worker = await moodyWorker(server.url);
    const executor = await open(server.url);
    const all = Promise.all(Array.from({ length: 6 }, () => outcome(executor, 'slow 1000')));
    await until('a file in hand', async () => (await server.ask((redis) => redis.keys('*:lock'))).length);
    await server.kill();
    await server.start();
    expect(await all).toEqual(Array(6).fill(['slow']));
    expect(executor.slots).toBe(6);
    await Promise.all([executor.close(), worker.stop()]);
  });

  it('refuses a worker of another version, and says so on both sides', async ({ expect }) => {
    const server = await redisServer();
    const worker = await moodyWorker(server.url, '0.0.1');
    const executor = await open(`${server.url}?wait=2`);
    expect(await outcome(executor, 'a')).toMatchObject(
      stopsBuild(expect.stringMatching(/No worker has answered .* version 0.0.1 are refused/)),
    );
    await worker.says(/refuses this worker, which is 0.0.1/);
    await Promise.all([executor.close(), worker.stop()]);
    expect(await server.ask((redis) => redis.keys('deskwork:build*'))).toEqual([]);
  });

  it('gives a worker with another secret no key, even if it is on the right queue', async ({ expect }) => {
    const server = await redisServer(['--appendonly', 'yes', '--appendfsync', 'always']);
    const stranger = await moodyWorker(server.url, undefined, { DESKWORK_QUEUE_SECRET: 'x'.repeat(32) });
    const executor = await open(server.url);
    const answer = outcome(executor, 'first');
    const written = async (text) =>
      (await started('grep', ['-rc', '-D', 'skip', text, server.directory]).ended).output.match(/:[1-9]\d*/);
    await until(
      'it to ask for the key twice',
      async () => Number((await written('"proof"'))?.[0].slice(1)) > 1,
    );
    expect(await written('"sealed"')).toBeNull();
    await stranger.stop();
    const worker = await moodyWorker(server.url);
    expect(await answer).toEqual(['first']);
    expect(await written('"sealed"')).not.toBeNull();
    await Promise.all([executor.close(), worker.stop()]);
  });

  it("stops the build when a worker lacks the recipe's OCR engine, and blames no file", async ({
    expect,
  }) => {
    const server = await redisServer();
    await moodyWorker(server.url);
    const executor = await open(server.url);
    const options = { ocr: { engine: 'pp-ocr' as const, model: join(scratch(), 'absent') } };
    await expect(executor.run(job('a', options))).rejects.toMatchObject(
      stopsBuild(expect.stringMatching(/A worker cannot do its job/)),
    );
    await executor.close();
  });

  it.for(['SIGKILL', 'SIGSTOP'] as const)('gives up on a server after %s', async (signal, { expect }) => {
    const server = await redisServer();
    const executor = await open(`${server.url}?wait=2`);
    server.signal(signal);
    expect(await outcome(executor, 'a')).toMatchObject(
      stopsBuild(expect.stringMatching(/has not answered for 2 s/)),
    );
    await executor.close();
  });

  it('says when the server is full', async ({ expect }) => {
    const server = await redisServer(['--maxmemory', '4mb']);
    const executor = await open(server.url);
    expect(await outcome(executor, randomBytes(9_000_000))).toMatchObject(
      stopsBuild(expect.stringMatching(/Raise the server's maxmemory/)),
    );
    await executor.close();
  });

  it('names what is wrong with a connection, and never the password', async ({ expect }) => {
    const [{ ca, cert, key }, port] = [certificates(), await freePort()];
    const server = await redisServer([
      ...['--tls-port', `${port}`, '--tls-ca-cert-file', ca, '--tls-cert-file', cert, '--tls-key-file', key],
      ...['--requirepass', 'right:one'],
    ]);
    const [place, files] = [`127.0.0.1:${port}`, `?ca=${ca}&cert=${cert}&key=${key}`];
    for (const [url, pattern] of [
      [`rediss://:sesame@${place}${files}`, /Give the right password/],
      [`rediss://${place}${files}`, /Give the right password/],
      [`rediss://:sesame@${place}`, /Add \?ca=FILE/],
      [`rediss://:sesame@${place}?ca=${certificates().ca}`, /Add \?ca=FILE/],
      [`rediss://:sesame@${place}?ca=${ca}`, /cert=FILE and key=FILE/],
      [`rediss://:right%3Aone@${place}/99${files}`, /Choose a database/],
      [`redis://:sesame@${place}`, /rediss:/],
      [`unix://${join(scratch(), 'nothing')}`, /Check that Redis or Valkey runs there/],
    ] as const) {
      const error = await open(url).catch((thrown) => thrown);
      expect.soft(error, url).toMatchObject(stopsBuild(expect.stringMatching(pattern)));
      expect.soft(`${error.stack} ${error.cause}`).not.toMatch(/sesame|right:one/);
    }
    await (await open(`rediss://:right%3Aone@${place}/3${files}`)).close();
    await (await open(server.url, {}, { DESKWORK_QUEUE_PASSWORD: 'right:one\n' })).close();
  });
});
