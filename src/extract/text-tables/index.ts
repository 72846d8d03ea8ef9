import type { Table } from '../../model/content.js';
import type { Document } from '../../model/private/document.js';
import { monthNumber } from '../../text/months.js';
import { type Line, linesOf } from '../lines.js';
import { withMeetingDate } from './agreed.js';
import { alignedTables } from './aligned.js';
import { dayTables } from './days.js';
import { underHeadings } from './headings.js';
import { htmlTables } from './html.js';
import { shapedTable } from './lines.js';
import { listTables } from './lists.js';
import { pipeTables } from './markdown.js';
import { monthTables } from './months.js';
import { recordTables, startsAsJson } from './records/index.js';
import { type Run, runsOf } from './runs.js';

type Finder = (text: string, lines: readonly Line[], isBook: boolean) => Table[];

const HEADING_REACH = 60;

function isUnderMonth(text: string, { lines: [first] }: Run): boolean {
  const start = first?.start ?? 0;
  const above = text.slice(Math.max(0, start - HEADING_REACH), start);
  const name = /(?:^|\n)#{1,6} (\p{L}+)(?: \d{4})?\s+$/u.exec(above)?.[1];
  return name !== undefined && monthNumber(name) !== undefined;
}

/** In Markdown, `# ` opens a heading. In a cash file it opens a comment, and never has a second level. */
function shapedTables(text: string, lines: readonly Line[], isBook: boolean): Table[] {
  const runs = runsOf(lines, /^#{2,4} \p{L}/mu.test(text));
  const tables = runs.map((run) => shapedTable(text, run, isBook));
  // A quiet month has too few lines to be a table by itself.
  const byMonths = runs.some((run, at) => tables[at] && isUnderMonth(text, run));
  return runs.flatMap(
    (run, at) =>
      tables[at] ??
      ((byMonths && isUnderMonth(text, run) && shapedTable(text, { ...run, continues: true }, true)) || []),
  );
}

/** The plainest evidence comes first, and each finder sees only the lines that the earlier ones left. */
const FINDERS: Finder[] = [pipeTables, monthTables, dayTables, alignedTables, shapedTables, listTables];

const inOrder = (tables: Table[]): Table[] => tables.toSorted((a, b) => a.start - b.start);

/** The stretches of lines before, between and after the tables. */
function linesAround(lines: readonly Line[], tables: readonly Table[]): Line[][] {
  const stretches: Line[][] = [[]];
  let next = 0;
  for (const line of lines) {
    for (; (tables[next]?.end ?? Number.POSITIVE_INFINITY) < line.start; next++) stretches.push([]);
    if (line.end < (tables[next]?.start ?? Number.POSITIVE_INFINITY)) stretches.at(-1)?.push(line);
  }
  return stretches.filter((stretch) => stretch.some(({ text }) => text));
}

/**
 * The tables that a document's text holds outside the `given` ones of its format, with those, in text order.
 * Where it `isBook` by the operator's word or by its neighbours, its numbers need not look like money.
 */
export function withTextTables(document: Document, given: Table[], isBook = false): Table[] {
  const { text, format } = document;
  const lines = linesOf(text);
  const plain = given.length === 0 && ['text', 'csv', 'xml'].includes(format);
  const records = plain ? recordTables(document, lines, isBook) : [];
  if (records.length > 0 || (plain && (format === 'xml' || startsAsJson(text)))) return records;
  let tables = plain ? htmlTables(text) : given;
  for (const find of FINDERS) {
    const found = linesAround(lines, tables).flatMap((some) => find(text, some, isBook));
    tables = inOrder([...tables, ...found]);
  }
  const dated = tables.map((table) =>
    table.name || table.layout === 'list' ? table : withMeetingDate(text, table),
  );
  return plain ? underHeadings(text, lines, dated) : dated;
}
