import type { TextRange } from '../../model/content.js';

// Rules keep a mark for each character of a text. For the few characters of a cell or a word, these loops are
// several times faster than a typed array's own `fill`, `subarray` and `includes`.

export function markRange(marks: Uint8Array | Int32Array, mark: number, start: number, end: number): void {
  for (let at = start; at < end; at++) marks[at] = mark;
}

/** Whether some character of the range has this mark. */
export function hasMark(marks: Uint8Array, mark: number, { start, end }: TextRange): boolean {
  for (let at = start; at < end; at++) if (marks[at] === mark) return true;
  return false;
}
