const NONE = -1;

/** A union-find over things that are numbered from 0 and below `size`. */
export class DisjointSets<Item extends { n: number }> {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size).fill(NONE);
  }

  join(items: Iterable<Item>): void {
    let root: number | undefined;
    for (const { n } of items) {
      const found = this.#find(n);
      root ??= found;
      if (found === root) continue;
      this.#parents[found] = root;
      this.#parents[root] = root;
    }
  }

  /** Whether the item has been joined to any other. */
  isJoined({ n }: Item): boolean {
    return this.#parents[n] !== NONE;
  }

  /** The given items by set, in their given order. */
  *groups<Given extends Item>(items: readonly Given[]): Generator<Given[]> {
    const firsts = new Int32Array(this.#parents.length).fill(NONE);
    const nexts = new Int32Array(items.length);
    for (let position = items.length - 1; position >= 0; position--) {
      const root = this.#find((items[position] as Item).n);
      nexts[position] = firsts[root] ?? NONE;
      firsts[root] = position;
    }
    for (const [position, { n }] of items.entries()) {
      if (firsts[this.#find(n)] !== position) continue;
      const group: Given[] = [];
      for (let at = position; at !== NONE; at = nexts[at] ?? NONE) group.push(items[at] as Given);
      // An array that was pushed to keeps spare room, so a copy of it takes less memory.
      yield group.slice();
    }
  }

  #find(n: number): number {
    const parents = this.#parents;
    if (parents[n] === NONE) return n;
    let at = n;
    for (let parent = parents[at] as number; parent !== at; parent = parents[at] as number) {
      parents[at] = parents[parent] as number;
      at = parents[at] as number;
    }
    return at;
  }
}
