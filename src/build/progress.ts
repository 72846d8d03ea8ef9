import type { OnFileProgress } from '../read/progress.js';

export interface Progress {
  /** What is being done, in a few words. It never holds an original. */
  stage: string;
  done?: number;
  /** It can grow within a stage, as mailboxes and archives are opened. */
  total?: number;
}

export type OnProgress = (progress: Progress) => void;

/** Counts files, and the members of large mailboxes and archives as files too, so that the count keeps moving. */
export class FileTally {
  #done = 0;

  constructor(
    private readonly stage: string,
    private total: number,
    private readonly onProgress?: OnProgress,
  ) {}

  report(): void {
    this.onProgress?.({ stage: this.stage, done: this.#done, total: this.total });
  }

  begin(): { advance: OnFileProgress; finish(): void } {
    let [counted, found] = [0, 0];
    const count = (done: number, members: number): void => {
      // A file that is started again reports from nought, and the count must not fall.
      const [more, moreFound] = [Math.max(0, done - counted), Math.max(0, members - found)];
      [counted, found] = [counted + more, found + moreFound];
      this.#done += more;
      this.total += moreFound;
      if (more + moreFound > 0) this.report();
    };
    return {
      advance: ({ share, members }) => count(Math.floor(share * members), members),
      finish: () => count(found + 1, found),
    };
  }
}
