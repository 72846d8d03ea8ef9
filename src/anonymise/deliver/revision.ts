import type { TextRange } from '../../model/content.js';
import { applyEdits, type Edit } from '../surrogates/edit.js';

/** A text after its edits, with a mapping from old offsets to new ones. */
export interface Revision {
  text: string;
  /** An end that falls inside an edit moves outwards, so that the range holds the whole surrogate. */
  move(range: TextRange): TextRange;
  /** Whether an edit lies in the range. */
  touches(range: TextRange): boolean;
}

export function revise(original: string, edits: Edit[]): Revision {
  const drifts = [0];
  for (const { start, end, text } of edits) drifts.push((drifts.at(-1) ?? 0) + text.length - (end - start));
  let count = 0;
  const isPast = (position: number, offset: number): boolean =>
    position >= edits.length || (edits[position] as Edit).end > offset;
  const countEndingBy = (offset: number): number => {
    // Offsets mostly come in order, so the last answer or the next one is tried first.
    if (count === 0 || !isPast(count - 1, offset)) {
      if (isPast(count, offset)) return count;
      if (isPast(count + 1, offset)) return ++count;
    }
    count = 0;
    for (let high = edits.length; count < high; ) {
      const middle = (count + high) >> 1;
      if (isPast(middle, offset)) high = middle;
      else count = middle + 1;
    }
    return count;
  };
  const moveOffset = (offset: number, isEnd: boolean): number => {
    const before = countEndingBy(offset);
    const drift = drifts[before] as number;
    const edit = before < edits.length ? edits[before] : undefined;
    if (!edit || edit.start >= offset || edit.text.length === edit.end - edit.start) return offset + drift;
    return edit.start + drift + (isEnd ? edit.text.length : 0);
  };
  return {
    text: applyEdits(original, edits),
    move: ({ start, end }) => ({ start: moveOffset(start, false), end: moveOffset(end, true) }),
    touches: ({ start, end }) => (edits[countEndingBy(start)]?.start ?? end) < end,
  };
}
