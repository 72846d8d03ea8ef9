import type { RowType } from '../../model/catalogue.js';
import { compareText, groupBy, obtained, perObject, Tally } from '../../model/collections.js';
import type { BusinessRecord } from '../../model/records.js';
import { DisjointSets } from '../disjoint-sets.js';
import { isRow } from '../input.js';
import { isTelling, wordsOf } from '../parties/names.js';
import type { LinkStore } from '../store/index.js';
import type { LinkDocument, Placed } from '../store/members.js';
import type { Likeness } from './texts.js';

const VERSION_SHARE = 0.8;
const FEWEST_SHARED_ROWS = 3;
const NEIGHBOURS = 50;

/** Gives a function that names the rows of one book, in their order, by what they say. */
export function rowNamer(): (record: BusinessRecord, type: RowType<BusinessRecord>) => string {
  const counts = new Tally();
  return (record, type) => {
    const words = [record.party?.value, record.reference?.value, record.text?.value].join(' ');
    const content = [figuresOf(record, type), wordsOf(words).join(' ')].join(' ');
    counts.add(content);
    return `${content} #${counts.of(content)}`;
  };
}

/** The rows that stand in more than one book, as where statements overlap. Each set keeps the order of `rows`. */
export function repeatedRows(rows: readonly Placed[], store: LinkStore): Placed[][] {
  const sets = new DisjointSets<Placed>(store.members.length);
  for (const sameType of groupBy(rows, ({ typeName }) => typeName).values()) {
    for (const sameDay of groupBy(sameType, ({ date = '' }) => date).values())
      if (sameDay.some(({ document }) => document !== sameDay[0]?.document)) joinRepeats(sameDay, sets);
  }
  return [...sets.groups(rows.filter((row) => sets.isJoined(row)))];
}

/** Joins the rows that repeat each other. All of `rows` have one type and one date. */
function joinRepeats(rows: readonly Placed[], sets: DisjointSets<Placed>): void {
  const exact = [...groupBy(rows, ({ rowName }) => rowName).values()];
  for (const copies of exact) sets.join(copies);

  const type = rows[0]?.type?.row;
  if (!type?.reworded) return;
  for (const sameFigures of groupBy(exact, ([first]) => first && figuresOf(first.record, type)).values()) {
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
}

/** Books of one kind that hold the same rows are twins. One that holds nearly all of another's is a version of it. */
export function compareBooks(repeated: readonly Placed[][]): Likeness[] {
  const pairs = new Map<string, { a: LinkDocument; b: LinkDocument; shared: number }>();
  for (const copies of repeated) {
    for (const [position, { document: b }] of copies.entries()) {
      for (const { document: a } of copies.slice(Math.max(0, position - 3), position))
        obtained(pairs, a.id + b.id, () => ({ a, b, shared: 0 })).shared++;
    }
  }
  const sizeOf = perObject((book: LinkDocument) => book.records.filter(isRow).length);
  return [...pairs.values()].flatMap(({ a, b, shared }): Likeness[] => {
    if (a.kind !== b.kind) return [];
    const sizes = [a, b].map(sizeOf);
    if (shared < FEWEST_SHARED_ROWS || shared < VERSION_SHARE * Math.min(...sizes)) return [];
    const [first, second] = [a.details, b.details];
    const sameRows = sizes.every((size) => size === shared) && first.filledCells === second.filledCells;
    const resaved = first.format !== second.format || first.fingerprint.words === second.fingerprint.words;
    return [{ relation: sameRows && resaved ? 'twin' : 'version', documents: [a, b] }];
  });
}

/** Sorts versions oldest first, since a workbook gains dates, rows and filled cells as people work on it. */
export function byVersion(a: LinkDocument, b: LinkDocument): number {
  return (
    compareText(a.date ?? '', b.date ?? '') ||
    a.recordCount - b.recordCount ||
    a.details.filledCells - b.details.filledCells ||
    a.details.fingerprint.wordCount - b.details.fingerprint.wordCount ||
    compareText(a.path, b.path)
  );
}

/** Stored splits name rows by it, so its form must not change. */
function figuresOf(record: BusinessRecord, type: RowType<BusinessRecord>): string {
  return `${record.type} ${record.date?.value} ${record.amount?.value.minor} ${type.heading?.(record) ?? ''}`;
}

function isSameMovement(a: Placed | undefined, b: Placed | undefined, withSameFigures: number): boolean {
  if (!a || !b) return false;
  if (withSameFigures === 2 && a.document.kind !== b.document.kind) return true;
  const [first = [], second = []] = [a, b].map(({ record }) =>
    wordsOf(`${record.party?.value ?? ''} ${record.text?.value ?? ''}`).filter(
      (word) => word.length > 2 && isTelling([word]),
    ),
  );
  if (first.length === 0 || second.length === 0) return withSameFigures === 2;
  return (
    first[0] !== undefined &&
    second[0] !== undefined &&
    (second.includes(first[0]) || first.includes(second[0]))
  );
}
