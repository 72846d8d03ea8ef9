/** Finds things by how far down the page they are. */
export class Shelves<T> {
  private readonly shelves: Set<T>[] = [];

  constructor(private readonly pitch: number) {}

  add(item: T, top: number, bottom: number): void {
    for (let at = this.shelfAt(top); at <= this.shelfAt(bottom); at++) {
      this.shelves[at] = (this.shelves[at] ?? new Set<T>()).add(item);
    }
  }

  /** All that reach between the two, and some that are only close. */
  near(top: number, bottom: number): Set<T> {
    const found = new Set<T>();
    for (let at = this.shelfAt(top); at <= this.shelfAt(bottom); at++) {
      for (const item of this.shelves[at] ?? []) found.add(item);
    }
    return found;
  }

  private shelfAt(y: number): number {
    return Math.max(0, Math.floor(y / this.pitch));
  }
}
