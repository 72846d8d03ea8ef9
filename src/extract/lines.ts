import type { TextRange } from '../model/content.js';

export interface Line extends TextRange {
  text: string;
}

export function linesOf(text: string): Line[] {
  let start = 0;
  return text.split('\n').map((raw) => {
    const line = raw.trimEnd();
    const range = { start, end: start + line.length, text: line };
    start += raw.length + 1;
    return range;
  });
}

export function shifted({ start, end }: TextRange, by: number): TextRange {
  return { start: start + by, end: end + by };
}

export const rangeOf = ({ start, end }: TextRange): TextRange => ({ start, end });
