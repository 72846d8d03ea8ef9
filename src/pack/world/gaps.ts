import { type Content, type Table, type TextRange, textAt } from '../../model/content.js';

const MARKUP = /<[^<>"]{0,200}>|"?[\p{L}_][\p{L}\d_ .-]{0,60}"?:/gu;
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
  let next = 0;
  return ({ start, end }) => {
    const parts: string[] = [];
    let from = start;
    for (let cell = shared[next]; cell && cell.start < end; cell = shared[++next]) {
      if (cell.start < from) continue;
      parts.push(textAt(content, { start: from, end: cell.start }));
      from = cell.end;
    }
    parts.push(textAt(content, { start: from, end }));
    const rest = parts.join('');
    const words = keyed
      ? rest.replace(MARKUP, '')
      : rest.replace(/<\/?t(?:able|head|body|foot|[rdh])\b[^<>]*>/gi, '');
    return /[\p{L}\p{N}]/u.test(words) ? parts.join(MOVED).replace(/^\n+/, '').trimEnd() : '';
  };
}
