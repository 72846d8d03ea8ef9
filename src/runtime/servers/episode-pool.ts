import { randomUUID } from 'node:crypto';

export interface PoolLimits {
  capacity: number;
  idleMs: number;
}

export const DEFAULT_LIMITS: PoolLimits = { capacity: 50_000, idleMs: 3_600_000 };

const SWEEP_MS = 500;

/** What a server holds for its clients. Harnesses often never close an episode, so idle ones expire. */
export class EpisodePool<T> {
  readonly #held = new Map<string, { value: T; usedAt: number }>();
  /** Oldest first. */
  readonly #spent = new Set<string>();
  readonly #limits: PoolLimits;
  #sweptAt = 0;

  constructor(limits: PoolLimits = DEFAULT_LIMITS) {
    this.#limits = limits;
  }

  /** Gives no id when the pool is full. */
  add(value: T, id: string = randomUUID()): string | undefined {
    this.#sweep();
    if (this.#held.size >= this.#limits.capacity) {
      const [oldest] = this.#spent;
      if (oldest === undefined) return undefined;
      this.remove(oldest);
    }
    this.#held.set(id, { value, usedAt: Date.now() });
    return id;
  }

  get(id: string): T | undefined {
    const entry = this.#held.get(id);
    if (!entry) return undefined;
    const now = Date.now();
    if (now - entry.usedAt >= this.#limits.idleMs) {
      this.remove(id);
      return undefined;
    }
    entry.usedAt = now;
    return entry.value;
  }

  /** A scored entry stays for repeated requests, but is dropped when the pool needs its room. */
  markSpent(id: string): void {
    if (this.#held.has(id)) this.#spent.add(id);
  }

  isSpent(id: string): boolean {
    return this.#spent.has(id);
  }

  remove(id: string): boolean {
    this.#spent.delete(id);
    return this.#held.delete(id);
  }

  counts(): { live: number; scored: number; capacity: number } {
    this.#sweep();
    const scored = this.#spent.size;
    return { live: this.#held.size - scored, scored, capacity: this.#limits.capacity };
  }

  #sweep(): void {
    const now = Date.now();
    if (Math.abs(now - this.#sweptAt) < SWEEP_MS) return;
    this.#sweptAt = now;
    for (const [id, { usedAt }] of this.#held) if (now - usedAt >= this.#limits.idleMs) this.remove(id);
  }
}
