import type { Spool } from './spool.js';

/** A map whose values wait in the spool, so that a member costs memory only for its place. Each read gives a new copy. */
export class SpooledMap<Key, Value> {
  readonly #spool: Spool;
  readonly #positions = new Map<Key, number>();
  readonly #offsets: number[] = [];
  readonly #lengths: number[] = [];

  constructor(spool: Spool) {
    this.#spool = spool;
  }

  get size(): number {
    return this.#positions.size;
  }

  set(key: Key, value: Value): void {
    const { spooledAt, length } = this.#spool.put(value);
    this.#positions.set(key, this.#offsets.length);
    this.#offsets.push(spooledAt);
    this.#lengths.push(length);
  }

  get(key: Key): Value | undefined {
    const position = this.#positions.get(key);
    return position === undefined ? undefined : this.#at(position);
  }

  /** In the order in which the keys were first set. */
  *[Symbol.iterator](): Iterator<[Key, Value]> {
    for (const [key, position] of this.#positions) yield [key, this.#at(position)];
  }

  #at(position: number): Value {
    return this.#spool.get({ spooledAt: this.#offsets[position] ?? 0, length: this.#lengths[position] ?? 0 });
  }
}
