import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Output } from '../../../build/output/index.js';
import { InputError } from '../../../model/errors.js';
import { type Manifest, readManifest } from '../../../pack/manifest.js';
import { WORKSPACE_FILE } from '../../../workspace/index.js';
import { REVIEW_FILE, ReviewStore } from '../../../workspace/review-store.js';
import type { Reviewer } from '../../../workspace/reviewer.js';
import { Rebuilder, type RebuildState } from './rebuilder.js';

export interface Status {
  reviewer?: Reviewer;
  batch: number;
  /** Decisions that the pack does not show yet. */
  pending: number;
  rebuild: RebuildState;
}

/** The output folder that is under review. All the routes share one of these. */
export class Workbench {
  readonly output: Output;
  readonly store: ReviewStore;
  readonly #rebuilder: Rebuilder;
  readonly #rebuildListeners: (() => void)[] = [];
  readonly #closers: (() => void)[] = [];
  readonly #pendingCounts: (() => number)[] = [];
  readonly #storeNumber: number | undefined;
  #batch: number;

  constructor(directory: string) {
    this.output = new Output(resolve(directory));
    this.#batch = this.#latestBatch();
    if (this.#batch === 0 || !existsSync(join(this.output.private, WORKSPACE_FILE))) {
      throw new InputError(`${directory} holds no batch. Give the folder that was a build's --out.`);
    }
    this.store = new ReviewStore(this.output.private);
    this.#storeNumber = this.#numberOfStoreFile();
    this.#rebuilder = new Rebuilder(this.output.directory, () => this.#packChanges());
  }

  /** The folder with the latest batch's manifest and reports. Unlike the pack, no rebuild moves it. */
  get batchFolder(): string {
    return this.output.batch(this.#batch);
  }

  get manifest(): Manifest {
    return readManifest(this.batchFolder);
  }

  reviewer(): Reviewer {
    const reviewer = this.store.reviewer();
    if (!reviewer) throw new InputError('Say who is reviewing first.');
    return reviewer;
  }

  /** Called before a rebuild, after it, and when another command has made a batch. */
  onRebuild(listener: () => void): void {
    this.#rebuildListeners.push(listener);
  }

  onClose(closer: () => void): void {
    this.#closers.push(closer);
  }

  addPending(count: () => number): void {
    this.#pendingCounts.push(count);
  }

  rebuild(): void {
    this.#rebuilder.start();
  }

  /** The store stays open on its file, so no build would see a decision that was made after that file had gone. */
  assertInPlace(): void {
    if (this.#numberOfStoreFile() === this.#storeNumber) return;
    throw new InputError(
      `${this.output.directory} was deleted or moved while the workbench was open. Put it back, or stop the workbench and run "deskwork review" on a built folder.`,
    );
  }

  /** `build` or `withdraw` may have run in a terminal. */
  noticeNewBatch(): void {
    if (this.#rebuilder.current.state !== 'running' && this.#latestBatch() !== this.#batch)
      this.#packChanges();
  }

  status(): Status {
    return {
      reviewer: this.store.reviewer(),
      batch: this.#batch,
      pending: this.#pendingCounts.reduce((sum, count) => sum + count(), 0),
      rebuild: this.#rebuilder.current,
    };
  }

  async close(): Promise<void> {
    await this.#rebuilder.stop();
    for (const closer of this.#closers) closer();
    this.store.close();
  }

  #numberOfStoreFile(): number | undefined {
    return statSync(join(this.output.private, REVIEW_FILE), { throwIfNoEntry: false })?.ino;
  }

  #packChanges(): void {
    this.#batch = this.#latestBatch();
    for (const listener of this.#rebuildListeners) listener();
  }

  #latestBatch(): number {
    const batches = join(this.output.directory, 'batches');
    const names = existsSync(batches) ? readdirSync(batches) : [];
    return Math.max(0, ...names.filter((name) => /^\d+$/.test(name)).map(Number));
  }
}
