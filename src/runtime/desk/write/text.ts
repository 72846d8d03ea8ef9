import { largest } from '../../../model/collections.js';
import type { Segment, WorldRow } from '../../../model/world.js';
import { parseAmount } from '../../../text/amounts.js';

/** A spreadsheet would take a delimited file's cell that begins so for a formula. */
const FORMULA_START = /^[=+\-@]./;

/** Rows as a delimited file, all as wide as the widest. An apostrophe keeps a text from being read as a formula. */
export function csvOf(rows: readonly WorldRow[], separator: string): string {
  const needsCare = new RegExp(`^[=+\\-@]|["\\n\\r${separator}]`);
  const field = (text: string): string => {
    if (text === '' || !needsCare.test(text)) return text;
    const inert = FORMULA_START.test(text) && !parseAmount(text) ? `'${text}` : text;
    return /["\n\r]/.test(inert) || inert.includes(separator) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return gridOf(rows)
    .map((texts) => `${texts.map(field).join(separator)}\n`)
    .join('');
}

/** A delimited file's cell without the apostrophe that `csvOf` gives it. */
export function withoutGuard(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text.slice(1)) ? text.slice(1) : text;
}

/** A text file, with an empty line between its entries or passages. Tables have tabs, or in Markdown pipes. */
export function textOf(segments: readonly Segment[], isMarkdown: boolean): string {
  const blocks: (string | WorldRow[])[] = [];
  for (const { row, text } of segments) {
    const last = blocks.at(-1);
    if (row && Array.isArray(last) && last[0]?.table === row.table) last.push(row);
    else blocks.push(row ? [row] : text);
  }
  const texts = blocks.map((block) => {
    if (typeof block === 'string') return block;
    return (isMarkdown ? pipeTable(gridOf(block)) : gridOf(block).map((cells) => cells.join('\t'))).join(
      '\n',
    );
  });
  // An indented line goes on with the entry above it.
  const joined = texts.map((text, at) => (at === 0 || /^[ \t]/.test(text) ? `${text}\n` : `\n${text}\n`));
  return joined.join('');
}

function pipeTable([header = [], ...rows]: string[][]): string[] {
  return [header, header.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map((text) => text.replaceAll('|', '\\|')).join(' | ')} |`,
  );
}

function gridOf(rows: readonly WorldRow[]): string[][] {
  const width = largest(
    rows.map(({ cells }) => (cells.at(-1)?.column ?? 0) + 1),
    1,
  );
  return rows.map(({ cells }) => {
    const texts = new Array<string>(width).fill('');
    for (const { column, text } of cells) texts[column] = text;
    return texts;
  });
}
