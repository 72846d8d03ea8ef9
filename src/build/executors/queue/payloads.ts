import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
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
    const bytes = serialize(value);
    await this.#putParts(id, bytes.length, (from) => bytes.subarray(from, from + PART_BYTES));
  }

  /** Undefined if any part is lost or altered. What opens was sealed by this very version, so it needs no schema. */
  async get<Value>(id: string): Promise<Value | undefined> {
    const parts: Buffer[] = [];
    return (await this.#getParts(id, (part) => parts.push(part)))
      ? deserialize(Buffer.concat(parts))
      : undefined;
  }

  /** A part at a time, and only if the server does not have all of it. */
  async putFile(id: string, path: string): Promise<void> {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      if ((await this.#redis.hlen(this.#nameOf(id))) > Math.ceil(size / PART_BYTES)) return;
      await this.#putParts(id, size, async (position) => {
        const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(PART_BYTES), position });
        return buffer.subarray(0, bytesRead);
      });
    } finally {
      await file.close();
    }
  }

  /** Says whether all of it was there. */
  getFile(id: string, path: string): Promise<boolean> {
    return this.#getParts(id, (part) => appendFileSync(path, part, { mode: 0o600 }));
  }

  async #putParts(
    id: string,
    size: number,
    partFrom: (offset: number) => Buffer | Promise<Buffer>,
  ): Promise<void> {
    const [name, parts] = [this.#nameOf(id), Math.ceil(size / PART_BYTES)];
    for (let at = 0; at < parts; at++) {
      const fields = {
        parts,
        [at]: seal(this.#key, `${name} ${at}/${parts}`, await partFrom(at * PART_BYTES)),
      };
      await allOf(this.#redis.multi().hset(name, fields).expire(name, LEFTOVER_SECONDS));
    }
  }

  async #getParts(id: string, take: (part: Buffer) => void): Promise<boolean> {
    const name = this.#nameOf(id);
    const [count, first] = await this.#redis.hmgetBuffer(name, 'parts', '0');
    const parts = Number(count?.toString());
    for (let at = 0; at < parts; at++) {
      const sealed = at === 0 ? first : await this.#redis.hgetBuffer(name, String(at));
      const plain = sealed && unseal(this.#key, `${name} ${at}/${parts}`, sealed);
      if (!plain) return false;
      take(plain);
    }
    return parts > 0;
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
