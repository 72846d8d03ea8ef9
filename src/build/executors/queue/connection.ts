import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../../model/errors.js';
import { PASSWORD_VARIABLE, type QueueAddress } from './address.js';

const FIRST_ANSWER_MS = 10_000;
const RECONNECT_MS = 500;

const ADVICE: [RegExp, string][] = [
  [
    /WRONGPASS|NOAUTH|\bAUTH\b/,
    `Give the right password in ${PASSWORD_VARIABLE}, and any user's name in the URL.`,
  ],
  [/NOPERM/, 'Let this user run all commands on the keys deskwork:*.'],
  [
    /certificate required|bad certificate|unknown ca/i,
    'Add cert=FILE and key=FILE that the server trusts to the URL.',
  ],
  [/altnames/, "Use the host name that the server's certificate gives."],
  [
    /certificate/i,
    "Add ?ca=FILE to the URL, with the certificate of the authority that signed the server's.",
  ],
  [/^OOM/, "Raise the server's maxmemory, and run the command again."],
  [/^MISCONF/, 'The server cannot save. Free its disk or turn saving off, and run the command again.'],
  [/DB index/, 'Choose a database that the server has.'],
];
const IF_PLAIN = 'Check that Redis or Valkey runs there. If it uses TLS, begin the URL with rediss://.';
const IF_TLS =
  'Check that Redis or Valkey runs there with TLS. If it wants a client certificate, add cert=FILE and key=FILE to the URL.';

/** Fails at once if the server cannot be used. After that it reconnects for ever, and commands wait for it. */
export async function connect(address: QueueAddress): Promise<Redis> {
  const redis = new Redis({
    ...address.redis,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    keepAlive: 10_000,
    disconnectTimeout: 100,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), FIRST_ANSWER_MS);
      // The listener stays, since ioredis prints errors that nobody hears.
      redis.on('error', reject);
      redis
        .connect()
        .then(() => redis.ping())
        .then(resolve, reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw serverError(address, error);
  } finally {
    clearTimeout(timer);
  }
}

/** It has no `cause`, because ioredis keeps the failed command, password and all, on its errors. */
export function serverError({ shown, redis: { password, tls } }: QueueAddress, error: unknown): InputError {
  // Node reports a name with several addresses as an error that has a code and no message.
  const said = messageOf(error).trim() || String((error as NodeJS.ErrnoException).code);
  const advice = ADVICE.find(([pattern]) => pattern.test(said))?.[1] ?? (tls ? IF_TLS : IF_PLAIN);
  const safe = (password ? said.replaceAll(password, '…') : said).replace(/\.$/, '');
  return new InputError(`Cannot use the queue at ${shown}: ${safe}. ${advice}`);
}

/** For tidying up, which a server that has gone must not hold back. */
export async function briefly(work: Promise<unknown>, ms = 3000): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
    work.then(resolve, resolve);
  });
  clearTimeout(timer);
}
