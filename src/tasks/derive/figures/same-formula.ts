import { areaOf, type Reference, referencesIn, type Tree } from '../../../../verifiers/formulas/syntax.js';
import { groupBy } from '../../../model/collections.js';
import { LEAST_SUPPORT } from '../guards.js';
import { type Edition, earlierThan } from './edition.js';
import { type Figure, formulaOf } from './sheets.js';
import { labelledTotals } from './totals.js';

const meanings = new WeakMap<Figure, string | undefined>();

/** A formula with labels in place of addresses, so that it reads the same after rows have been put in. */
function meaningOf(figure: Figure, { previous }: Edition): string | undefined {
  if (meanings.has(figure)) return meanings.get(figure);
  const referred = (reference: Reference): string => {
    const { table, top, bottom, left, right } = areaOf(reference, figure);
    const sheet = figure.sheet.book.sheet(table);
    const isOwn = sheet === figure.sheet;
    const row = (index: number): string => {
      if (isOwn && index === figure.row) return 'own row';
      // A total reaches to the row above it, whichever that is.
      return isOwn && top < bottom && index === figure.row - 1 ? 'row above' : sheet.rowKey(index);
    };
    // A rate that stands by itself has no heading, and moves when columns are put in.
    const column = (index: number): string =>
      reference.left.fixed && sheet.columnKey(index).startsWith('@') ? '' : sheet.columnKey(index);
    const name = previous?.sheets.includes(sheet) ? 'the last edition' : sheet.key;
    return [isOwn ? 'own sheet' : name, row(top), row(bottom), column(left), column(right)].join('|');
  };
  const print = (tree: Tree): string => {
    if (tree.kind === 'reference') return referred(tree);
    return tree.kind === 'literal' ? JSON.stringify(tree.value) : `${tree.name}(${tree.parts.map(print)})`;
  };
  const tree = formulaOf(figure);
  meanings.set(figure, tree && referencesIn(tree).length > 0 ? print(tree) : undefined);
  return meanings.get(figure);
}

const COLUMN_RULE_SHARE = 0.75;

/**
 * Tells whether the earlier editions show a figure's formula. They do if its line has that formula in the last edition
 * and in one more. For a line that is new, they do if most of its column had it in the last edition. A total
 * that its label explains only needs to have been there before.
 */
export function formulaPrecedent(edition: Edition): (figure: Figure) => boolean {
  const earlier = earlierThan(edition);
  const [last] = earlier;
  const columns = groupBy(last?.own.figures ?? [], ({ columnKey }) => columnKey);
  const totals = new Set(
    [...groupBy(edition.own.figures, ({ column }) => column).values()].flatMap(labelledTotals),
  );
  return (figure) => {
    const meaning = meaningOf(figure, edition);
    if (!last || meaning === undefined) return false;
    const before = earlier.flatMap((other) => {
      const twin = other.own.named(edition.own.nameOf(figure));
      return twin ? [meaningOf(twin, other) === meaning] : [];
    });
    if (before.length > 0 && totals.has(figure)) return true;
    if (before[0] === false) return false;
    if (before.filter(Boolean).length >= LEAST_SUPPORT) return true;
    const column = (columns.get(figure.columnKey) ?? []).filter(({ sheet, row }) => sheet.row(row)?.data);
    const alike = column.filter((other) => meaningOf(other, last) === meaning).length;
    return alike >= LEAST_SUPPORT && alike >= COLUMN_RULE_SHARE * column.length;
  };
}
