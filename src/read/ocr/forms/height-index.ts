/** Finds things by how far down the page they are. */
export class HeightIndex<T> {
  private readonly buckets: Set<T>[] = [];

  constructor(private readonly bucketHeight: number) {}

  add(item: T, top: number, bottom: number): void {
    for (let at = this.bucketAt(top); at <= this.bucketAt(bottom); at++) {
      this.buckets[at] = (this.buckets[at] ?? new Set<T>()).add(item);
    }
  }

  /** Gives every item that lies between these heights, and may add some that lie just outside them. */
  near(top: number, bottom: number): Set<T> {
    const found = new Set<T>();
    for (let at = this.bucketAt(top); at <= this.bucketAt(bottom); at++) {
      for (const item of this.buckets[at] ?? []) found.add(item);
    }
    return found;
  }

  private bucketAt(y: number): number {
    return Math.max(0, Math.floor(y / this.bucketHeight));
  }
}
