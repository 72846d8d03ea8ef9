import { deserialize, serialize } from 'node:v8';
import type { Redis } from 'ioredis';
import { allOf, keyOf, LEFTOVER_SECONDS } from './protocol.js';
import { seal, unseal } from './seal.js';

/** A server takes no value over 512 MB, and stands still while it handles a large one. */
const PART_BYTES = 2 ** 20;

/** One build's values on the server: sealed, in parts, and expiring unless they are renewed. */
export class Payloads {
  readonly #redis: Redis;
  readonly #build: string;
  readonly #key: Buffer;

  constructor(redis: Redis, build: string, key: Buffer) {
    this.#redis = redis;
    this.#build = build;
    this.#key = key;
  }

  async put(id: string, value: unknown): Promise<void> {
    const [name, bytes] = [this.#nameOf(id), serialize(value)];
    const parts = Math.ceil(bytes.length / PART_BYTES);
    for (let at = 0; at < parts; at++) {
      const plain = bytes.subarray(at * PART_BYTES, (at + 1) * PART_BYTES);
      const fields = { parts, [at]: seal(this.#key, `${name} ${at}/${parts}`, plain) };
      await allOf(this.#redis.multi().hset(name, fields).expire(name, LEFTOVER_SECONDS));
    }
  }

  /** Undefined if any part is lost or altered. What opens was sealed by this very version, so it needs no schema. */
  async get<Value>(id: string): Promise<Value | undefined> {
    const name = this.#nameOf(id);
    const [count, first] = await this.#redis.hmgetBuffer(name, 'parts', '0');
    const parts = Number(count?.toString());
    const opened: Buffer[] = [];
    for (let at = 0; at < parts; at++) {
      const sealed = at === 0 ? first : await this.#redis.hgetBuffer(name, String(at));
      const plain = sealed && unseal(this.#key, `${name} ${at}/${parts}`, sealed);
      if (!plain) return undefined;
      opened.push(plain);
    }
    return opened.length > 0 ? deserialize(Buffer.concat(opened)) : undefined;
  }

  /** Keeps a count beside a payload, which goes with it. */
  async count(id: string, field: string, change: number): Promise<number> {
    const name = this.#nameOf(id);
    const [count] = await allOf(
      this.#redis.multi().hincrby(name, field, change).expire(name, LEFTOVER_SECONDS),
    );
    return Number(count);
  }

  async renew(ids: string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.#redis.expire(this.#nameOf(id), LEFTOVER_SECONDS)));
  }

  async remove(...ids: string[]): Promise<void> {
    if (ids.length > 0) await this.#redis.unlink(ids.map((id) => this.#nameOf(id)));
  }

  #nameOf(id: string): string {
    return keyOf(this.#build, id);
  }
}
