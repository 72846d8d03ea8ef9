import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import type { RedisOptions } from 'ioredis';
import { z } from 'zod';
import { InputError, messageOf } from '../../../model/errors.js';
import { decodeText } from '../../../text/encodings.js';

export const PASSWORD_VARIABLE = 'DESKWORK_QUEUE_PASSWORD';
const SECRET_VARIABLE = 'DESKWORK_QUEUE_SECRET';
/** Whoever reads the server can try guesses against a worker's proof at leisure. */
const SHORTEST_SECRET = 32;

/** Where a queue's server is. Only `shown` may be printed. */
export interface QueueAddress {
  shown: string;
  redis: Pick<RedisOptions, 'host' | 'port' | 'path' | 'db' | 'username' | 'password' | 'tls'>;
  /** What the builds and their workers share, and the server never gets. */
  secret: string;
  /** How long a build waits for a lost server, or for a worker. */
  waitSeconds: number;
}

const SCHEMES = ['redis:', 'rediss:', 'valkey:', 'valkeys:', 'unix:'];
const DEFAULT_PORT = 6379;
const FORM = `Write it as redis://host:port/db, rediss://… for TLS, or unix:///path. Give a password in ${PASSWORD_VARIABLE}, or percent-encoded.`;

const file = z.string().min(1).optional();
const settingsSchema = z.strictObject({
  ca: file,
  cert: file,
  key: file,
  wait: z.coerce.number().int().positive().default(120),
});
type Settings = z.infer<typeof settingsSchema>;

/** No message quotes what was typed: in a URL that cannot be understood, any part may be the password. */
export function queueAddress(typed: string, environment = process.env): QueueAddress {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : undefined;
  if (!url || !SCHEMES.includes(url.protocol) || url.hash) throw malformed();
  const isSocket = url.protocol === 'unix:';
  const wellPlaced = isSocket
    ? !url.host && /^\/[^@]+$/.test(url.pathname)
    : url.hostname && /^(\/\d*)?$/.test(url.pathname);
  if (!wellPlaced) throw malformed();

  const parsed = settingsSchema.safeParse(Object.fromEntries(url.searchParams));
  if (!parsed.success) {
    throw new InputError(
      'After "?", the queue\'s URL may have ca=FILE, cert=FILE, key=FILE and wait=SECONDS, joined by "&".',
    );
  }
  const port = url.port ? Number(url.port) : DEFAULT_PORT;
  const place = isSocket
    ? { path: decoded(url.pathname) }
    : { host: url.hostname.replace(/^\[|\]$/g, ''), port, db: Number(url.pathname.slice(1)) };
  const tls = tlsOf(url, parsed.data);
  // A password that was read from a file often keeps its line end.
  const password =
    decoded(url.password) || environment[PASSWORD_VARIABLE]?.replace(/\r?\n$|\r$/, '') || undefined;
  const secret = environment[SECRET_VARIABLE]?.trim() ?? '';
  if (secret.length < SHORTEST_SECRET || secret === password) {
    throw new InputError(
      `A queue needs ${SECRET_VARIABLE}, the same for the build and its workers. Make one with "openssl rand -hex 32". It must have at least ${SHORTEST_SECRET} characters, and differ from the server's password.`,
    );
  }
  return {
    secret,
    shown: `${url.protocol}//${isSocket ? '' : `${url.hostname}:${port}`}${url.pathname}`,
    waitSeconds: parsed.data.wait,
    redis: {
      ...place,
      username: decoded(url.username) || undefined,
      password,
      tls,
    },
  };
}

function tlsOf(url: URL, settings: Settings): RedisOptions['tls'] {
  const { ca, cert, key } = settings;
  if (!['rediss:', 'valkeys:'].includes(url.protocol)) {
    if (ca ?? cert ?? key)
      throw new InputError("The queue's URL names a certificate, so begin it with rediss://.");
    return undefined;
  }
  if (!cert !== !key)
    throw new InputError("The queue's URL must have both cert=FILE and key=FILE, or neither.");
  const pems = { ca: pem('ca', ca), cert: pem('cert', cert), key: pem('key', key) };
  try {
    createSecureContext(pems);
  } catch (error) {
    throw new InputError(
      `The queue's cert and key cannot be used (${messageOf(error)}). Give a matching pair, with no passphrase.`,
    );
  }
  // Hosted servers choose their certificate by name, and TLS forbids sending an IP address as one.
  return { ...pems, servername: /^[\d.]+$|^\[/.test(url.hostname) ? undefined : url.hostname };
}

/** Takes the file as any editor saved it, and a certificate also in DER, which is how Windows exports one. */
function pem(setting: 'ca' | 'cert' | 'key', path: string | undefined): string | undefined {
  if (!path) return undefined;
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read the queue's ${setting} file: ${messageOf(error)}. Check the path.`);
  }
  const text = decodeText(bytes)
    .replace(/\s*[\r\n]\s*/g, '\n')
    .trimStart();
  const isPem = text.includes('-----BEGIN ');
  if (setting === 'key') {
    if (isPem) return text;
    throw new InputError(`The queue's key file ${path} is not in PEM form. Convert it with "openssl pkey".`);
  }
  try {
    // TLS passes over an authority that it cannot parse, and then blames the server.
    const first = new X509Certificate(isPem ? text : bytes);
    return isPem ? text : first.toString();
  } catch {
    throw new InputError(
      `The queue's ${setting} file ${path} holds no whole certificate. Give one in PEM or DER form.`,
    );
  }
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw malformed();
  }
}

function malformed(): InputError {
  return new InputError(`The queue's URL is not understood. ${FORM}`);
}
