import type { TextRange } from '../../model/content.js';
import { applyEdits, type Edit } from '../surrogates/edit.js';

/** A text after its edits, and the way from old offsets to new ones. */
export interface Revision {
  text: string;
  /** An end that falls inside an edit moves outwards, so that the range holds the whole surrogate. */
  move(range: TextRange): TextRange;
  editsIn(range: TextRange): Edit[];
}

export function revise(original: string, edits: Edit[]): Revision {
  const drifts = [0];
  for (const { start, end, text } of edits) drifts.push((drifts.at(-1) ?? 0) + text.length - (end - start));
  const countEndingBy = (offset: number): number => {
    let [low, high] = [0, edits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((edits[middle] as Edit).end <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const moveOffset = (offset: number, isEnd: boolean): number => {
    const count = countEndingBy(offset);
    const [edit, drift = 0] = [edits[count], drifts[count]];
    if (!edit || edit.start >= offset) return offset + drift;
    if (edit.text.length === edit.end - edit.start) return offset + drift;
    return edit.start + drift + (isEnd ? edit.text.length : 0);
  };
  return {
    text: applyEdits(original, edits),
    move: ({ start, end }) => ({ start: moveOffset(start, false), end: moveOffset(end, true) }),
    editsIn: ({ start, end }) => {
      const first = countEndingBy(start);
      let last = first;
      while ((edits[last]?.start ?? Infinity) < end) last++;
      return edits.slice(first, last);
    },
  };
}
