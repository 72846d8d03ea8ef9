import type { Table } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { balanceLabel } from './balance-labels.js';
import type { BlockRow } from './block.js';
import { cellsOf, type GridRow, share } from './grid.js';
import { type Section, sameWords } from './headers.js';
import { candidatesFor } from './labels.js';

const TOTAL_WORD =
  '(?:(?:grand|sub|sous|page|report|monthly)[- ]?)?(?:totals?|totaux|totaal|totale|sum|somme|cumul|(?:zwischen|gesamt|end)?summen?|gesamt|insgesamt)';
const ONLY_TOTAL = new RegExp(`^${TOTAL_WORD}(?: general)?\\W*$`);
const ABOUT_TOTAL = new RegExp(`^\\W*${TOTAL_WORD}\\b|\\b${TOTAL_WORD}\\W*$`);
/** An undated row of a book that says only this sums up the rows above it. */
const RESULT =
  /^(?:net(?: (?:change|total|income|result|movement))?|surplus|deficit|difference|profit|ergebnis|uberschuss|resultat)\W*$/;

/** What the table's usual row is like. */
interface Usual {
  width: number;
  dated: boolean;
  worded: boolean;
  /** It has dates, in its rows or by its headings, and more than one column beside them. */
  book: boolean;
}

function bodyRole(row: GridRow, { width, dated, worded, book }: Usual): BlockRow['role'] {
  const cells = cellsOf(row);
  const hasNumber = cells.some(({ shape }) => shape === 'number');
  const hasDate = cells.some(({ date }) => date);
  if (!hasNumber) return cells.length === 0 || (cells.length === 1 && (width > 2 || book)) ? 'note' : 'data';
  const texts = cells.filter(({ shape }) => shape === 'text');
  if (hasDate && texts.length !== 1) return 'data';
  const words = texts.map(({ text }) => fold(text.slice(0, 120)));
  if (words.length === 1 && words.some((text) => ONLY_TOTAL.test(text))) return 'total';
  if (hasDate || (cells.length >= width && /^[0-3]?\d$/.test(cells[0]?.text ?? ''))) return 'data';
  if (book && words.some((text) => /^(?:opening|closing)$/.test(balanceLabel(text) ?? ''))) return 'total';
  if (book && words.length === 1 && RESULT.test(words[0] ?? '')) return 'total';
  // A supplier may be called Total, so the word counts only in a row that is thinner than the others.
  const thin = words.length <= 1 || (words.length === 2 && cells.length < width);
  if (thin && words.some((text) => ABOUT_TOTAL.test(text))) return 'total';
  return words.length === 0 && dated && worded && cells.length < width ? 'total' : 'data';
}

/** It has room for what readers add to most rows, so that all rows keep one shape. */
function withRole({ start, end, index, cells }: GridRow, role: BlockRow['role']): BlockRow {
  return { start, end, index, cells, role, date: undefined, filledOn: undefined, direction: undefined };
}

export function assignRowRoles({ titles, headers, body }: Section, layout?: Table['layout']): BlockRow[] {
  const sample = body.filter((row) => row.cells.size > 1).slice(0, 500);
  const width = sample.map((row) => row.cells.size).sort((a, b) => a - b)[Math.floor(sample.length / 2)] ?? 1;
  const dated = share(sample, (row) => cellsOf(row).some(({ date }) => date)) > 0.2;
  const worded = share(sample, (row) => cellsOf(row).some(({ shape }) => shape === 'text')) > 0.6;
  const headings = headers.flatMap(cellsOf);
  const book =
    (dated && width > 2) ||
    (headings.length > 2 && headings.some(({ text }) => candidatesFor(text)[0]?.meaning === 'date'));
  // In any language, the total of a dated list is its one undated row.
  const isListTotal = (row: GridRow): boolean =>
    layout === 'list' && dated && !cellsOf(row).some(({ shape }) => shape === 'date');
  const roleOf = (row: GridRow): BlockRow['role'] =>
    headers.some((header) => sameWords(header, row))
      ? 'note'
      : isListTotal(row)
        ? 'total'
        : bodyRole(row, { width, dated, worded, book });
  return [
    ...titles.map((row) => withRole(row, 'title')),
    ...headers.map((row) => withRole(row, 'header')),
    ...body.map((row) => withRole(row, roleOf(row))),
  ];
}
