import { randomBytes } from 'node:crypto';
import { serialize } from 'node:v8';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { HARVEST_VERSION } from '../../../anonymise/index.js';
import { DOMAINS } from '../../../domains/index.js';
import { EXTRACT_VERSION } from '../../../extract/index.js';
import { sha256 } from '../../../model/ids.js';
import { READ_VERSION } from '../../../read/index.js';
import { VERSION } from '../../package-root.js';
import type { Analysed, FileJob } from '../../read/process-file.js';

// BullMQ carries tickets, which hold random ids only. A file and its result travel beside it as sealed parcels, and
// a worker tells the build of a result by mail. The server is trusted to keep nothing: the build sends again what it loses.

const PROTOCOL_VERSION = 1;
const SERIALISER_VERSION = serialize(null)[1];

/** A build and a worker work together only if this is the same. */
export const STAGE_VERSION = `${VERSION} (stages ${READ_VERSION}.${EXTRACT_VERSION}.${HARVEST_VERSION}, ${DOMAINS.version}, queue ${PROTOCOL_VERSION}.${SERIALISER_VERSION})`;

export const PREFIX = 'deskwork';
/** What a killed build or worker leaves behind expires after this. */
export const LEFTOVER_SECONDS = 300;
export const BEAT_MS = 1000;

/** Each version has its own queue, so a worker cannot take a file that it would read differently. */
export const queueName = (version: string): string => `files-${sha256(version).slice(0, 12)}`;
export const newId = (): string => randomBytes(12).toString('hex');
export const keyOf = (build: string, name: string): string => `${PREFIX}:build:${build}:${name}`;

const id = z.string().regex(/^[0-9a-f]{24}$/);

export const ticketSchema = z.object({ build: id, parcel: id });
export type Ticket = z.infer<typeof ticketSchema>;

export const mailSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('key'), replyTo: id, publicKey: z.base64() }),
  z.object({ type: z.literal('answer'), question: id, parcel: id }),
  z.object({ type: z.literal('progress'), question: id, share: z.number().min(0).max(1), members: z.int() }),
]);
export type Mail = z.infer<typeof mailSchema>;

export interface Question {
  job: FileJob;
  secondsPerFile: number;
}

/** A `failure` is the file's fault and costs that file. A `fault` is the worker's, and stops the build. */
export type Answer = { results: Analysed[] } | { failure: string } | { fault: string };

export async function sendMail(redis: Redis, build: string, mail: Mail): Promise<void> {
  const box = keyOf(build, 'mail');
  await allOf(redis.multi().rpush(box, JSON.stringify(mail)).expire(box, LEFTOVER_SECONDS));
}

/** The replies to a batch of commands. ioredis would hand back a refusal as one of them. */
export async function allOf(commands: ReturnType<Redis['multi']>): Promise<unknown[]> {
  const replies = await commands.exec().catch((error) => {
    throw error.previousErrors?.[0] ?? error;
  });
  return (replies ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

export function parsed<Value>(schema: z.ZodType<Value>, json: string | null | undefined): Value | undefined {
  try {
    return schema.parse(JSON.parse(json ?? ''));
  } catch {
    return undefined;
  }
}
