import { Parser } from 'htmlparser2';
import { type Table, type TextRange, textAt } from '../../model/content.js';
import { type DraftRow, toTable, trimmed } from './ranges.js';

const WIDEST_SPAN = 100;
const LONGEST_TABLE = 5_000_000;

const spanOf = (written: string | undefined): number =>
  Math.min(Math.max(Math.trunc(Number(written)) || 1, 1), WIDEST_SPAN);

function readTable(text: string, { start: offset, end }: TextRange): Table {
  const rows: DraftRow[] = [];
  /** By column, how many more rows a cell from above covers. */
  let covered: number[] = [];
  let column = 0;
  let open: { span: number; words?: TextRange } | undefined;
  const parser: Parser = new Parser({
    onopentag(name, { colspan, rowspan }) {
      if (name === 'tr') {
        rows.push({ start: offset + parser.startIndex, end: offset + parser.endIndex + 1, cells: [] });
        covered = covered.map((left) => left - 1);
        column = 0;
      } else if (name === 'td' || name === 'th') {
        while ((covered[column] ?? 0) > 0) column++;
        open = { span: spanOf(colspan) };
        for (let at = column; at < column + open.span; at++) covered[at] = spanOf(rowspan);
      }
    },
    ontext(data) {
      const words = { start: offset + parser.startIndex, end: offset + parser.endIndex + 1 };
      if (open && data.trim()) open.words = { start: open.words?.start ?? words.start, end: words.end };
    },
    onclosetag(name, implied) {
      const row = rows.at(-1);
      if (row && name === 'tr' && !implied) row.end = offset + parser.endIndex + 1;
      if (!row || !open || (name !== 'td' && name !== 'th')) return;
      const words = open.words && trimmed(text, open.words);
      if (words) {
        const escapes = /[<&]/.test(textAt({ text }, words)) ? 'xml' : undefined;
        row.cells[column] = { ...words, escapes, columnSpan: open.span > 1 ? open.span : undefined };
        row.end = words.end;
      }
      column += open.span;
      open = undefined;
    },
  });
  parser.end(text.slice(offset, end));
  return { ...toTable(rows, { layout: 'markup' }), start: offset, end };
}

/** The innermost `<table>` elements of a text that is not a web page, such as Markdown. */
export function htmlTables(text: string): Table[] {
  const tables: Table[] = [];
  let start: number | undefined;
  for (const { 0: tag, index } of text.matchAll(/<table[\s>]|<\/table>/gi)) {
    const closes = tag[1] === '/';
    if (closes && start !== undefined && index - start < LONGEST_TABLE)
      tables.push(readTable(text, { start, end: index + tag.length }));
    start = closes ? undefined : index;
  }
  return tables.filter(({ rows }) => rows.length > 1);
}
