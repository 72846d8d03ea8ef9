import type { TextRange } from '../../../../../model/content.js';
import type { WrittenDate } from '../../../../../text/dates.js';
import type { BalanceRow, PrintedAmount, PrintedRow, TableRow } from './rows.js';

export interface Movement extends TextRange {
  type: 'movement';
  date?: WrittenDate;
  words: TextRange[];
  amounts: PrintedAmount[];
  balance?: PrintedAmount;
  section: TableRow['section'];
}

const MOST_LINES = 12;
const moved = (row: TableRow): PrintedAmount[] => row.amounts.filter(({ column }) => column !== 'balance');

/** Some banks print the amount on a movement's last line, and most on its first. */
function amountsComeLast(rows: PrintedRow[]): boolean {
  let [waiting, late, dated] = [false, 0, 0];
  for (const row of rows) {
    if (row.type !== 'row') continue;
    if (row.date) dated++;
    if (waiting && !row.date && moved(row).length > 0) late++;
    waiting = moved(row).length === 0 && (waiting || row.date !== undefined);
  }
  return late > 0 && late * 4 >= dated;
}

/** Gathers the lines of each movement. One without a date has that of the movement before it. */
export function gatherMovements(rows: PrintedRow[]): (Movement | BalanceRow)[] {
  const last = amountsComeLast(rows);
  const found: (Movement | BalanceRow)[] = [];
  let before: TableRow[] = [];
  let open: Movement | undefined;
  let date: WrittenDate | undefined;
  for (const row of rows) {
    if (row.type !== 'row') {
      if (row.type === 'balance') found.push(row);
      [before, open] = [[], undefined];
      continue;
    }
    const balance = row.amounts.find(({ column }) => column === 'balance');
    if (moved(row).length > 0) {
      const lines = [...(row.date && !last ? [] : before.slice(-MOST_LINES)), row];
      date = lines.findLast((line) => line.date)?.date ?? date;
      const [start, words] = [lines[0]?.line.start ?? row.line.start, lines.flatMap((line) => line.words)];
      open = {
        type: 'movement',
        start,
        end: row.line.end,
        date,
        words,
        amounts: moved(row),
        balance,
        section: row.section,
      };
      found.push(open);
      before = [];
    } else if (open && balance && row.words.length === 0) {
      open.balance ??= balance;
    } else if (
      open &&
      !last &&
      open.words.length < MOST_LINES &&
      (row.date || (row.line.phrases[0]?.left ?? 0) > row.layout.dateRight)
    ) {
      open.words.push(...row.words);
      open.end = row.line.end;
      open.balance ??= balance;
      if (row.date) before = [{ ...row, words: [] }];
    } else if (last || row.date) {
      before = row.date ? [row] : [...before.slice(-MOST_LINES), row];
    } else open = undefined;
  }
  return found;
}
