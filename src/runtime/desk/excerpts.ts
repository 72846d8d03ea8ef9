import { perObject } from '../../model/collections.js';
import type { Segment, WorldCell } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import { PRECEDENTS, showsNotation } from './changes/cells.js';
import { isVerbatim } from './changes/rows.js';
import { KNOWN_ROWS } from './changes/tables.js';
import { type DeskFile, separatorOf } from './layout.js';
import { readCsv, readText, SAMPLE_CHARACTERS } from './read/csv.js';
import { BadFile } from './read/folder.js';
import { csvOf, textOf } from './write/text.js';

/** A shorter file is graded whole, since an excerpt would save little. */
const FEWEST_ROWS = 500;
const ROWS_AT_A_TIME = 1000;
const NO_LIMIT = { bytes: Number.POSITIVE_INFINITY, cells: Number.POSITIVE_INFINITY };

/** The rows' cells and the texts that have been written and read back unchanged. The jobs on one book share most. */
const cameBack = new WeakSet<readonly WorldCell[] | Segment>();

/**
 * A long delimited file or journal before and after some work, without the rows that cannot affect how it is graded.
 * Those are the rows that the work leaves alone and that are read back exactly as they are written, except those with
 * the text of a changed row, and those that the reader needs to understand the rest.
 */
export function excerpts(before: DeskFile, after: DeskFile): [before: DeskFile, after: DeskFile] {
  const isJournal = before.form === 'txt' && before.document.tables.length === 0;
  if ((before.form !== 'csv' && !isJournal) || before.segments.length < FEWEST_ROWS) return [before, after];
  const changed = differing(before.segments, after.segments);
  const texts = new Set(Array.from(changed, ({ text }) => text));
  const twins = texts.size === 0 ? [] : before.segments.filter(({ text }) => texts.has(text));
  const doubtful = isJournal
    ? textsNotComingBack(before.segments)
    : rowsNotComingBack(before.segments, separatorOf(before));
  const kept = new Set([...changed, ...twins, ...doubtful]);
  if (isJournal) for (const { segments } of [before, after, before]) keepWholeEntries(segments, kept);
  else keepContext(before.segments, changed, kept);
  const cut = (file: DeskFile): DeskFile => ({
    ...file,
    segments: file.segments.filter((segment) => kept.has(segment)),
  });
  const desk = cut(before);
  return [desk, after.segments === before.segments ? desk : cut(after)];
}

/** An indented line belongs to the entry above it, which an edit can make another one. */
function keepWholeEntries(segments: readonly Segment[], kept: Set<Segment>): void {
  for (let start = 0, end = 1; start < segments.length; start = end++) {
    while (isIndented(segments[end])) end++;
    const entry = segments.slice(start, end);
    if (entry.some((segment) => kept.has(segment))) for (const segment of entry) kept.add(segment);
  }
}

const isIndented = (segment?: Segment): boolean => segment?.text[0] === ' ' || segment?.text[0] === '\t';

/** The rows from which the reader learns a file's separator and header, and the notation of the kept rows' columns. */
function keepContext(segments: readonly Segment[], changed: ReadonlySet<Segment>, kept: Set<Segment>): void {
  const columns = new Set<number>();
  for (const { row } of kept) for (const { column } of row?.cells ?? []) columns.add(column);
  const common = segments.filter((segment) => segment.row && !changed.has(segment));
  const context = [
    ...opening(common),
    ...precedents(common, columns),
    ...precedents(common.reverse(), columns),
  ];
  for (const segment of context) kept.add(segment);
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

const textsNotComingBack = perObject((segments: readonly Segment[]) =>
  segments.filter((segment) => {
    if (cameBack.has(segment)) return false;
    const written = textOf([segment], false);
    if (unlessBad(() => readText(Buffer.from(written))) === written) cameBack.add(segment);
    return !cameBack.has(segment);
  }),
);

/** A row that the reader refuses stays in the file, whose grading reports the fault. */
function unlessBad<Read>(read: () => Read): Read | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadFile) return undefined;
    throw error;
  }
}

function rowsNotComingBack(segments: readonly Segment[], separator: string): Segment[] {
  const isUnproven = ({ row }: Segment): boolean => row !== undefined && !cameBack.has(row.cells);
  const untried = segments.filter(isUnproven);
  for (let from = 0; from < untried.length; from += ROWS_AT_A_TIME) {
    const rows = untried.slice(from, from + ROWS_AT_A_TIME).flatMap(({ row }) => row ?? []);
    const known = new Set(rows[0]?.cells.map(({ text }) => foldText(text)));
    const file = unlessBad(() => readCsv(Buffer.from(csvOf(rows, separator)), known, NO_LIMIT));
    for (const saved of file?.rows ?? []) {
      const row = rows[saved.index];
      if (row && isVerbatim(row, saved)) cameBack.add(row.cells);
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
