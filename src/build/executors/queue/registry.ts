import type { Redis } from 'ioredis';
import { z } from 'zod';
import { allOf, LEFTOVER_SECONDS, PREFIX, parsed } from './protocol.js';

const SILENT_SECONDS = 15;

// Every release must be able to read this, to name the version that it refuses.
const memberSchema = z.object({ id: z.string(), version: z.string(), slots: z.int().nonnegative() });
export type Member = z.infer<typeof memberSchema>;

/** Who is on the server now. A member that falls silent drops out, by the server's clock alone. */
export class Registry {
  readonly #redis: Redis;
  readonly #key: string;

  constructor(redis: Redis, of: 'builds' | 'workers') {
    this.#redis = redis;
    this.#key = `${PREFIX}:${of}`;
  }

  async announce(member: Member): Promise<void> {
    await allOf(
      this.#redis
        .multi()
        .set(this.#keyOf(member.id), JSON.stringify(member), 'EX', SILENT_SECONDS)
        .sadd(this.#key, member.id)
        .expire(this.#key, LEFTOVER_SECONDS),
    );
  }

  async leave(id: string): Promise<void> {
    await allOf(this.#redis.multi().del(this.#keyOf(id)).srem(this.#key, id));
  }

  async has(id: string): Promise<boolean> {
    return (await this.#redis.exists(this.#keyOf(id))) > 0;
  }

  async members(): Promise<Member[]> {
    const ids = await this.#redis.smembers(this.#key);
    if (ids.length === 0) return [];
    const entries = await this.#redis.mget(ids.map((id) => this.#keyOf(id)));
    const silent = ids.filter((_, at) => !entries[at]);
    if (silent.length > 0) await this.#redis.srem(this.#key, silent);
    return entries.flatMap((json) => parsed(memberSchema, json) ?? []);
  }

  #keyOf(id: string): string {
    return `${this.#key}:${id}`;
  }
}
