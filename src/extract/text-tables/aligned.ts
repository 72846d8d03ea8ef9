import { sum } from '../../model/collections.js';
import { type Table, type TextRange, textAt } from '../../model/content.js';
import { findAmounts, looksLikeMoney, parseAmount } from '../../text/amounts.js';
import { findDates, parseDate } from '../../text/dates.js';
import type { Line } from '../lines.js';
import { share } from '../tables/grid.js';
import { isListed } from '../tables/labels.js';
import { type DraftRow, toTable } from './ranges.js';
import { LONGEST_LINE } from './runs.js';
import { MARKER } from './tokens.js';
import { joinWrapped, MOST_WRAPPED_LINES } from './wrapped.js';

/** Character positions from the left margin. */
interface Band {
  left: number;
  right: number;
}

/** A stretch between tabs or runs of spaces. */
interface Field extends TextRange, Band {
  words: string;
  figure: boolean;
}

interface Spaced extends Line {
  fields: Field[];
  /** How many of the fields are amounts. */
  figures: number;
}

const MOST_LINES_BETWEEN = 3;
const FEWEST_ROWS = 3;
const LONGEST_SECTION = 60;
const LONGEST_HEADING = 30;
/** A header that starts this far in leaves room for the rows' labels. */
const LABEL_ROOM = 8;
/** Tabs either pad to a typewriter's stops, or each close a cell, which a very wide stop stands for. */
const TAB_STOPS = [LONGEST_LINE, 8];

/** A date that opens a field, or an amount that closes a long one, has only run into its neighbour. */
function cutsIn(words: string): number[] {
  const [date] = /\d/.test(words) ? findDates(words) : [];
  const amount = /[.,]\d\d$/.test(words) ? findAmounts(words).at(-1) : undefined;
  const afterDate = date?.start === 0 && words[date.end] === ' ' && !parseDate(words) ? date.end : 0;
  const overlong =
    amount && amount.start > afterDate + 1 && words[amount.start - 1] === ' ' && !parseAmount(words);
  return [afterDate, overlong ? amount.start - 1 : 0];
}

function spaced(line: Line, tabStop: number, figureEdges?: ReadonlySet<number>): Spaced {
  const fields: Field[] = [];
  let [reached, position] = [0, 0];
  const add = (start: number, end: number): void => {
    for (; reached < start; reached++)
      position += line.text[reached] === '\t' ? tabStop - (position % tabStop) : 1;
    const words = line.text.slice(start, end);
    const place = {
      start: line.start + start,
      end: line.start + end,
      left: position,
      right: position + words.length,
    };
    fields.push({ ...place, words, figure: parseAmount(words) !== undefined });
  };
  for (const { 0: words, index } of line.text.length > LONGEST_LINE
    ? []
    : line.text.matchAll(/\S+(?: \S+)*/g)) {
    const [afterDate = 0, beforeAmount = 0] = figureEdges ? cutsIn(words) : [];
    const cuts = [afterDate, figureEdges?.has(index + words.length) ? beforeAmount : 0].filter(Boolean);
    for (const [at, cut] of [...cuts, words.length].entries())
      add(index + (at ? (cuts[at - 1] ?? 0) + 1 : 0), index + cut);
  }
  return { ...line, fields, figures: fields.length > 1 ? fields.filter(({ figure }) => figure).length : 0 };
}

/** The positions that the fields cover, with a gutter between each two. */
function bandsOf(fields: Field[]): Band[] {
  const bands: Band[] = [];
  for (const { left, right } of fields.toSorted((a, b) => a.left - b.left)) {
    const last = bands.at(-1);
    if (last && left < last.right) last.right = Math.max(last.right, right);
    else bands.push({ left, right });
  }
  return bands;
}

function columnsOf(body: Spaced[], header: Spaced | undefined): Band[] {
  // A total's label may run across a gutter, so the fuller lines set the columns.
  const usual =
    body.map(({ fields }) => fields.length).sort((a, b) => a - b)[Math.floor(body.length / 2)] ?? 0;
  const filled = bandsOf(body.flatMap(({ fields }) => (fields.length >= usual ? fields : [])));
  const isFree = (field: Field): boolean =>
    filled.every(({ left, right }) => field.right <= left || right <= field.left);
  const rare = bandsOf(body.flatMap(({ fields }) => fields.filter(isFree)));
  const bands = [...filled, ...rare].sort((a, b) => a.left - b.left);
  // A column may be empty, or overrun by its neighbour, and then only the header shows it.
  return header && header.fields.length > bands.length ? header.fields : bands;
}

/** A figure goes to the column that it overlaps most, and words to the one in which they start. */
function place(line: Spaced, bands: Band[], isHeader = false): DraftRow {
  const cells: DraftRow['cells'] = [];
  for (const field of line.fields) {
    const right = field.figure || isHeader ? field.right : Math.min(field.right, field.left + LABEL_ROOM);
    const overlap = bands.map((band) => Math.min(band.right, right) - Math.max(band.left, field.left));
    const column = overlap.indexOf(Math.max(...overlap));
    cells[column] = { start: cells[column]?.start ?? field.start, end: field.end };
  }
  return { start: line.start, end: line.end, cells };
}

