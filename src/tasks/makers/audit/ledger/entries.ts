import { wordingOf } from '../../../../../verifiers/derivations/conditions.js';
import { journalLines } from '../../../../../verifiers/jobs/journal.js';
import type { Catalogue, Posted } from '../../../../model/catalogue.js';
import { groupBy, sum, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Derivation, TypedRow } from '../../../../model/derivation.js';
import { formatMoney } from '../../../../model/money.js';
import type { Segment, WorldColumn } from '../../../../model/world.js';
import { parseAmount, readDecimal } from '../../../../text/amounts.js';
import { rowsOfAll } from '../../../derive/matching.js';
import type { Evidence } from '../../../evidence.js';
import { postingIn } from '../../../jobs/journal-text.js';
import type { Book, Part, Entry as Written } from '../../continue/books.js';
import { centsIn, type Layout, layoutOf } from './layout.js';

/** One amount of an entry. Those of an entry with several add up to zero. */
export interface Amount {
  /** Its row's position in the entry. */
  line: number;
  column: WorldColumn;
  /** Where it would stand if it were on the other side. */
  opposite?: WorldColumn;
  /** What its cell is multiplied by to give `cents`. */
  sign: number;
  cents: number;
  /** Its account, or else its column's name. */
  role: string;
  isMoney: boolean;
  party?: string;
  ties: (string | undefined)[];
}

/** An account, a category or a party, in the rows that bear it. The first column's value settles the others'. */
export interface Label {
  kind: 'account' | 'party';
  columns: WorldColumn[];
  lines: number[];
  value: string;
}

export interface Entry {
  id: string;
  part: Part;
  layout: Layout;
  day: IsoDate;
  /** For each row, its segment. */
  segments: Segment[];
  rows: TypedRow[];
  /** Its description without references and dates. */
  wording: string;
  /** Empty if they could not be told apart, or do not balance. */
  amounts: Amount[];
  labels: Label[];
  /** The balance that the book states after it. */
  balance?: { cents: number; derivation: Derivation };
  case?: string;
  askable: boolean;
}

/** An account in more than this share of the entries is the one that the book is kept for. */
const MAIN_ACCOUNT_SHARE = 0.8;

export const isPayment = ({ amounts }: Entry): boolean => amounts.some(({ isMoney }) => isMoney);

/** What an entry moves on the account whose balance the book states. */
export function movement({ amounts }: Pick<Entry, 'amounts'>): number {
  return sum(amounts.filter(({ isMoney }) => isMoney || amounts.length === 1).map(({ cents }) => cents));
}

