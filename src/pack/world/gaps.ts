import { type Content, type Table, type TextRange, textAt } from '../../model/content.js';

const MARKUP = /<[^<>"]{0,200}>|"?[\p{L}_][\p{L}\d_ .-]{0,60}"?:/gu;
/** A table's own tags, and the marks before a heading that is a segment of its own. */
const TABLE_MARKUP = /<\/?t(?:able|head|body|foot|[rdh])\b[^<>]*>|\n#{1,6} [*_]{0,3}$/gi;
const MOVED = '(see the table)';

/** The cells of records that stand outside their rows, in text order. */
function sharedCells(tables: readonly Table[]): TextRange[] {
  const outside = tables
    .filter(({ layout }) => layout === 'records')
    .flatMap(({ rows }) => rows.filter(({ start, end }) => start < end))
    .flatMap((row) => row.cells.filter(({ start, end }) => end <= row.start || start >= row.end));
  return [...new Map(outside.map((cell) => [cell.start, cell])).values()].sort((a, b) => a.start - b.start);
}

/**
 * Gives the text to show for each stretch between rows, which must be asked for in order. A value that rows
 * share is shown only in them, so that hiding its column hides it. Bare keys and tags are not shown.
 */
export function gapReader(content: Content, tables: readonly Table[]): (gap: TextRange) => string {
  const shared = sharedCells(tables);
  const keyed = tables.some(({ layout }) => layout === 'records');
  const drawn = tables.some(({ layout }) => layout === 'markup');
  let next = 0;
  return ({ start, end }) => {
    // Most rows are parted by a line end alone.
    if (end - start === 1 && shared.length === 0 && content.text[start] === '\n') return '';
    const parts: string[] = [];
    let from = start;
    for (let cell = shared[next]; cell && cell.start < end; cell = shared[++next]) {
      if (cell.start < from) continue;
      parts.push(textAt(content, { start: from, end: cell.start }));
      from = cell.end;
    }
    parts.push(textAt(content, { start: from, end }));
    const shown = (glue: string): string =>
      drawn ? parts.join(glue).replace(TABLE_MARKUP, '') : parts.join(glue);
    const words = keyed ? shown('').replace(MARKUP, '') : shown('');
    return /[\p{L}\p{N}]/u.test(words) ? shown(MOVED).replace(/^\n+/, '').trimEnd() : '';
  };
}