function isHeader(line: Spaced | undefined): line is Spaced {
  const [first, second, third] = line?.fields ?? [];
  const isLabel = ({ words, figure }: Field): boolean =>
    words.length <= LONGEST_HEADING && !words.endsWith(':') && (!figure || /^(?:19|20)\d\d$/.test(words));
  if (!line || !first || !second || !line.fields.every(isLabel) || MARKER.test(line.text)) return false;
  return (
    first.left >= LABEL_ROOM ||
    (!parseDate(first.words) && (third !== undefined || line.fields.some(({ words }) => isListed(words))))
  );
}

/** `below` are the lines onto which the last row may wrap. */
function tableOf(
  text: string,
  lines: Line[],
  above: Line | undefined,
  below: Line[],
  tabStop: number,
): Table | undefined {
  const edges = new Set(
    lines.flatMap((line) =>
      spaced(line, tabStop).fields.flatMap(({ figure, end }) => (figure ? end - line.start : [])),
    ),
  );
  const all = lines.map((line) => spaced(line, tabStop, edges));
  const header = above && spaced(above, tabStop);
  const body = all.filter(({ figures }) => figures > 0);
  const isList = share(body, (line) => MARKER.test(line.text) && line.fields.length < 4) > 0.5;
  if (body.length < (header ? 2 : FEWEST_ROWS) || isList) return undefined;
  const bands = columnsOf(body, header);
  const rows = body.map((line) => place(line, bands));
  const values = bands.map((_, column) =>
    rows.flatMap(({ cells }) => cells[column] ?? []).map((cell) => textAt({ text }, cell)),
  );
  const figures = values.filter((column) => share(column, (words) => parseAmount(words)) >= 0.9);
  if (sum(figures.map(({ length }) => length)) < sum(body.map((line) => line.figures)) * 0.9)
    return undefined;
  const isMoney = (words: string): boolean =>
    /\d,\d{3}/.test(words) || findAmounts(words).some(looksLikeMoney);
  const dated = values.some((column) => share(column, (words) => parseDate(words)) > 0.7);
  // With no header, a single column of amounts is better read as a list, or by the shape of its lines.
  const isWide =
    figures.filter((column) => column.some(isMoney)).length > 1 &&
    (dated || share(body, (line) => line.figures > 1) > 0.5);
  if (!header && !isWide) return undefined;
  const placed = [...all, ...below.map((line) => spaced(line, tabStop))].map((line) => place(line, bands));
  const { rows: joined, labels } = joinWrapped(text, placed, bands.length);
  const drafts = [
    ...(header ? [place(header, bands, true)] : []),
    ...joined.filter(({ start }) => start <= (all.at(-1)?.start ?? 0)),
  ];
  const wraps = Object.keys(labels).length > 0;
  return toTable(drafts, { layout: 'lines', headed: header !== undefined, ...(wraps && { labels }) });
}

function tableAt(text: string, all: Spaced[], first: number, last: number, floor: number): Table | undefined {
  // The first section's title may stand between the header and the first figures.
  const head = [first - 1, first - 2, first - 3].find(
    (at) => at >= floor && (all[at]?.fields.length ?? 0) > 1 && !parseDate(all[at]?.fields[0]?.words ?? ''),
  );
  const header = head !== undefined && isHeader(all[head]) ? all[head] : undefined;
  const lines = all.slice(header ? (head ?? 0) + 1 : first, last + 1);
  const tabs = (line: Line): number => line.text.split('\t').length;
  const closesCells =
    header &&
    tabs(header) > 1 &&
    !header.text.includes('\t\t') &&
    lines.every((line) => tabs(line) <= tabs(header));
  const next = all.slice(last + 1, last + 1 + MOST_WRAPPED_LINES);
  const stop = next.findIndex((line) => line.figures > 0 || line.fields.length > 2);
  return tableOf(
    text,
    lines,
    header,
    stop < 0 ? next : next.slice(0, stop),
    TAB_STOPS[closesCells ? 0 : 1] ?? 1,
  );
}

/** Tables of fixed width: figures that stand under one another, with the sections and totals between them. */
export function alignedTables(text: string, lines: readonly Line[]): Table[] {
  const all = lines.filter((line) => /[\p{L}\d]/u.test(line.text)).map((line) => spaced(line, 8));
  const tables: Table[] = [];
  let span: [first: number, last: number] | undefined;
  let floor = 0;
  const close = (): void => {
    const table = span && tableAt(text, all, ...span, floor);
    if (table) tables.push(table);
    floor = span ? span[1] + 1 : floor;
    while (table && (all[floor]?.start ?? table.end) < table.end) floor++;
    span = undefined;
  };
  for (const [at, line] of all.entries()) {
    const heads =
      isHeader(line) && (line.figures > 1 || line.fields.filter(({ words }) => isListed(words)).length > 1);
    // An overlong description leaves only one space before its amount.
    const runsOn =
      /\d[.,]\d\d$/.test(line.text) &&
      (line.fields.length > 1 || findDates(line.text.trimStart())[0]?.start === 0);
    const isRow = line.figures > 0 || (runsOn && (span || isHeader(all[at - 1])));
    const isProse =
      line.fields.some(({ words }) => words.length > LONGEST_SECTION) || /^#{1,6} /.test(line.text);
    if (isRow && !heads) span = [span?.[0] ?? at, at];
    else if (span && (heads || isProse || at - span[1] > MOST_LINES_BETWEEN)) close();
  }
  close();
  return tables;
}
