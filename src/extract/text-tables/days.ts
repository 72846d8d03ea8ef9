import type { Table, TextRange } from '../../model/content.js';
import { parseDate } from '../../text/dates.js';
import { type Line, shifted } from '../lines.js';
import { share } from '../tables/grid.js';
import { bare } from './payment-fields.js';
import { type DraftRow, spanOf, toTable } from './ranges.js';
import { BALANCE, LONGEST_LINE } from './runs.js';
import { tokensOf } from './tokens.js';

const FEWEST_ENTRIES = 4;
const LONGEST_HEADING = 60;

/** The date on a line that has nothing else but a heading's marks. */
function dayOf(line: Line): TextRange | undefined {
  const words = line.text.length <= LONGEST_HEADING ? /[\p{L}\d](?:.*[\p{L}\d])?/u.exec(line.text) : null;
  const date = words && /\D/.test(words[0]) && parseDate(words[0]);
  return date ? shifted({ start: date.start, end: date.end }, line.start + words.index) : undefined;
}

function entryOf(text: string, line: Line, day: TextRange): DraftRow | undefined {
  const tokens = line.text.length <= LONGEST_LINE && !BALANCE.test(line.text) ? tokensOf(line) : [];
  const [amount, other] = tokens.filter(({ money }) => money);
  const words = spanOf(tokens.filter((token) => token !== amount));
  if (!amount || other || amount.unsure || !words || (amount !== tokens[0] && amount !== tokens.at(-1)))
    return undefined;
  return { start: line.start, end: line.end, cells: [day, bare(text, words), spanOf([amount])] };
}

/**
 * A book that writes each day once, as a heading over its lines. A diary or a menu looks the same, so nearly
 * all lines must be entries, and some amounts must have a minus.
 */
export function dayTables(text: string, lines: readonly Line[]): Table[] {
  const days = lines.map(dayOf);
  if (days.filter(Boolean).length < 2) return [];
  const rows: DraftRow[] = [];
  let day: TextRange | undefined;
  let others = 0;
  for (const [at, line] of lines.entries()) {
    day = days[at] ?? day;
    if (!day || days[at] || !/[\p{L}\d]/u.test(line.text)) continue;
    const entry = entryOf(text, line, day);
    if (entry) rows.push(entry);
    else if (!BALANCE.test(line.text)) others++;
  }
  const signed = share(
    rows,
    ({ cells: [, , amount] }) => amount && /[-−]/.test(text.slice(amount.start, amount.end)),
  );
  if (rows.length < FEWEST_ENTRIES || others * 4 > rows.length || signed < 0.2) return [];
  return [
    toTable(rows, { layout: 'lines', headed: false, labels: { ...['Date', 'Description', 'Amount'] } }),
  ];
}
