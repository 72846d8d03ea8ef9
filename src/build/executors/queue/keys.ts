import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { keyOf, LEFTOVER_SECONDS, type Message, newId, parsed, sendMessage } from './protocol.js';
import type { Registry } from './registry.js';
import { exchange, proofOf, seal, unseal } from './seal.js';

const grantSchema = z.object({ publicKey: z.base64(), sealed: z.base64() });
const LOOK_EVERY_MS = 50;
const LOOKS_BEFORE_ASKING_AGAIN = 40;

/** The build's side: hands its throw-away key to a worker that has proved the secret, in a form that only that worker can open. */
export async function grantKey(
  redis: Redis,
  { build, key, secret }: { build: string; key: Buffer; secret: string },
  { replyTo, publicKey, proof }: Extract<Message, { type: 'key' }>,
): Promise<void> {
  if (!timingSafeEqual(Buffer.from(proof), Buffer.from(proofOf(secret, build, replyTo, publicKey)))) return;
  const mine = exchange(secret);
  const sealed = seal(mine.keyWith(publicKey), build, key).toString('base64');
  const grant = JSON.stringify({ publicKey: mine.publicKey, sealed });
  await redis.set(keyOf(build, replyTo), grant, 'EX', LEFTOVER_SECONDS);
}

/** The worker's side: the throw-away keys of the builds that are running. */
export class KeyRing {
  readonly #redis: Redis;
  readonly #builds: Registry;
  readonly #secret: string;
  readonly #keys = new Map<string, Promise<Buffer | undefined>>();

  constructor(redis: Redis, builds: Registry, secret: string) {
    this.#secret = secret;
    this.#redis = redis;
    this.#builds = builds;
  }

  /** Undefined if the build has gone. */
  async keyOf(build: string): Promise<Buffer | undefined> {
    const asking = this.#keys.get(build) ?? this.#ask(build);
    this.#keys.set(build, asking);
    let key: Buffer | undefined;
    try {
      key = await asking;
      return key;
    } finally {
      if (!key) this.#keys.delete(build);
    }
  }

  keepOnly(builds: string[]): void {
    for (const build of this.#keys.keys()) if (!builds.includes(build)) this.#keys.delete(build);
  }

  async #ask(build: string): Promise<Buffer | undefined> {
    const [mine, replyTo] = [exchange(this.#secret), newId()];
    const proof = proofOf(this.#secret, build, replyTo, mine.publicKey);
    for (let look = 0; await this.#builds.has(build); look++) {
      if (look % LOOKS_BEFORE_ASKING_AGAIN === 0)
        await sendMessage(this.#redis, build, { type: 'key', replyTo, publicKey: mine.publicKey, proof });
      await sleep(LOOK_EVERY_MS);
      const grant = parsed(grantSchema, await this.#redis.getdel(keyOf(build, replyTo)));
      if (grant) return unseal(mine.keyWith(grant.publicKey), build, Buffer.from(grant.sealed, 'base64'));
    }
    return undefined;
  }
}
