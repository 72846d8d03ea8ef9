import type { TextRange } from '../../model/content.js';
import { matchesOf, type Scene, ZONE } from './scene.js';

/** A stretch of a line between wide gaps: one column's share of it. */
export interface Segment extends TextRange {
  column: number;
  inTable: boolean;
  line: Line;
}

interface Line {
  segments: Segment[];
  above?: Line;
  below?: Line;
}

// Spaces inside a postcode, or two before a ZIP code, come from OCR or a typist and mark no column.
const SEGMENT =
  /[^\s|](?:[^\s|]| (?=[^\s|])|(?<=\b[A-Z]{1,2}\d\d?) {3,9}(?=\d[A-Z]{2}\b)|(?<=[A-Za-z,]) {2}(?=(?:[A-Z]{2} {1,2})?\d{5}(?![\d.,]))){0,2000}/g;
const COLUMN_TOLERANCE = 4;

export function segmentsOf({ text, zones, content }: Scene): Segment[] {
  const segments: Segment[] = [];
  let above: Line | undefined;
  for (const { start, value } of matchesOf(text, /^.*$/gm)) {
    const line: Line = { segments: [], above };
    if (above) above.below = line;
    for (const match of matchesOf(value, SEGMENT)) {
      const inTable =
        content.tables !== undefined && zones[start + match.start] !== ZONE.prose && value.includes('\t');
      const segment = {
        start: start + match.start,
        end: start + match.end,
        column: match.start,
        inTable,
        line,
      };
      line.segments.push(segment);
      segments.push(segment);
    }
    above = line;
  }
  return segments;
}

/** The segment in the same column on the next line, or on the one after where another column interleaves. */
export function neighbour(segment: Segment, side: 'above' | 'below'): Segment | undefined {
  if (segment.inTable || segment.line.segments.length > 12) return undefined;
  const right = segment.column + segment.end - segment.start;
  const aligned = (line: Line | undefined): Segment | undefined =>
    line?.segments.find((other) => {
      const otherRight = other.column + other.end - other.start;
      const offsets = [
        other.column - segment.column,
        otherRight - right,
        (other.column + otherRight - segment.column - right) / 2,
      ];
      return !other.inTable && offsets.some((offset) => Math.abs(offset) <= COLUMN_TOLERANCE);
    });
  const next = segment.line[side];
  return aligned(next) ?? (next?.segments.length ? aligned(next[side]) : undefined);
}
