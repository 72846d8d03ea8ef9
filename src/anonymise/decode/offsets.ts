import type { TextRange } from '../../model/content.js';
import type { Edit } from '../surrogates/edit.js';

type Moved = TextRange & { newStart: number; newEnd: number };

/** Maps offsets between a text and its edited form. The edits must be in order, and each must replace something. */
export class OffsetMap {
  /** Edits that put one character for another move no offset, so they are left out. */
  readonly #edits: Moved[] = [];

  constructor(edits: readonly Edit[]) {
    let drift = 0;
    for (const { start, end, text } of edits) {
      if (end - start === 1 && text.length === 1) continue;
      this.#edits.push({ start, end, newStart: start + drift, newEnd: start + drift + text.length });
      drift += text.length - (end - start);
    }
  }

  get movesNothing(): boolean {
    return this.#edits.length === 0;
  }

  /** Where the new character at this offset began. One that an edit made stands for all that the edit replaced. */
  oldStart(offset: number): number {
    const edit = this.#lastFrom('newStart', offset);
    if (!edit) return offset;
    return offset < edit.newEnd ? edit.start : edit.end + offset - edit.newEnd;
  }

  /** Where the new character before this offset ended. */
  oldEnd(offset: number): number {
    const edit = this.#lastFrom('newStart', offset - 1);
    return edit ? edit.end + Math.max(0, offset - edit.newEnd) : offset;
  }

  /** The first new character that stands for anything from this old offset on. */
  newStart(offset: number): number {
    const edit = this.#lastFrom('start', offset);
    if (!edit) return offset;
    return offset < edit.end ? edit.newStart : edit.newEnd + offset - edit.end;
  }

  /** The end of the last new character that stands for anything before this old offset. */
  newEnd(offset: number): number {
    const edit = this.#lastFrom('start', offset - 1);
    return edit ? edit.newEnd + Math.max(0, offset - edit.end) : offset;
  }

  #lastFrom(side: 'start' | 'newStart', offset: number): Moved | undefined {
    let low = 0;
    let high = this.#edits.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#edits[middle]?.[side] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? this.#edits[low - 1] : undefined;
  }
}
