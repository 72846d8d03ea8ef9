import { compareText, groupBy, unique } from '../../model/collections.js';
import { earliest, latest } from '../../model/dates.js';
import type { Segment, WorldFile } from '../../model/world.js';
import { ToolError } from '../../runtime/tool-error.js';
import { clipped, paged } from '../../runtime/tools/paging.js';
import { occurrences, searchTerms } from '../../runtime/world/search-terms.js';
import type { World } from '../../runtime/world/world.js';
import { type Desk, describeTable, filesAt } from '../../tasks/job-files/desk.js';
import { foldWords } from '../../text/folding.js';

// A proposer reads plain text with paths and days, since those are what a job file names.

const LINE_PIECES = /[\s\S]{1,1500}/gu;
const LONGEST_EXCERPT = 300;
const HITS_PER_PAGE = 25;

function onPage(lines: readonly string[], page: number | undefined, most = Number.POSITIVE_INFINITY): string {
  const { entries, ...at } = paged(lines, page, most);
  return [...entries, ...(at.pages > 1 ? [`(page ${at.page} of ${at.pages})`] : [])].join('\n');
}

function span(days: (string | undefined)[]): string {
  return unique([earliest(days) ?? 'no date', latest(days) ?? 'no date']).join(' to ');
}

function filesOrError(path: string, world: World): WorldFile[] {
  const files = filesAt(path, world);
  if (files.length === 0) throw new ToolError(`No document is at "${path}". Use list to see the paths.`);
  return files;
}

/** A folder's subfolders and documents, or the documents under a glob, each with the day when it began to be known. */
export function list(world: World, path = '', page?: number): string {
  const depth = /[*?]/.test(path)
    ? Number.POSITIVE_INFINITY
    : path.split('/').filter((part) => part && part !== '.').length;
  const groups = groupBy(filesOrError(path, world), (file) => {
    const parts = file.path.split('/');
    return parts.length > depth + 1 ? `${parts.slice(0, depth + 1).join('/')}/` : file.path;
  });
  const lines = [...groups].map(([name, files]) => {
    const days = span(files.map(({ id }) => world.firstKnownOf(id)?.knownAt));
    return name.endsWith('/') ? `${name}  (${files.length} documents, ${days})` : `${name}  (${days})`;
  });
  return onPage(lines, page, 150);
}

export function search(world: World, query: string, path?: string, page = 1): string {
  const terms = searchTerms(query);
  if (terms.length === 0) throw new ToolError('The query needs a letter or a digit.');
  const within = path === undefined ? undefined : new Set(filesOrError(path, world).map(({ id }) => id));
  const hits = world
    .hitsFor(terms)
    .filter(({ document }) => within?.has(document) ?? true)
    .sort((a, b) => compareText(a.knownAt ?? '~', b.knownAt ?? '~'));
  const pages = Math.max(1, Math.ceil(hits.length / HITS_PER_PAGE));
  if (page > pages) throw new ToolError(`The last page is ${pages}.`);
  const lines = hits
    .slice((page - 1) * HITS_PER_PAGE, page * HITS_PER_PAGE)
    .map(({ id, document, knownAt }) => {
      const found = (world.segment(id)?.text ?? '')
        .split('\n')
        .map((line) => ({
          line,
          count: terms.filter((term) => occurrences(term, foldWords(line)) > 0).length,
        }))
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count)
        .map(({ line }) => line.trim().replace(/ {2,}/g, '  '));
      return `${world.file(document)?.path} (${knownAt ?? 'no date'}): ${clipped(found.join(' … '), LONGEST_EXCERPT)}`;
    });
  return [`${hits.length} pages, rows or messages, oldest first (page ${page} of ${pages})`, ...lines].join(
    '\n',
  );
}

/** With `#name` after the path, only that table. */
export function read(world: World, hindsight: Desk, typed: string, page?: number): string {
  const at =
    typed.includes('#') && filesAt(typed, world).length === 0 ? typed.lastIndexOf('#') : typed.length;
  const [file, other] = filesOrError(typed.slice(0, at), world);
  if (!file || other) throw new ToolError(`"${typed}" is more than one document. Use list, and read one.`);
  const name = typed.slice(at + 1).toLowerCase();
  const only = name ? file.tables.findIndex((table) => table.name.toLowerCase() === name) : -1;
  const segments = world.segmentsOf(file.id).filter(({ row }) => only < 0 || row?.table === only);
  const tables = hindsight.sources
    .tablesOf(file.id)
    .filter(({ table, rows }) => rows.length > 0 && (only < 0 || table === only))
    .flatMap((table) => [
      clipped(`Table ${describeTable(table, hindsight)}. It has ${table.rows.length} rows.`, 700),
      ...(typeof table.table === 'string'
        ? [clipped(`  Its last row: ${JSON.stringify(table.rows.at(-1)?.cells)}`, 500)]
        : []),
    ]);
  const linesOf = (segment: Segment, position: number): string[] => {
    const before = segments[position - 1];
    const table =
      segment.row && segment.row.table !== before?.row?.table && file.tables[segment.row.table]?.name;
    const marks = [
      ...(!before || before.knownAt !== segment.knownAt ? [`known ${segment.knownAt ?? 'on no date'}`] : []),
      ...(table ? [`table "${table}"`] : []),
    ];
    const lines = segment.text
      .replace(/ {3,}/g, '  ')
      .split('\n')
      .flatMap((line) => line.match(LINE_PIECES) ?? []);
    return [...(marks.length > 0 ? [`[${marks.join(', ')}]`] : []), ...lines];
  };
  return onPage(
    [
      `${file.path} (${span(segments.map(({ knownAt }) => knownAt))})`,
      ...tables,
      ...segments.flatMap(linesOf),
    ],
    page,
  );
}
