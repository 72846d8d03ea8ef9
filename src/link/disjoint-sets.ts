import { groupBy } from '../model/collections.js';

export class DisjointSets<Item> {
  private readonly parents = new Map<Item, Item>();

  find(item: Item): Item {
    let root = item;
    for (let parent = this.parents.get(root); parent !== undefined; parent = this.parents.get(root))
      root = parent;
    for (let step = item; step !== root; ) {
      const next = this.parents.get(step) ?? root;
      this.parents.set(step, root);
      step = next;
    }
    return root;
  }

  /** The first item's root becomes the root of all. */
  join(items: Iterable<Item>): void {
    let root: Item | undefined;
    for (const item of items) {
      const found = this.find(item);
      root ??= found;
      if (found !== root) this.parents.set(found, root);
    }
  }

  /** The given items by set, in their given order. */
  groups(items: Iterable<Item>): Item[][] {
    return [...groupBy(items, (item) => this.find(item)).values()];
  }
}