/** A book's entries, each file's in the order in which they stand. */
export function entriesOf(book: Book, evidence: Evidence, { records }: Catalogue): Entry[] {
  const byPart = groupBy(book.entries, ({ part }) => part);
  const entries = [...byPart].flatMap(([part, written]) => {
    const posted = new Map(
      evidence.recordsIn(part.deliverable.document).flatMap(({ id, row, record }) => {
        const line = records[record.type]?.row?.posted?.(record);
        return line ? [[book.kind === 'journal' ? id : row, line] as const] : [];
      }),
    );
    const order = new Map(part.typed.rows.map(({ id }, at) => [id, at]));
    const placeOf = ({ rows }: Written): number => order.get(rows[0]?.id ?? '') ?? 0;
    written.sort((a, b) => placeOf(a) - placeOf(b));
    const layout = layoutOf(part, written, posted, evidence);
    return [...groupBy(written, (one) => posted.get(one.rows[0]?.id)?.entry ?? one).values()].flatMap(
      (lines) => entryOf(lines, layout, posted),
    );
  });
  const roles = groupBy(
    entries.flatMap(({ amounts }) => (amounts[0]?.line === amounts[1]?.line ? [] : amounts)),
    ({ role }) => role,
  );
  const busiest = [...roles.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  if (
    busiest.length > MAIN_ACCOUNT_SHARE * entries.length &&
    !busiest.some(({ isMoney }) => isMoney) &&
    book.kind === 'journal'
  )
    for (const amount of busiest) amount.isMoney = true;
  for (const entry of entries)
    entry.labels = entry.labels.filter(
      ({ kind, lines }) =>
        kind === 'party' || !entry.amounts.some(({ isMoney, line }) => isMoney && lines.includes(line)),
    );
  return entries;
}

function entryOf(
  written: Written[],
  layout: Layout,
  posted: ReadonlyMap<string | undefined, Posted>,
): Entry[] {
  const [first] = written;
  if (!first) return [];
  const { part, day } = first;
  const isJournal = part.deliverable.kind === 'journal';
  const rows = rowsOfAll(written);
  const all = written.flatMap((one) => one.segments);
  const segments = rows.flatMap((row) => all.find(({ id }) => id === row.segment) ?? []);
  const amounts = amountsOf(rows, layout, posted);
  const words = isJournal
    ? journalLines(all)[0]?.cells.find(({ column }) => column === 1)?.text
    : layout.words.map(({ name }) => rows[0]?.cells[name] ?? '').join(' ');
  const labels = layout.labels.flatMap(({ kind, columns }) =>
    [...groupBy(rows.keys(), (line) => rows[line]?.cells[columns[0]?.name ?? ''])].map(([value, lines]) => ({
      kind,
      columns,
      lines,
      value,
    })),
  );
  // The grader merges a journal's lines on one account, and knows each line by its segment.
  const isPlain =
    !isJournal ||
    (unique(segments).length === rows.length &&
      unique(amounts.map(({ role }) => role)).length === rows.length &&
      all.every((segment) => segments.includes(segment) || !/^\s/.test(segment.text)) &&
      segments.every(
        ({ text }, line) => !text.includes('@') && postingIn(text)?.account === rows[line]?.cells.account,
      ));
  return [
    {
      id: segments[0]?.id ?? '',
      part,
      layout,
      day,
      segments,
      rows,
      amounts,
      labels,
      wording: wordingOf(words ?? ''),
      balance: isJournal ? quotedBalance(segments) : balanceCell(rows.at(-1), layout),
      case: first.case,
      askable: isPlain && written.every((one) => one.askable && one.day === day),
    },
  ];
}

function amountsOf(
  rows: readonly TypedRow[],
  { sides, terms }: Layout,
  posted: ReadonlyMap<string | undefined, Posted>,
): Amount[] {
  const columns = [...sides, ...terms];
  const amounts = rows.flatMap((row, line): Amount[] => {
    const stated = posted.get(row.id);
    const filled = columns.filter(({ column }) => centsIn(row, column) !== 0);
    if (filled.length > 1 && sides.length > 0) return [];
    return filled.map(({ column, sign }) => {
      const opposite = sides.find((side) => side.column !== column)?.column;
      const cents = sign * centsIn(row, column);
      const isRead = !stated || Math.round(Number(formatMoney(stated.amount)) * 100) === cents;
      const { account: role = column.name, isMoney = false, party, ties = [] } = stated ?? {};
      return { line, column, opposite, sign, cents: isRead ? cents : Number.NaN, role, isMoney, party, ties };
    });
  });
  const total = sum(amounts.map(({ cents }) => cents));
  const isSingle = amounts.length === 1 && posted.size === 0 && terms.length === 0;
  return (isSingle ? Number.isInteger(total) : total === 0) ? amounts : [];
}

function balanceCell(row: TypedRow | undefined, { balance }: Layout): Entry['balance'] {
  if (!row || !balance || row.cells[balance.name] === undefined) return undefined;
  return { cents: centsIn(row, balance), derivation: { op: 'cell', row: row.id, column: balance.name } };
}

/** A journal states a balance in an assertion, or in a comment that holds nothing else. */
function quotedBalance(segments: readonly Segment[]): Entry['balance'] {
  for (const { id, text: lines } of segments)
    for (const [, written = ''] of lines.matchAll(/[;=]\s*([^;=\n]*\d[^;=\n]*)/g)) {
      const text = written.trim();
      const amount = parseAmount(text);
      const decimal = amount && readDecimal(amount, '.');
      if (decimal)
        return {
          cents: Math.round(Number(decimal) * 100),
          derivation: { op: 'quote', segment: id, text, as: 'number', notation: '.' },
        };
    }
  return undefined;
}
