import { compareText, groupBy, sum } from '../../model/collections.js';
import { DisjointSets } from '../disjoint-sets.js';
import type { BookRow, LinkInput, Placed } from '../input.js';
import { isTelling, wordsOf } from '../parties/names.js';
import type { Likeness } from './texts.js';

type Row = Placed<BookRow>;

const VERSION_SHARE = 0.8;
const FEWEST_SHARED_ROWS = 3;
const NEIGHBOURS = 50;

/** Names a row by what it says, so that the name outlives its book being saved again with more rows. */
export function rowNames(rows: readonly Row[]): Map<string, string> {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const { id, record, document } of rows) {
    const words = [record.party, record.reference, record.text].map((field) => field?.value);
    const content = `${figuresOf(record)} ${wordsOf(words.join(' ')).join(' ')}`;
    const count = (counts.get(document.id + content) ?? 0) + 1;
    counts.set(document.id + content, count);
    names.set(id, `${content} #${count}`);
  }
  return names;
}

/** The rows that stand in more than one book, as where statements overlap. Each set keeps the order of `rows`. */
export function repeatedRows(rows: readonly Row[]): Row[][] {
  const sets = new DisjointSets<Row>();
  const names = rowNames(rows);
  const exact = [...groupBy(rows, ({ id }) => names.get(id)).values()];
  for (const copies of exact) sets.join(copies);

  // Two exports of one account word a movement differently, and a cash book has its own words for it.
  const lines = exact.filter(([first]) => first?.record.type === 'bank_line');
  for (const sameFigures of groupBy(lines, ([first]) => first && figuresOf(first.record)).values()) {
    const movements: Row[][] = [];
    for (const copies of sameFigures) {
      const books = new Set(copies.map(({ document }) => document));
      const elsewhere = movements
        .slice(-NEIGHBOURS)
        .filter((other) => !other.some(({ document }) => books.has(document)));
      const same = elsewhere.find((other) => isSameMovement(other[0], copies[0], sameFigures.length));
      if (same) same.push(...copies);
      else movements.push([...copies]);
    }
    for (const movement of movements) sets.join(movement);
  }
  return sets.groups(rows).filter((copies) => copies.length > 1);
}

/** Books of one kind that hold the same rows are twins. One that holds nearly all of another's is a version of it. */
export function compareBooks(rows: readonly Row[], repeated: readonly Row[][]): Likeness[] {
  const rowsOf = groupBy(rows, ({ document }) => document);
  const meetings = repeated.flatMap((copies) =>
    copies.flatMap((b, position) =>
      copies.slice(Math.max(0, position - 3), position).map((a) => [a.document, b.document] as const),
    ),
  );
  return [...groupBy(meetings, ([a, b]) => a.id + b.id).values()].flatMap((shared): Likeness[] => {
    const [a, b] = shared[0] ?? [];
    if (!a || !b || a.extraction.kind !== b.extraction.kind) return [];
    const sizes = [a, b].map((book) => rowsOf.get(book)?.length ?? 0);
    if (shared.length < FEWEST_SHARED_ROWS || shared.length < VERSION_SHARE * Math.min(...sizes)) return [];
    const sameRows = sizes.every((size) => size === shared.length) && filledCells(a) === filledCells(b);
    const resaved = a.format !== b.format || a.fingerprint.words === b.fingerprint.words;
    return [{ relation: sameRows && resaved ? 'twin' : 'version', documents: [a, b] }];
  });
}

/** Oldest first: a workbook gains dates, rows and filled cells as people work on it. */
export function byVersion(a: LinkInput, b: LinkInput): number {
  return (
    compareText(a.date ?? '', b.date ?? '') ||
    a.extraction.records.length - b.extraction.records.length ||
    filledCells(a) - filledCells(b) ||
    a.fingerprint.wordCount - b.fingerprint.wordCount ||
    compareText(a.path, b.path)
  );
}

function filledCells({ extraction }: LinkInput): number {
  return sum(
    extraction.records.map(
      (record) =>
        Number('paidOn' in record && Boolean(record.paidOn)) +
        Number('clearing' in record && Boolean(record.clearing)),
    ),
  );
}

function figuresOf(record: BookRow): string {
  const account = record.type === 'posting' ? record.account.value : '';
  return `${record.type} ${record.date?.value} ${record.amount?.value.minor} ${account}`;
}

function isSameMovement(a: Row | undefined, b: Row | undefined, crowd: number): boolean {
  if (!a || !b) return false;
  if (crowd === 2 && a.document.extraction.kind !== b.document.extraction.kind) return true;
  const [first = [], second = []] = [a, b].map(({ record }) =>
    wordsOf(`${record.party?.value ?? ''} ${record.text?.value ?? ''}`).filter(
      (word) => word.length > 2 && isTelling([word]),
    ),
  );
  if (first.length === 0 || second.length === 0) return crowd === 2;
  return (
    first[0] !== undefined &&
    second[0] !== undefined &&
    (second.includes(first[0]) || first.includes(second[0]))
  );
}
