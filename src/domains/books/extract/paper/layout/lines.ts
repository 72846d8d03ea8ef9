import type { Cell, Content, Page, Row, TextRange, Word } from '../../../../../model/content.js';
import { median } from '../../../../../model/statistics.js';
import { foldInPlace } from '../../../../../text/folding.js';
import { allMatches } from '../../../../../text/patterns.js';

/** A stretch of one line; `from` and `to` are offsets into the line's `text`. */
export interface LineSpan {
  line: PaperLine;
  from: number;
  to: number;
}

/** Words that stand together, with a column gap or a cell border on each side. */
export interface Phrase extends LineSpan, TextRange {
  text: string;
  folded: string;
  left: number;
  right: number;
  /** The height of its type. 1 where the format has no geometry. */
  size: number;
  words: Word[];
  /** A spreadsheet typed it as a number. */
  numeric: boolean;
}

/** A printed line, a line of plain text, or one line across the cells of a table's row. */
export interface PaperLine {
  /** Its place among all lines of the document. */
  index: number;
  /** From 1. Left out where the format has no pages. */
  page?: number;
  ocr: boolean;
  top: number;
  /** Its phrases, joined by `GAP`. */
  text: string;
  folded: string;
  phrases: Phrase[];
  previous?: PaperLine;
  next?: PaperLine;
}

export const GAP = '    ';
/** The width, in letters, given to a table's column or a tab stop. */
const COLUMN = 40;
/** Longer lines are prose or data, and cutting them bounds the work of every pattern. */
const MAX_LINE = 600;

type Placed = Pick<Phrase, 'start' | 'end' | 'left' | 'right'> &
  Partial<Pick<Phrase, 'size' | 'words' | 'numeric'>>;
interface Draft {
  placed: Placed[];
  top: number;
  page?: number;
  ocr?: boolean;
}

function rangesOf(pattern: RegExp, text: string, within: TextRange): TextRange[] {
  return allMatches(text.slice(within.start, within.end), pattern).map((match) => ({
    start: within.start + match.index,
    end: within.start + match.index + match[0].length,
  }));
}

const linesIn = (text: string, within: TextRange): TextRange[] =>
  rangesOf(/^.*$/gm, text, within).map(({ start, end }) => ({ start, end: Math.min(end, start + MAX_LINE) }));
const phrasesIn = (text: string, line: TextRange): TextRange[] =>
  rangesOf(/[^\s|]+(?:[ \u00a0\u202f\u2009][^\s|]+)*/g, text, line);

function pageDrafts(text: string, page: Page, number: number): Draft[] {
  let next = 0;
  return linesIn(text, page).map((line) => {
    const placed = phrasesIn(text, line).flatMap((range): Placed[] => {
      while ((page.words[next]?.end ?? Infinity) <= range.start) next++;
      const first = next;
      while ((page.words[next]?.start ?? Infinity) < range.end) next++;
      const words = page.words.slice(first, next);
      if (words.length === 0) return [];
      const left = Math.min(...words.map(({ box }) => box.x));
      const right = Math.max(...words.map(({ box }) => box.x + box.width));
      const size =
        median(
          words.map(({ box }) => box.height),
          Math.ceil,
        ) || 1;
      return [{ start: range.start, end: range.end, left, right, words, size }];
    });
    const top = median(
      placed.flatMap(({ words = [] }) => words.map(({ box }) => box.y)),
      Math.ceil,
    );
    return { placed, top, page: number, ocr: page.source === 'ocr' };
  });
}

function plainRows(text: string, within: TextRange): Placed[][] {
  return linesIn(text, within).map((line) => {
    const written = text.slice(line.start, line.end);
    return phrasesIn(text, line).map((range, index) => {
      const stop = index + (written.startsWith('\t') ? 1 : 0);
      const left = written.includes('\t') ? stop * COLUMN : range.start - line.start;
      return { ...range, left, right: left + range.end - range.start };
    });
  });
}

/** A cell of several lines, such as an address, runs down beside its neighbours as it does in print. */
function cellRows(text: string, row: Row): Placed[][] {
  const rows: Placed[][] = [];
  const place = (range: TextRange, cell: Cell): Placed => ({
    ...range,
    left: cell.column * COLUMN,
    right: (cell.column + (cell.columnSpan ?? 1)) * COLUMN - 4,
    numeric: cell.type === 'number',
  });
  for (const cell of row.cells.slice(0, COLUMN)) {
    for (const [index, line] of linesIn(text, cell).entries()) {
      rows[index] = [...(rows[index] ?? []), ...phrasesIn(text, line).map((range) => place(range, cell))];
    }
  }
  return rows;
}

function flowingDrafts({ text, tables = [] }: Content): Draft[] {
  let rows: Placed[][] = [];
  let done = 0;
  for (const table of tables.toSorted((a, b) => a.start - b.start)) {
    if (table.start < done) continue;
    const start = Math.min(table.start, table.name?.start ?? table.start);
    rows = rows.concat(plainRows(text, { start: done, end: Math.max(done, start - 1) }));
    for (const [position, row] of table.hidden ? [] : table.rows.entries()) {
      if (row.index > (table.rows[position - 1]?.index ?? row.index) + 1) rows.push([]);
      for (const placed of cellRows(text, row)) rows.push(placed);
    }
    done = table.end;
  }
  rows = rows.concat(plainRows(text, { start: done, end: text.length }));
  return rows.map((placed, index) => ({ placed, top: index * 1.3 }));
}

/** One view of PDFs, scans, word-processor files, sheets and plain text. Blank lines are left out. */
export function linesOf(content: Content): PaperLine[] {
  const drafts = content.pages?.length
    ? content.pages.flatMap((page, index) => pageDrafts(content.text, page, index + 1))
    : flowingDrafts(content);
  const lines: PaperLine[] = [];
  for (const { placed, top, page, ocr = false } of drafts) {
    if (placed.length === 0) continue;
    const line: PaperLine = { index: lines.length, page, ocr, top, text: '', folded: '', phrases: [] };
    for (const { start, end, left, right, size = 1, words = [], numeric = false } of placed) {
      const text = content.text.slice(start, end);
      if (line.text) line.text += GAP;
      const [from, to] = [line.text.length, line.text.length + text.length];
      line.phrases.push({
        start,
        end,
        left,
        right,
        size,
        words,
        numeric,
        line,
        from,
        to,
        text,
        folded: foldInPlace(text),
      });
      line.text += text;
    }
    line.folded = line.phrases.map(({ folded }) => folded).join(GAP);
    const previous = lines.at(-1);
    if (previous && previous.page === page) [line.previous, previous.next] = [previous, line];
    lines.push(line);
  }
  return lines;
}
