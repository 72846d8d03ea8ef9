import type { Segment, WorldCell } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import { PRECEDENTS, showsNotation } from './changes/cells.js';
import { isVerbatim } from './changes/rows.js';
import { KNOWN_ROWS } from './changes/tables.js';
import { type DeskFile, separatorOf } from './layout.js';
import { readCsv, SAMPLE_CHARACTERS } from './read/csv.js';
import { BadFile } from './read/folder.js';
import { csvOf } from './write/text.js';

/** A shorter file would lose few of its rows. */
const FEWEST_ROWS = 500;
const ROWS_AT_A_TIME = 1000;
const NO_LIMIT = { bytes: Number.POSITIVE_INFINITY, cells: Number.POSITIVE_INFINITY };

/** The rows that have been written and read back unchanged. The jobs on one book share most of them. */
const cameBack = new WeakSet<readonly WorldCell[]>();

/**
 * A delimited file before and after some work, without the rows that cannot affect how it is graded. Those are the
 * rows that the work leaves alone and that are read back exactly as they are written. The rows from which the reader
 * learns the file's separator, header and notation stay, and so does any twin of a changed row.
 */
export function excerpts(before: DeskFile, after: DeskFile): [before: DeskFile, after: DeskFile] {
  if (before.form !== 'csv' || before.segments.length < FEWEST_ROWS) return [before, after];
  const changed = differing(before.segments, after.segments);
  const texts = new Set(Array.from(changed, ({ text }) => text));
  const common = before.segments.filter((segment) => segment.row && !changed.has(segment));
  const inPlay = [
    ...changed,
    ...notComingBack(common, separatorOf(before)),
    ...common.filter(({ text }) => texts.has(text)),
  ];
  const columns = new Set(inPlay.flatMap(({ row }) => row?.cells.map(({ column }) => column) ?? []));
  const kept = new Set([
    ...inPlay,
    ...opening(common),
    ...precedents(common, columns),
    ...precedents(common.toReversed(), columns),
  ]);
  const cut = (file: DeskFile): DeskFile => ({
    ...file,
    segments: file.segments.filter((segment) => kept.has(segment)),
  });
  return [cut(before), cut(after)];
}

/** The segments that only one of two lists has. */
function differing(a: readonly Segment[], b: readonly Segment[]): Set<Segment> {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && a[start] === b[start]) start++;
  while (start < endA && start < endB && a[endA - 1] === b[endB - 1]) {
    endA--;
    endB--;
  }
  const found = new Set(a.slice(start, endA));
  for (const segment of b.slice(start, endB)) if (!found.delete(segment)) found.add(segment);
  return found;
}

function notComingBack(segments: readonly Segment[], separator: string): Segment[] {
  const isUnproven = ({ row }: Segment): boolean => row !== undefined && !cameBack.has(row.cells);
  const untried = segments.filter(isUnproven);
  for (let from = 0; from < untried.length; from += ROWS_AT_A_TIME) {
    const rows = untried.slice(from, from + ROWS_AT_A_TIME).flatMap(({ row }) => row ?? []);
    const known = new Set(rows[0]?.cells.map(({ text }) => foldText(text)));
    try {
      for (const saved of readCsv(Buffer.from(csvOf(rows, separator)), known, NO_LIMIT).rows) {
        const row = rows[saved.index];
        if (row && isVerbatim(row, saved)) cameBack.add(row.cells);
      }
    } catch (error) {
      // These rows then stay in the file, whose grading reports the fault.
      if (!(error instanceof BadFile)) throw error;
    }
  }
  return untried.filter(isUnproven);
}

function opening(segments: readonly Segment[]): Segment[] {
  let [count, characters] = [0, 0];
  for (const { text } of segments) {
    if (count >= KNOWN_ROWS && characters > SAMPLE_CHARACTERS) break;
    count++;
    characters += text.length;
  }
  return segments.slice(0, count);
}

/** The first rows that show how each of these columns writes its numbers and dates. */
function precedents(segments: readonly Segment[], columns: ReadonlySet<number>): Segment[] {
  const wanted = new Map(Array.from(columns, (column) => [column, PRECEDENTS]));
  const found: Segment[] = [];
  for (const segment of segments) {
    if (wanted.size === 0) break;
    for (const cell of segment.row?.cells ?? []) {
      const left = wanted.get(cell.column);
      if (!left || !showsNotation(cell)) continue;
      if (found.at(-1) !== segment) found.push(segment);
      if (left > 1) wanted.set(cell.column, left - 1);
      else wanted.delete(cell.column);
    }
  }
  return found;
}
