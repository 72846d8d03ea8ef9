import { compareText, groupBy } from '../../../model/collections.js';

/** Documents by their folder. It answers for what is left when a few are taken out, at the cost of those few. */
export class FolderIndex<Document extends { folder: string }> {
  readonly size: number;
  /** The fullest first. */
  readonly #folders: [folder: string, members: Document[]][];

  constructor(documents: readonly Document[]) {
    this.size = documents.length;
    this.#folders = [...groupBy(documents, ({ folder }) => folder)].sort((a, b) => b[1].length - a[1].length);
  }

  /** Of equally full folders, the first by name. `members` still has those that are `gone`, and `count` does not. */
  fullest(
    gone: readonly Document[] = [],
  ): { folder: string; count: number; members: Document[] } | undefined {
    let best: ReturnType<FolderIndex<Document>['fullest']>;
    for (const [folder, members] of this.#folders) {
      if (best && members.length < best.count) break;
      const count = members.length - gone.filter((document) => document.folder === folder).length;
      const beats = best ? count - best.count || compareText(best.folder, folder) : count;
      if (beats > 0) best = { folder, count, members };
    }
    return best;
  }
}
