import type { TextRange } from '../../model/content.js';
import { forEachMatch } from '../../text/patterns.js';
import { type Scene, ZONE } from './scene.js';

/** A stretch of a line between wide gaps: one column's share of it. */
export interface Segment extends TextRange {
  column: number;
  inTable: boolean;
  line: Line;
}

interface Line {
  /** The line's segments that are not cells of a table. `count` includes the cells. */
  segments: Segment[];
  count: number;
  above?: Line;
  below?: Line;
}

// Spaces inside a postcode, or two before a ZIP code, come from OCR or a typist and mark no column.
const SEGMENT =
  /[^\s|](?:[^\s|]| (?=[^\s|])|(?<=\b[A-Z]{1,2}\d\d?) {3,9}(?=\d[A-Z]{2}\b)|(?<=[A-Za-z,]) {2}(?=(?:[A-Z]{2} {1,2})?\d{5}(?![\d.,]))){0,2000}/g;
const COLUMN_TOLERANCE = 4;

const LINE = /^.*$/gm;

/** A table's cell has no neighbours, so it is listed only if `isWanted` accepts its own text. */
export function segmentsOf({ text, zones, content }: Scene, isWanted: (cell: string) => boolean): Segment[] {
  const segments: Segment[] = [];
  let above: Line | undefined;
  forEachMatch(text, LINE, ({ 0: value, index: offset }) => {
    const line: Line = { segments: [], count: 0, above, below: undefined };
    if (above) above.below = line;
    const hasCells = content.tables !== undefined && value.includes('\t');
    forEachMatch(value, SEGMENT, ({ 0: written, index: column }) => {
      const start = offset + column;
      const inTable = hasCells && zones[start] !== ZONE.prose;
      line.count++;
      if (inTable && !isWanted(written)) return;
      const segment = { start, end: start + written.length, column, inTable, line };
      if (!inTable) line.segments.push(segment);
      segments.push(segment);
    });
    above = line;
  });
  return segments;
}

/** The segment in the same column on the next line, or on the one after where another column interleaves. */
export function neighbour(segment: Segment, side: 'above' | 'below'): Segment | undefined {
  if (segment.inTable || segment.line.count > 12) return undefined;
  const right = segment.column + segment.end - segment.start;
  const aligned = (line: Line | undefined): Segment | undefined =>
    line?.segments.find((other) => {
      const otherRight = other.column + other.end - other.start;
      const [left, end] = [other.column - segment.column, otherRight - right];
      return Math.min(Math.abs(left), Math.abs(end), Math.abs(left + end) / 2) <= COLUMN_TOLERANCE;
    });
  const next = segment.line[side];
  return aligned(next) ?? (next?.count ? aligned(next[side]) : undefined);
}
