import { perObject } from '../../model/collections.js';
import { type Content, overlaps, type Page, type TextRange, textAt } from '../../model/content.js';
import { type PageLayout, type Phrase, rowText } from '../../model/world.js';
import { layOut } from './page-layout.js';
import type { Piece } from './segments.js';

/** The page as if it held only this stretch of its text. */
function partOf(text: string, page: Page, { start, end }: TextRange): PageLayout {
  return layOut(text, {
    ...page,
    start,
    end,
    words: page.words.filter((word) => overlaps(word, { start, end })),
  });
}

const cellsByRow = perObject(({ tables = [] }: Content) =>
  tables.map(({ rows }) => new Map(rows.map(({ index, cells }) => [index, cells]))),
);

/** Each cell of a row where its words were printed. One that the row takes from elsewhere is not drawn. */
function phrasesOf(content: Content, page: Page, piece: Piece): Phrase[] {
  const { table, index, cells } = piece.row as NonNullable<Piece['row']>;
  const printed = cellsByRow(content)[table]?.get(index) ?? [];
  // A row that was written anew has no printed words to go by, and is placed when the page is drawn.
  const isPrinted = (cell: TextRange): boolean => page.words.some((word) => overlaps(word, cell));
  if (printed.some((cell) => overlaps(cell, piece) && overlaps(cell, page) && !isPrinted(cell))) return [];
  return printed.flatMap((cell, at) => {
    if (!overlaps(cell, piece) || !overlaps(cell, page)) return [];
    const from = rowText(cells.slice(0, at + 1)).length - (cells[at]?.text.length ?? 0);
    return partOf(content.text, page, cell).phrases.map((phrase) => ({
      ...phrase,
      start: from + phrase.start,
      end: from + phrase.end,
    }));
  });
}

/** Places the rows and the prose of a printed document on its pages, and cuts the prose where a page ends. */
export function onPages(content: Content, pieces: readonly Piece[]): Piece[] {
  const pages = content.pages ?? [];
  let first = 0;
  return pieces.flatMap((piece) => {
    while ((pages[first]?.end ?? Number.POSITIVE_INFINITY) <= piece.start) first++;
    const parts: Piece[] = [];
    for (let at = first, page = pages[at]; page && overlaps(page, piece); page = pages[++at]) {
      const range = { start: Math.max(piece.start, page.start), end: Math.min(piece.end, page.end) };
      if (piece.row) {
        const empty = partOf(content.text, page, { start: 0, end: 0 });
        return { ...piece, page: { ...empty, phrases: phrasesOf(content, page, piece), partOf: at + 1 } };
      }
      const text = textAt(content, range);
      range.start += /^\n*/.exec(text)?.[0].length ?? 0;
      if (!text.trim()) continue;
      const layout = { ...partOf(content.text, page, range), partOf: at + 1 };
      parts.push({ ...piece, ...range, text: textAt(content, range).trimEnd(), page: layout });
    }
    return parts.length > 0 && piece.start < piece.end ? parts : piece;
  });
}
