import type { Table, TextRange } from '../../model/content.js';
import { findAmounts, looksLikeMoney } from '../../text/amounts.js';
import { type Line, shifted } from '../lines.js';
import { withoutEmphasis } from './markdown.js';

interface Heading extends TextRange {
  level: number;
  /** It states an amount, such as the total of rows that an earlier view must not show. */
  priced: boolean;
}

function headingAt(text: string, line: Line, next: Line | undefined): Heading | undefined {
  const marks = /^(#{1,6})[ \t]/.exec(line.text)?.[1]?.length;
  const underline = /^(?:={3,}|-{3,})$/.exec(next?.text ?? '')?.[0][0];
  const level = marks ?? (underline && (underline === '=' ? 1 : 2));
  const words =
    level && withoutEmphasis(text, shifted({ start: marks ?? 0, end: line.text.length }, line.start));
  const priced = Boolean(level) && findAmounts(line.text).some(looksLikeMoney);
  return level && words ? { start: words.start, end: words.end, level, priced } : undefined;
}

/** Names each of these tables, which are in text order, after the Markdown headings over it. */
export function underHeadings(text: string, lines: readonly Line[], tables: readonly Table[]): Table[] {
  let open: Heading[] = [];
  let next = 0;
  let reached = 0;
  return tables.map((table) => {
    for (let line = lines[next]; line && line.start < table.start; line = lines[++next]) {
      const heading = line.start >= reached ? headingAt(text, line, lines[next + 1]) : undefined;
      if (heading) open = [...open.filter(({ level }) => level < heading.level), heading];
    }
    const context = open.filter(({ priced }) => !priced).map(({ start, end }) => ({ start, end }));
    // A heading names only the first table under it.
    const name = table.name ?? ((context.at(-1)?.start ?? -1) >= reached ? context.pop() : undefined);
    reached = table.end;
    return { ...table, ...(name && { name }), ...(context.length > 0 && { context }) };
  });
}
