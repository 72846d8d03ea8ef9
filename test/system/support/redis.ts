import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { scratch, write } from '../../build/folders.js';
import { started } from './product.js';

// Every build and worker that a test starts inherits it.
process.env.DESKWORK_QUEUE_SECRET = '5e'.repeat(32);

const SERVER = process.env.DESKWORK_TEST_SERVER ?? 'redis-server';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A server of the test's own, on a socket in its own folder. It saves nothing unless `settings` say so. */
export async function redisServer(settings: string[] = [], password?: string) {
  const directory = scratch();
  const socket = join(directory, 'socket');
  const args = [
    '--port',
    '0',
    '--bind',
    '127.0.0.1',
    '--unixsocket',
    socket,
    '--dir',
    directory,
    '--save',
    '',
    ...settings,
  ];
  const launch = () => started(SERVER, args).says(/ready to accept connections/i);
  let run = await launch();
  return {
    directory,
    url: `unix://${socket}`,
    signal: (signal: NodeJS.Signals) => run.child.kill(signal),
    kill: () => run.stop(),
    async start() {
      run = await launch();
    },
    async ask<Reply>(question: (redis: Redis) => Promise<Reply>) {
      const redis = new Redis({ path: socket, password });
      return question(redis).finally(() => redis.disconnect());
    },
  };
}

/** A private authority, and a certificate from it that serves for 127.0.0.1 and for a client. */
export function certificates() {
  const cwd = write(scratch(), { names: 'subjectAltName=IP:127.0.0.1' });
  const newKey = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
  for (const command of [
    `req -x509 ${newKey} -keyout ca.key -out ca.pem -subj /CN=authority -days 2`,
    `req ${newKey} -keyout key.pem -out request -subj /CN=queue`,
    'x509 -req -in request -CA ca.pem -CAkey ca.key -set_serial 2 -extfile names -days 2 -out cert.pem',
  ]) {
    execFileSync('openssl', command.split(' '), { cwd, stdio: 'pipe' });
  }
  return { ca: join(cwd, 'ca.pem'), cert: join(cwd, 'cert.pem'), key: join(cwd, 'key.pem') };
}
