import { expect, it } from 'vitest';
import { executorOf } from '../../src/build/executors/index.js';
import { queueAddress } from '../../src/build/executors/queue/address.js';
import { exchange, seal, throwAwayKey, unseal } from '../../src/build/executors/queue/seal.js';

const SECRET = { DESKWORK_QUEUE_SECRET: 'f0'.repeat(16) };

it.each([
  [
    'redis://queue.test',
    'redis://queue.test:6379',
    { host: 'queue.test', port: 6379, db: 0, password: 'from env' },
  ],
  [
    ' REDIS://u:p%40ss@[::1]:7000/2\r\n',
    'redis://[::1]:7000/2',
    { host: '::1', db: 2, username: 'u', password: 'p@ss' },
  ],
  [
    'valkeys://:p@ss@queue.test:1/',
    'valkeys://queue.test:1/',
    { password: 'p@ss', tls: { servername: 'queue.test' } },
  ],
  ['unix:///run/my queue.sock?wait=5', 'unix:///run/my%20queue.sock', { path: '/run/my queue.sock' }],
])('understands %j', (typed, shown, redis) => {
  expect(queueAddress(typed, { ...SECRET, DESKWORK_QUEUE_PASSWORD: 'from env\r\n' })).toMatchObject({
    shown,
    redis,
  });
});

it.each([
  'queue.test:6379',
  'https://:sesame@queue.test',
  'redis://',
  'redis://:ses/sesame@queue.test',
  'redis://u:12/sesame@queue.test',
  'redis://u:12#sesame@queue.test',
  'redis://u:12?sesame@queue.test',
  'redis://:sesame%@queue.test',
  'redis://queue.test?password=sesame',
  'redis://:sesame@queue.test?ca=ca.pem',
  'rediss://:sesame@queue.test?ca=absent.pem',
  'rediss://:sesame@queue.test?ca=package.json',
  'rediss://:sesame@queue.test?cert=package.json',
  'redis://:sesame@queue.test?wait=soon',
])('refuses %s without quoting its password', (typed) => {
  expect(() => queueAddress(typed, SECRET)).toThrow(
    expect.objectContaining({ exitCode: 2, message: expect.not.stringContaining('sesame') }),
  );
});

it.each([{}, { DESKWORK_QUEUE_SECRET: 'short' }, { ...SECRET, DESKWORK_QUEUE_PASSWORD: 'f0'.repeat(16) }])(
  'needs a long secret that the server does not know: %o',
  (environment) => {
    expect(() => queueAddress('redis://queue.test', environment)).toThrow(/needs DESKWORK_QUEUE_SECRET/);
  },
);

it('does not let --jobs pass unheeded beside a queue', () => {
  expect(() => executorOf({ queue: 'redis://queue.test', jobs: 4 })).toThrow(/to each worker/);
});

it('opens a sealed value only unchanged, with its key and under its label', () => {
  const key = throwAwayKey();
  const sealed = seal(key, 'part 1', Buffer.from('Wrenfield'));
  expect(String(unseal(key, 'part 1', sealed))).toBe('Wrenfield');
  const altered = Buffer.from(sealed.map((byte, at) => (at === 14 ? byte ^ 1 : byte)));
  const wrong = [
    unseal(throwAwayKey(), 'part 1', sealed),
    unseal(key, 'part 2', sealed),
    unseal(key, 'part 1', altered),
    unseal(key, 'part 1', sealed.subarray(0, 5)),
  ];
  expect(wrong).toEqual([undefined, undefined, undefined, undefined]);
});

it('gives two sides of an exchange one key, and a third another', () => {
  const [build, worker, other] = [exchange('s'), exchange('s'), exchange('s')];
  const stranger = exchange('t');
  expect(stranger.keyWith(build.publicKey)).not.toEqual(build.keyWith(stranger.publicKey));
  expect(worker.keyWith(build.publicKey)).toEqual(build.keyWith(worker.publicKey));
  expect(other.keyWith(build.publicKey)).not.toEqual(build.keyWith(worker.publicKey));
});
