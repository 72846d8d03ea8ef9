import { randomUUID } from 'node:crypto';
import type { Episode } from '../episode.js';

export interface PoolLimits {
  capacity: number;
  idleMs: number;
}

const DEFAULT_LIMITS: PoolLimits = { capacity: 50_000, idleMs: 3_600_000 };

/** The live episodes of a server. Harnesses often never close one, so idle ones expire. */
export class EpisodePool {
  /** Least recently used first. */
  readonly #live = new Map<string, { episode: Episode; usedAt: number }>();
  readonly #limits: PoolLimits;

  constructor(limits: Partial<PoolLimits> = {}) {
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  /** Gives no id when the pool is full. */
  add(episode: Episode): string | undefined {
    this.#expire();
    if (this.#live.size >= this.#limits.capacity) return undefined;
    const id = randomUUID();
    this.#live.set(id, { episode, usedAt: Date.now() });
    return id;
  }

  get(id: string): Episode | undefined {
    this.#expire();
    const episode = this.#live.get(id)?.episode;
    if (episode) {
      this.#live.delete(id);
      this.#live.set(id, { episode, usedAt: Date.now() });
    }
    return episode;
  }

  remove(id: string): boolean {
    return this.#live.delete(id);
  }

  #expire(): void {
    const oldest = Date.now() - this.#limits.idleMs;
    for (const [id, { usedAt }] of this.#live) {
      if (usedAt > oldest) return;
      this.#live.delete(id);
    }
  }
}
