import type { Table, TextRange } from '../../model/content.js';
import { parseAmount, readDecimal } from '../../text/amounts.js';
import { type Line, shifted } from '../lines.js';
import { share } from '../tables/grid.js';
import { monthOnly } from '../tables/month-dates.js';
import { ordersInTime } from '../tables/running-balance.js';
import { type DraftRow, spanOf, toTable } from './ranges.js';
import { LONGEST_LINE } from './runs.js';
import { type Token, tokensOf } from './tokens.js';

/** A line of two figures and some words, under the heading of its month. */
interface Entry extends TextRange {
  heading: TextRange;
  month: string;
  figures: Token[];
  sizes: number[];
  words: TextRange;
}

const FEWEST_ENTRIES = 4;
const LEAST_SHARE_RUNNING = 0.7;
const LONGEST_HEADING = 120;

/** The words of a line without the marks that underline or frame a heading. */
function headingOf(line: Line): Pick<Entry, 'heading' | 'month'> | undefined {
  const words = line.text.length <= LONGEST_HEADING ? /[\p{L}\d](?:.*[\p{L}\d])?/u.exec(line.text) : null;
  const month = words && monthOnly(words[0])?.to;
  if (!month) return undefined;
  return { heading: shifted({ start: words.index, end: words.index + words[0].length }, line.start), month };
}

function entryOf(text: string, line: Line): Omit<Entry, 'heading' | 'month'> | undefined {
  if (line.text.length > LONGEST_LINE || !/\d/.test(line.text)) return undefined;
  const tokens = tokensOf(line);
  const isFigure = ({ kind, unsure }: Token): boolean => kind === 'number' && !unsure;
  const edges = [tokens.slice(0, 2), tokens.slice(-2), [...tokens.slice(0, 1), ...tokens.slice(-1)]];
  const pairs = tokens.length > 2 ? edges.filter((pair) => pair.every(isFigure)) : [];
  const figures = pairs.find((pair) => pair.every(({ money }) => money)) ?? pairs[0];
  const rest = tokens.filter((token) => !figures?.includes(token));
  const words = spanOf(rest);
  // A line with a day of its own is read by its shape.
  if (!figures || !words || tokens[0]?.kind === 'date') return undefined;
  const sizes = figures.map(({ start, end }) => {
    const amount = parseAmount(text.slice(start, end));
    return Math.round(Number(amount && readDecimal(amount)) * 100);
  });
  return { start: line.start, end: line.end, figures, sizes, words };
}

/** Which of the two figures is the balance, if the other is the step that it takes from line to line. */
function balanceAmong(entries: Entry[]): number | undefined {
  const runs = (ordered: Entry[], balance: number): boolean =>
    share(ordered.slice(1), ({ sizes }, at) => {
      const step = (sizes[balance] ?? 0) - (ordered[at]?.sizes[balance] ?? 0);
      return step !== 0 && Math.abs(step) === Math.abs(sizes[1 - balance] ?? 0);
    }) >= LEAST_SHARE_RUNNING;
  const orders = ordersInTime(entries, ({ month }) => month);
  return [0, 1].find((balance) => orders.some((ordered) => runs(ordered, balance)));
}

/**
 * A book that writes no days: each month is a heading, over its lines and any remarks. A monthly report looks
 * the same, so only a balance that runs from line to line makes it a book.
 */
export function monthTables(text: string, lines: readonly Line[]): Table[] {
  const entries: Entry[] = [];
  let current: ReturnType<typeof headingOf>;
  for (const line of lines) {
    const heading = headingOf(line);
    current = heading ?? current;
    const entry = current && !heading && entryOf(text, line);
    if (current && entry) entries.push({ ...current, ...entry });
  }
  const balance = entries.length >= FEWEST_ENTRIES ? balanceAmong(entries) : undefined;
  if (balance === undefined) return [];
  const rows = entries.map(
    ({ start, end, heading, figures, words }): DraftRow => ({
      start,
      end,
      cells: [heading, words, figures[1 - balance], figures[balance]],
    }),
  );
  const labels = ['Month', 'Description', 'Amount', 'Balance'];
  return [toTable(rows, { layout: 'lines', headed: false, labels: { ...labels } })];
}
