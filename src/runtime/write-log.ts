import type { Entry } from '../model/checks.js';
import type { Edit } from '../model/job.js';
import { ToolError } from './tool-error.js';

// Far above any queue's needs; it bounds what one looping agent can make the server hold.
const MOST_WRITES = 2000;

export interface Write {
  id: string;
  entries: Entry[];
  /** What a job's tools write. */
  edits: readonly Edit[];
}

export const isWriteId = (text: string): boolean => /^w\d+$/.test(text);

/** All that an episode holds of its own. The world is never changed, so a reset copies nothing. */
export class WriteLog {
  #standing: Write[] = [];
  #settled: readonly Edit[] = [];
  #made = 0;

  /** How many writes there have been, with those that were undone. */
  get made(): number {
    return this.#made;
  }

  get isFull(): boolean {
    return this.#made >= MOST_WRITES;
  }

  add(entries: Entry[], edits: readonly Edit[] = []): { write: string } {
    if (this.isFull) throw new ToolError(`An episode takes at most ${MOST_WRITES} writes.`);
    const id = `w${++this.#made}`;
    this.#standing.push({ id, entries, edits });
    return { write: id };
  }

  undo(id: string): void {
    const position = this.#standing.findIndex((write) => write.id === id);
    if (position < 0) throw new ToolError('No standing write has that id. Each write returns its own.');
    this.#standing.splice(position, 1);
  }

  /** Puts these edits in place of all the writes so far, which can then no longer be undone. */
  settle(edits: readonly Edit[]): void {
    this.#standing = [];
    this.#settled = edits;
  }

  about(item: string): Write[] {
    return this.#standing.filter(({ entries }) => entries.some((entry) => entry.item === item));
  }

  edits(): Edit[] {
    return [...this.#settled, ...this.#standing.flatMap(({ edits }) => edits)];
  }

  entries(): Entry[] {
    const entries: Entry[] = [];
    for (const write of this.#standing) for (const entry of write.entries) entries.push(entry);
    return entries;
  }
}
