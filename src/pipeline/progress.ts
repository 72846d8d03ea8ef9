export interface Progress {
  /** What is being done, in a few words. It never holds an original. */
  stage: string;
  done?: number;
  total?: number;
}

export type OnProgress = (progress: Progress) => void;

/** Yields the items, and reports each as it is finished. */
export function* tracked<Item>(
  items: readonly Item[],
  stage: string,
  onProgress?: OnProgress,
): Iterable<Item> {
  onProgress?.({ stage, done: 0, total: items.length });
  for (const [position, item] of items.entries()) {
    yield item;
    onProgress?.({ stage, done: position + 1, total: items.length });
  }
}
