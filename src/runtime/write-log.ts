import type { Entry } from '../model/checks.js';
import { ToolError } from './tool-error.js';

// Far above any queue's needs; it bounds what one looping agent can make the server hold.
const MOST_WRITES = 2000;

export interface Write {
  id: string;
  entries: Entry[];
}

/** All that an episode holds of its own. The world is never changed, so a reset copies nothing. */
export class WriteLog {
  readonly #standing = new Map<string, Write>();
  #made = 0;

  add(entries: Entry[]): { write: string } {
    if (this.#made >= MOST_WRITES) throw new ToolError(`An episode takes at most ${MOST_WRITES} writes.`);
    const id = `w${++this.#made}`;
    this.#standing.set(id, { id, entries });
    return { write: id };
  }

  undo(id: string): void {
    if (!this.#standing.delete(id))
      throw new ToolError('No standing write has that id. list_items shows them.');
  }

  about(item: string): Write[] {
    return [...this.#standing.values()].filter(({ entries }) => entries.some((entry) => entry.item === item));
  }

  entries(): Entry[] {
    const entries: Entry[] = [];
    for (const write of this.#standing.values()) for (const entry of write.entries) entries.push(entry);
    return entries;
  }
}
