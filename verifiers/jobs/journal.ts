import type { Segment, WorldCell } from '../../src/model/world.js';
import { plainValue } from './values.js';

/** One line of a journal's entry, with the entry's date and description, in the columns of `JOURNAL_COLUMNS`. */
export interface JournalLine {
  /** The segment in which it stands. */
  id: string;
  /** Its entry's position among those that were read. */
  entry: number;
  cells: WorldCell[];
}

interface Line {
  id: string;
  account: string;
  /** As written, without a price or a balance assertion. It is empty where the entry's balance gives it. */
  written: string;
  amount?: number;
}

const HEADER = /^(\d[\d./-]+)(?:=\S+)?\s*(?:[*!]\s*)?(?:\([^)]*\)\s*)?([^;]*)/;

/** A journal's segments, cut before each one that opens an entry. */
export function entriesOf(segments: readonly Segment[]): Segment[][] {
  const entries: Segment[][] = [];
  for (const segment of segments)
    if (entries.length === 0 || /^\d/.test(segment.text)) entries.push([segment]);
    else entries.at(-1)?.push(segment);
  return entries;
}

/** The lines of the entries in some segments of a ledger-cli journal. */
export function journalLines(segments: readonly Pick<Segment, 'id' | 'text'>[]): JournalLine[] {
  const entries: { date: string; description: string; lines: Line[] }[] = [];
  let lines: Line[] | undefined;
  for (const { id, text } of segments)
    for (const line of text.split(/\r\n?|\n/)) {
      const [, date, description = ''] = HEADER.exec(line) ?? [];
      if (date) {
        lines = [];
        entries.push({ date, description: description.trim(), lines });
      } else if (/^\s*(?:[;#]|$)/.test(line)) continue;
      else if (/^\s/.test(line)) lines?.push(readLine(id, line));
      else lines = undefined;
    }
  return entries.flatMap(({ date, description, lines }, entry) =>
    netted(balanced(lines)).map(({ id, account, written, amount }) => ({
      id,
      entry,
      cells: [date, description, account, amount === undefined ? written : amount.toFixed(8)]
        .map((text, column) => ({ column, text }))
        .filter(({ text }) => text !== ''),
    })),
  );
}

function readLine(id: string, line: string): Line {
  const [body = ''] = line.split(';');
  const [account = '', ...rest] = body
    .trim()
    .replace(/^[*!]\s+/, '')
    .split(/\t| {2}/);
  const [written = ''] = rest.join(' ').split(/[=@{]/);
  // A commodity need not be a currency that we know.
  const figure = written.replace(/"[^"]*"|[\p{L}\p{Sc}]/gu, '').replace(/^\s*([+-])\s+/, '$1');
  const value = plainValue(figure, 'number', { mark: '.' });
  return { id, account, written: written.trim(), amount: value === undefined ? undefined : Number(value) };
}

/** One line of an entry may leave out its amount, which is then whatever balances the others. */
function balanced(lines: Line[]): Line[] {
  const [left, ...more] = lines.filter(({ amount }) => amount === undefined);
  if (left?.written !== '' || more.length > 0) return lines;
  const amount = -lines.reduce((total, line) => total + (line.amount ?? 0), 0);
  return lines.map((line) => (line === left ? { ...line, amount } : line));
}

/** Lines on the same side of one account say the same whether they are split or merged. */
function netted(lines: Line[]): Line[] {
  const merged = new Map<unknown, Line>();
  for (const line of lines) {
    const side = line.amount === undefined ? line : `${line.amount < 0} ${line.account}`;
    const first = merged.get(side);
    merged.set(side, first ? { ...first, amount: (first.amount ?? 0) + (line.amount ?? 0) } : line);
  }
  return [...merged.values()];
}
