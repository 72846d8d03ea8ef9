import { groupBy } from '../../model/collections.js';
import { type Cell, type Table, textAt } from '../../model/content.js';
import { type Dialect, delimitedTable, type ScannedRow, scanRows } from '../../text/delimited.js';

const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_ROWS = 400;

const LIST_ITEM = /^\s*(\w{1,2}[.)]|[-*•·])\t/;
const VALUE = /^[^\p{L}\d]*\d[^\p{L}]*$/u;
/** An amount after a space, grouped in thousands or in lakhs, or with a decimal comma. */
const AMOUNT_WITH_COMMAS =
  /(?<=\s[-+(]{0,2}(?:[A-Z]{0,2}\p{Sc}|Rs\.?)?-?)(?:\d{1,3}(?:,\d{2,3}){1,3},\d{3}|[\d.]+,(?:\d{2,3}|-{1,2}))(?![\d-]|\/\d)/gu;

/** Rarer in ordinary text first, which settles ties. */
const SEPARATORS = ['\x1f', '\t', ';', '|', ',', '¦', '~', '^'];

/** The table that a delimited file holds, or nothing for prose, code and plain-text books. */
export function findTable(text: string, mostRows: number): Table | undefined {
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(text);
  if (declared?.[1])
    return delimitedTable(text, { separator: declared[1], quote: '"' }, declared[0].length, mostRows);

  const sample = text.slice(0, SAMPLE_CHARACTERS);
  if (isBulleted(sample)) return undefined;
  let best: { dialect: Dialect; score: number } | undefined;
  for (const separator of SEPARATORS.filter((candidate) => sample.includes(candidate))) {
    const singleQuoted = sample.split(`'${separator}'`).length > sample.split('"').length + 1;
    const dialect = { separator, quote: singleQuoted ? "'" : '"' };
    const score = tableScore(sample, dialect);
    if (score > (best?.score ?? 0)) best = { dialect, score };
  }
  return best && delimitedTable(text, best.dialect, 0, mostRows);
}

/** In a delimited file, the bullet before an amount would be its sign. */
function isBulleted(text: string): boolean {
  const lines = text.split('\n', SAMPLE_ROWS).filter((line) => line.trim());
  return lines.filter((line) => /^\s*[-*•] /.test(line)).length > lines.length * 0.7;
}

/** Above 0 where the separator gives a table; higher where it gives a more even and cleaner one. */
function tableScore(text: string, dialect: Dialect): number {
  const rows: ScannedRow[] = [];
  for (const row of scanRows(text, dialect)) if (rows.push(row) === SAMPLE_ROWS) break;

  const split = rows.filter((row) => row.cells.length > 1);
  if (
    split.length < 2 ||
    split.every((row) => row.cells.length === 2 && LIST_ITEM.test(textAt({ text }, row)))
  )
    return 0;
  const usual = usualRows(split);
  const width = usual[0]?.width ?? 0;

  // Title lines above a wide table, and notes below it, do not count against it.
  const fits = rows.map((row) => row.width > Math.max(1, width / 2));
  const outside = rows.length - (fits.lastIndexOf(true) - fits.indexOf(true) + 1);
  const isHeaded = isHeaderOverValues(text, usual);
  const excused = Math.min(outside, width > 2 ? 20 : isHeaded ? 6 : usual.length / 2, 4 * width);
  const coverage = fits.filter(Boolean).length / (rows.length - excused);
  const evenness = usual.length / split.length;

  const isWide = width > (isHeaded ? 2 : 3);
  if (coverage < (isWide ? 0.5 : 0.85) || evenness < (isWide ? 0.2 : 0.6)) return 0;
  if (usual.length < 2 && width < 3) return 0;
  const isSure = isHeaded && usual.length > 2 && evenness > 0.8;
  if (!isSure && /[,;]/.test(dialect.separator) && isPunctuation(text, split, evenness, dialect)) return 0;

  const cells = split.flatMap((row) => row.cells);
  const muddled = cells.filter((cell) => !cell.quoted && /[\t;|"]/.test(text.slice(cell.start, cell.end)));
  const cleanness = 1 - (0.9 * muddled.length) / cells.length;
  return coverage * (1 + evenness) * cleanness * Math.log(2 + width) * (isHeaded ? 1.5 : 1);
}

/** The rows of the width that holds the most cells. A single long row is no pattern. */
function usualRows(rows: ScannedRow[]): ScannedRow[] {
  const weight = (group: ScannedRow[]): number =>
    group.length > 1 ? group.length * (group[0]?.width ?? 0) : 0;
  const groups = [...groupBy(rows, (row) => row.width).values()];
  return groups.reduce((most, group) => (weight(group) >= weight(most) ? group : most));
}

/** Short labels in the first row, and a figure or date in most of the others. */
function isHeaderOverValues(text: string, [header, ...rest]: ScannedRow[]): boolean {
  const isLabel = (cell: Cell): boolean =>
    cell.end - cell.start < 40 && /^\p{L}[^\d!?]*\d?$/u.test(textAt({ text }, cell));
  const withValues = rest.filter((row) => row.cells.some((cell) => VALUE.test(textAt({ text }, cell))));
  return header?.cells.every(isLabel) === true && withValues.length > rest.length * 0.7;
}

/** Commas in prose are followed by a space, and those in amounts stand inside a spaced line. */
function isPunctuation(text: string, rows: ScannedRow[], evenness: number, { separator }: Dialect): boolean {
  let gaps = 0;
  let spaced = 0;
  let inAmounts = 0;
  let values = 0;
  let sentences = 0;
  for (const { cells, start, end } of rows) {
    const words = cells.map((cell) => text.slice(cell.start, cell.end));
    if (cells.some((cell, at) => cell.quoted || VALUE.test(words[at] ?? ''))) values += 1;
    if (/\p{L}[.!?,]$/u.test(text.slice(start, end))) sentences += 1;
    gaps += cells.length - 1;
    spaced += cells.slice(1).filter((cell) => /\s/.test(text.charAt(cell.start - 1))).length;
    const amounts = separator === ',' ? text.slice(start, end).match(AMOUNT_WITH_COMMAS) : null;
    inAmounts += (amounts?.join('').split(',').length ?? 1) - 1;
  }
  if (spaced + inAmounts < gaps * 0.7) return false;
  const isSpacedTable =
    inAmounts < gaps * 0.3 &&
    gaps >= 2 * rows.length &&
    evenness > 0.8 &&
    values >= rows.length / 2 &&
    sentences < rows.length / 2;
  return !isSpacedTable;
}
