import { type Table, type TextRange, textAt } from '../../model/content.js';
import { type Line, shifted } from '../books/lines.js';
import { share } from '../tables/grid.js';
import { isListed } from '../tables/labels.js';
import { looksLikeMoney, parseAmount } from '../values/amounts.js';
import { parseDate } from '../values/dates.js';
import { type DraftRow, toTable } from './ranges.js';
import { LONGEST_LINE } from './runs.js';
import { MARKER } from './tokens.js';

/** A line with its fields: the stretches between runs of spaces. Their ranges count from the line's start. */
interface Spaced extends Line {
  fields: TextRange[];
  /** How many of the fields are amounts. */
  figures: number;
}

const MOST_LINES_BETWEEN = 3;
const FEWEST_ROWS = 3;
const LONGEST_SECTION = 60;

function spaced(line: Line): Spaced {
  const found = line.text.length > LONGEST_LINE ? [] : [...line.text.matchAll(/\S+(?: \S+)*/g)];
  const fields = found.map(({ 0: words, index }) => ({ start: index, end: index + words.length }));
  const figures = found.length > 1 ? found.filter(({ 0: words }) => parseAmount(words)).length : 0;
  return { ...line, fields, figures };
}

/** The stretches of character positions that the lines' fields cover, with a gutter between each two. */
function bandsOf(lines: Spaced[]): TextRange[] {
  const bands: TextRange[] = [];
  for (const field of lines.flatMap(({ fields }) => fields).sort((a, b) => a.start - b.start)) {
    const last = bands.at(-1);
    if (last && field.start < last.end) last.end = Math.max(last.end, field.end);
    else bands.push({ ...field });
  }
  return bands;
}

/** Puts each field in the band that it overlaps most, or else the nearest. Fields of one band join. */
function place(line: Spaced, bands: TextRange[]): DraftRow {
  const cells: DraftRow['cells'] = [];
  for (const field of line.fields) {
    const overlap = bands.map(({ start, end }) => Math.min(end, field.end) - Math.max(start, field.start));
    const column = overlap.indexOf(Math.max(...overlap));
    const { start, end } = shifted(field, line.start);
    cells[column] = { start: cells[column]?.start ?? start, end };
  }
  return { start: line.start, end: line.end, cells };
}

function isHeader(line: Spaced | undefined): line is Spaced {
  const labels = line?.fields.map((field) => textAt(line, field)) ?? [];
  return (
    labels.length > 1 &&
    labels.every(
      (label) =>
        label.length <= 30 && !label.endsWith(':') && (!parseAmount(label) || /^(?:19|20)\d\d$/.test(label)),
    ) &&
    (labels.some(isListed) || (labels.length > 2 && !parseDate(labels[0] ?? '')))
  );
}

function tableOf(text: string, lines: Spaced[], above: Spaced | undefined): Table | undefined {
  const body = lines.filter(({ figures }) => figures > 0);
  const header = isHeader(above) ? above : undefined;
  if (
    body.length < (header ? 2 : FEWEST_ROWS) ||
    share(body, (line) => MARKER.test(line.text) && line.fields.length < 4) > 0.5
  )
    return undefined;
  // A total's label or one overlong name may run across a gutter, so the widest lines set the columns.
  const widths = body.map(({ fields }) => fields.length).sort((a, b) => a - b);
  const usual = widths[Math.floor(widths.length / 2)] ?? 0;
  const filled = bandsOf(body.filter(({ fields }) => fields.length >= usual));
  const isFree = (field: TextRange): boolean =>
    filled.every(({ start, end }) => field.end <= start || end <= field.start);
  const extra = bandsOf(
    [...body, ...(header && header.fields.length > filled.length ? [header] : [])].map((line) => ({
      ...line,
      fields: line.fields.filter(isFree),
    })),
  );
  const bands = [...filled, ...extra].sort((a, b) => a.start - b.start);
  const rows = body.map((line) => place(line, bands));
  const values = bands.map((_, column) =>
    rows.flatMap(({ cells }) => cells[column] ?? []).map((cell) => textAt({ text }, cell)),
  );
  const figures = values.filter((column) => share(column, (words) => parseAmount(words)) >= 0.9);
  const money = figures.filter((column) =>
    column.some((words) =>
      [parseAmount(words)].some((amount) => amount && (looksLikeMoney(amount) || /\d,\d{3}/.test(words))),
    ),
  );
  const taken = figures.reduce((count, { length }) => count + length, 0);
  const written = body.reduce((count, line) => count + line.figures, 0);
  const dated = values.some((column) => share(column, (words) => parseDate(words)) > 0.7);
  // Without a header, one column of dated amounts is better read by the shape of its lines, which knows tags.
  const isTable = header
    ? figures.length > 0
    : money.length > (dated ? 1 : 0) &&
      (dated || !body.some((line) => /^\W*\d/.test(line.text) && line.fields.length < 3));
  if (!isTable || taken < written * 0.95 || (!header && !dated && money.length < 2)) return undefined;
  const drafts = [...(header ? [header] : []), ...lines].map((line) => place(line, bands));
  return toTable(drafts, { layout: 'lines', headed: header !== undefined });
}

/** Tables of fixed width: figures that stand under one another, with the sections and totals between them. */
export function alignedTables(text: string, lines: readonly Line[]): Table[] {
  const all = lines.filter((line) => /[\p{L}\d]/u.test(line.text)).map(spaced);
  const tables: Table[] = [];
  let span: [first: number, last: number] | undefined;
  const close = (): void => {
    if (!span) return;
    const [first, last] = span;
    // The first section's title may stand between the header and the first figures.
    const head =
      [first - 1, first - 2, first - 3].find((at) => (all[at]?.fields.length ?? 2) > 1) ?? first - 1;
    const from = isHeader(all[head]) ? head + 1 : first;
    const table = tableOf(text, all.slice(from, last + 1), all[from - 1]);
    if (table && table.start >= (tables.at(-1)?.end ?? 0)) tables.push(table);
    span = undefined;
  };
  for (const [at, line] of all.entries()) {
    const heads =
      isHeader(line) &&
      (line.figures > 0 || line.fields.filter((field) => isListed(textAt(line, field))).length > 1);
    if (line.figures > 0 && !heads) span = [span?.[0] ?? at, at];
    else if (
      span &&
      (heads ||
        at - span[1] > MOST_LINES_BETWEEN ||
        /^#{1,6} /.test(line.text) ||
        line.text.trim().length > LONGEST_SECTION)
    )
      close();
  }
  close();
  return tables;
}
