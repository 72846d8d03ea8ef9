import { compareText, groupBy, sum } from '../../../model/collections.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from '../../../tasks/evidence.js';
import { foldWords } from '../../../text/folding.js';
import { MONTH_WORDS } from '../../../text/months.js';
import { folded, type KeyedList, listsIn, sameColumn } from './keyed-lists.js';

interface Version {
  document: EvidenceDocument;
  lists: KeyedList[];
  /** Sorts the versions of a series, oldest first. */
  place: string;
}

/** A typed cell that changed or, without `row`, a row that was added. Columns are those of the earlier version. */
export interface Change {
  list: KeyedList;
  row?: number;
  values: Map<number, string>;
}

export interface Step {
  before: Version;
  after: Version;
  /** `after`, and every workbook of its layout that is not known to be older. */
  successors: EvidenceDocument[];
  changes: Change[];
}

const LEAST_SHARE_KEPT = 0.6;
const VERSIONS_LOOKED_BACK = 8;

/** Pairs each workbook with the one that it was made from: the same headings, and mostly the same typed cells. */
export function versionSteps(evidence: Evidence, world: World): Step[] {
  const versions = evidence.documents
    .filter(({ format, kind }) => kind === 'table' && /^(xls[xmb]?|ods)$/.test(format))
    .map((document) => ({ document, lists: listsIn(document.id, world), place: placeOf(document) }))
    .filter(({ lists }) => lists.length > 0);
  const layoutOf = ({ lists }: Version): string =>
    [...(lists[0]?.headings.values() ?? [])].map(folded).join('|');
  return [...groupBy(versions, layoutOf).values()].flatMap((alike) =>
    [...groupBy(alike, ({ document }) => document.knownAt === undefined).values()].flatMap((series) => {
      const members = new Set(series);
      const ordered = series.toSorted((a, b) => compareText(a.place, b.place));
      return ordered.flatMap((after, at): Step[] => {
        const before = ordered
          .slice(Math.max(0, at - VERSIONS_LOOKED_BACK), at)
          .findLast((other) => other.place < after.place && shareKept(other, after) >= LEAST_SHARE_KEPT);
        if (!before) return [];
        const isOlder = (other: Version): boolean => members.has(other) && other.place < before.place;
        const successors = alike
          .filter((other) => other !== before && !isOlder(other))
          .map(({ document }) => document);
        return [{ before, after, successors, changes: changesBetween(before, after) }];
      });
    }),
  );
}

/**
 * A version is ordered by its day if it came by mail, or else by the year, month and other numbers in its name.
 * File times are not reliable.
 */
function placeOf(document: EvidenceDocument): string {
  if (document.knownAt) return document.knownAt;
  const name = document.path.slice(document.path.lastIndexOf('/') + 1);
  const numbers = name.match(/\d+/g) ?? [];
  const isYear = (digits: string): boolean => /^(19|20)\d\d$/.test(digits);
  const [month = 0] = foldWords(name)
    .flatMap((word) => MONTH_WORDS.get(word) ?? [])
    .sort((a, b) => a - b);
  return [numbers.find(isYear) ?? 0, month, ...numbers.filter((digits) => !isYear(digits))]
    .map((part) => String(part).padStart(8, '0'))
    .join();
}

function shareKept(before: Version, after: Version): number {
  const cells = sum(before.lists.map(({ rows, numberColumns }) => rows.length * numberColumns.length));
  const kept = before.lists.flatMap((list) => {
    const later = counterpart(list, after);
    const rows = new Map(later?.rows.map((row) => [row.key, row]));
    return list.numberColumns.flatMap((column) => {
      const there = (later && sameColumn(column, list, later)) ?? -1;
      return list.rows.filter(
        ({ key, typed }) => rows.has(key) && rows.get(key)?.typed.get(there) === typed.get(column),
      );
    });
  });
  return cells === 0 ? 0 : kept.length / cells;
}

function counterpart(list: KeyedList, { lists }: Version): KeyedList | undefined {
  return lists.find(({ sheet }) => sheet === list.sheet) ?? lists.find(({ table }) => table === list.table);
}

function changesBetween(before: Version, after: Version): Change[] {
  return before.lists.flatMap((list) => {
    const later = counterpart(list, after);
    if (!later) return [];
    const rows = new Map(list.rows.map((row) => [row.key, row]));
    const columns = [...list.headings.keys()].map(
      (column) => [column, sameColumn(column, list, later) ?? -1] as const,
    );
    return later.rows.flatMap(({ key, typed }): Change[] => {
      const values = columns.flatMap(([here, there]) => {
        const value = typed.get(there);
        return value === undefined ? [] : [[here, value] as const];
      });
      const old = rows.get(key);
      if (!old) return [{ list, values: new Map(values) }];
      return values
        .filter(([column, value]) => old.typed.get(column) !== value)
        .map((cell) => ({ list, row: old.index, values: new Map([cell]) }));
    });
  });
}
