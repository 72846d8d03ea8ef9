import { randomBytes } from 'node:crypto';
import { serialize } from 'node:v8';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { sha256 } from '../../../model/ids.js';
import { codeDigest } from '../../code-digest.js';
import { VERSION } from '../../package-root.js';
import { proofOf } from './seal.js';

// A BullMQ job holds random ids only. Its request and its response travel beside it as encrypted payloads, and a
// worker tells the build of a response by a message. The server need keep nothing: the build sends again what is lost.

const SERIALISER_VERSION = serialize(null)[1];

/** A build and a worker work together only if this is the same. It names the code and the secret by short digests. */
export const versionWith = (secret: string): string =>
  `${VERSION} (code ${sha256(`${codeDigest()} ${SERIALISER_VERSION}`).slice(0, 12)}, secret ${proofOf(secret, 'version').slice(0, 8)})`;

export const PREFIX = 'deskwork';
/** What a killed build or worker leaves behind expires after this. */
export const LEFTOVER_SECONDS = 300;
export const HEARTBEAT_MS = 1000;

/** Each version has its own queue, so a worker cannot take a file that it would read differently. */
export const queueName = (version: string): string => `files-${sha256(version).slice(0, 12)}`;
export const newId = (): string => randomBytes(12).toString('hex');
export const keyOf = (build: string, name: string): string => `${PREFIX}:build:${build}:${name}`;

const id = z.string().regex(/^[0-9a-f]{24}$/);

export const jobDataSchema = z.object({ build: id, payload: id });
export type JobData = z.infer<typeof jobDataSchema>;

export const messageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('key'),
    replyTo: id,
    publicKey: z.base64(),
    proof: z.string().regex(/^[0-9a-f]{64}$/),
  }),
  z.object({ type: z.literal('response'), request: id, payload: id }),
  z.object({ type: z.literal('progress'), request: id, share: z.number().min(0).max(1), members: z.int() }),
]);
export type Message = z.infer<typeof messageSchema>;

export interface JobRequest {
  /** The name of a `JobKind`. */
  name: string;
  setup: unknown;
  input: unknown;
  /** By name, the payloads of the files in its setup's `directory`. */
  files?: Record<string, string>;
  /** Only a job that reads a file has a time limit, and can be set aside. */
  secondsPerFile?: number;
}

/** A `failure` is the file's fault and costs that file. A `fault` is the worker's, and stops the build. */
export type JobResponse = { result: unknown } | { failure: string } | { fault: string };

export async function sendMessage(redis: Redis, build: string, message: Message): Promise<void> {
  const box = keyOf(build, 'messages');
  await allOf(redis.multi().rpush(box, JSON.stringify(message)).expire(box, LEFTOVER_SECONDS));
}

/** The replies to a pipeline of commands. ioredis would hand back a refusal as one of them. */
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
