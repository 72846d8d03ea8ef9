import type { Catalogue } from '../../model/catalogue.js';
import { compareText, groupBy } from '../../model/collections.js';
import { DisjointSets } from '../disjoint-sets.js';
import type { LinkInput, Placed } from '../input.js';
import { isTelling, wordsOf } from '../parties/names.js';
import type { Likeness } from './texts.js';

const VERSION_SHARE = 0.8;
const FEWEST_SHARED_ROWS = 3;
const NEIGHBOURS = 50;

/** Names a row by what it says, so that the name outlives its book being saved again with more rows. */
export function rowNames(rows: readonly Placed[]): Map<string, string> {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const row of rows) {
    const { id, record, document } = row;
    const words = [record.party, record.reference, record.text].map((field) => field?.value);
    const content = `${figuresOf(row)} ${wordsOf(words.join(' ')).join(' ')}`;
    const count = (counts.get(document.id + content) ?? 0) + 1;
    counts.set(document.id + content, count);
    names.set(id, `${content} #${count}`);
  }
  return names;
}

/** The rows that stand in more than one book, as where statements overlap. Each set keeps the order of `rows`. */
export function repeatedRows(rows: readonly Placed[]): Placed[][] {
  const sets = new DisjointSets<Placed>();
  const names = rowNames(rows);
  const exact = [...groupBy(rows, ({ id }) => names.get(id)).values()];
  for (const copies of exact) sets.join(copies);

  const lines = exact.filter(([first]) => first?.type?.row?.reworded);
  for (const sameFigures of groupBy(lines, ([first]) => first && figuresOf(first)).values()) {
    const movements: Placed[][] = [];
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
export function compareBooks(
  rows: readonly Placed[],
  repeated: readonly Placed[][],
  catalogue: Catalogue,
): Likeness[] {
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
    const sameRows =
      sizes.every((size) => size === shared.length) &&
      filledCells(a, catalogue) === filledCells(b, catalogue);
    const resaved = a.format !== b.format || a.fingerprint.words === b.fingerprint.words;
    return [{ relation: sameRows && resaved ? 'twin' : 'version', documents: [a, b] }];
  });
}

/** Oldest first: a workbook gains dates, rows and filled cells as people work on it. */
export function versionOrder(catalogue: Catalogue): (a: LinkInput, b: LinkInput) => number {
  return (a, b) =>
    compareText(a.date ?? '', b.date ?? '') ||
    a.extraction.records.length - b.extraction.records.length ||
    filledCells(a, catalogue) - filledCells(b, catalogue) ||
    a.fingerprint.wordCount - b.fingerprint.wordCount ||
    compareText(a.path, b.path);
}

function filledCells({ extraction }: LinkInput, { records }: Catalogue): number {
  return extraction.records.filter((record) => {
    const later = records[record.type]?.row?.filledLater;
    return later && Reflect.get(record, later.field);
  }).length;
}

/** Stored splits name rows by it, so its form must not change. */
function figuresOf({ record, type }: Placed): string {
  return `${record.type} ${record.date?.value} ${record.amount?.value.minor} ${type?.row?.heading?.(record) ?? ''}`;
}

function isSameMovement(a: Placed | undefined, b: Placed | undefined, crowd: number): boolean {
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
