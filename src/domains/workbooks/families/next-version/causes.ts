import { rounded as roundedTo } from '../../../../../verifiers/formulas/functions/maths.js';
import type { Derivation } from '../../../../model/derivation.js';
import type { World } from '../../../../runtime/world/world.js';
import { cell, percent, plus, Quoter, rounded, signed, times } from '../../../../tasks/items/index.js';
import { findAmounts, readDecimal } from '../../../../text/amounts.js';
import { MONTH_PATTERN } from '../../../../text/months.js';
import { ownWords } from '../../../../text/quoted-mail.js';
import { folded, type KeyedList, type ListRow, sameColumn } from '../../sources/keyed-lists.js';
import type { Change, Step } from '../../sources/workbook-versions.js';

/** Something that a request asks for. Without `change`, people did not do it, or we cannot tell what it is. */
export interface Caused {
  change?: Change;
  from?(column: number): Derivation | undefined;
  /** The request gives the new value as it is typed. */
  isCopied?: boolean;
}

const DAYS = new RegExp(String.raw`\b\d{1,2}(st|nd|rd|th)? ${MONTH_PATTERN}\b( \d{4})?`, 'gi');
const PRICE_OR_RATE = /\p{Sc} ?\d|\d ?[%\p{Sc}]/u;

/** For each sentence with a row's name and a figure, the change in that row to which the figure leads. */
export function changesInMessage(message: string, { before, changes }: Step, world: World): Caused[] {
  const [text, quoter] = [world.textOf(message), Quoter.of(message, world)];
  const sentences = ownWords(text)
    .slice(text.indexOf('\n\n') + 2)
    .split(/\n\s*\n|\n\s*[-*•] |[.;!?]\s+/);
  return sentences.flatMap((whole): Caused[] => {
    const [named, another] = rowsNamed(whole, before.lists);
    // A price or a percentage for something that we cannot place may be a request that a person would follow.
    if (!named) return PRICE_OR_RATE.test(whole) ? [{}] : [];
    const { list, row } = named;
    const sentence = row.names
      .reduce(
        (rest, name) => rest.replaceAll(name.toLowerCase(), ' '),
        whole.toLowerCase().replace(/\s+/g, ' '),
      )
      .replace(DAYS, ' ');
    const figures = findAmounts(sentence).map((found) => {
      const size = Math.abs(Number(readDecimal(found, '.')));
      return { size, isRate: /^ ?(?:%|per ?cent)/.test(sentence.slice(found.end)) };
    });
    const plainOf = ({ size, isRate }: (typeof figures)[number]): number =>
      roundedTo(isRate ? size / 100 : size, 8);
    const isOld = (figure: (typeof figures)[number], column: number) =>
      plainOf(figure) === Number(row.typed.get(column));

    // The sentence must settle the column: by its heading, by the figure that stands there, or as the only one.
    const headed = list.numberColumns.filter((column) => hasWords(sentence, list.headings.get(column) ?? ''));
    const possible = headed.length > 0 ? headed : list.numberColumns;
    const quoted = possible.filter((column) => figures.some((figure) => isOld(figure, column)));
    const [column = -1, rival] = quoted.length > 0 ? quoted : possible;
    const [figure, extra] = figures.filter((one) => !isOld(one, column));
    const change = changes.find(
      (one) => one.list === list && one.row === row.index && one.values.has(column),
    );
    if (!figure) return [];
    if (!change || another || extra || rival !== undefined) return [{}];

    const [old, now] = [Number(row.typed.get(column)), Number(change.values.get(column))];
    const given = figure.isRate ? percent(quoter.number(figure.size)) : quoter.number(figure.size);
    if (now === plainOf(figure)) return [{ change, from: () => given, isCopied: true }];
    const step = signed(now - old, figure.isRate ? times(cell(row.id, column), given) : given);
    const follows =
      Math.abs(Math.abs(now - old) - plainOf(figure) * (figure.isRate ? Math.abs(old) : 1)) < 0.00501;
    return [follows ? { change, from: () => rounded(plus(cell(row.id, column), step), 2) } : {}];
  });
}

const hasWords = (text: string, words: string): boolean => ` ${folded(text)} `.includes(` ${folded(words)} `);

/** The rows that a sentence names. A name inside a longer one that it also has does not count. */
function rowsNamed(sentence: string, lists: readonly KeyedList[]): { list: KeyedList; row: ListRow }[] {
  const named = lists.flatMap((list) =>
    list.rows.flatMap((row) => {
      const name = row.names.find((text) => hasWords(sentence, text));
      return name ? [{ list, row, name }] : [];
    }),
  );
  return named.filter(
    ({ name }) => !named.some((other) => other.name.length > name.length && hasWords(other.name, name)),
  );
}

/** What another table changes in a workbook: its figures under the same headings, and rows that it gives in full. */
export function changesInTable(source: KeyedList, { before, changes }: Step): Caused[] {
  return before.lists.flatMap((list) => {
    const byName = new Map(list.rows.flatMap((row) => row.names.map((name) => [folded(name), row] as const)));
    const rowFor = ({ names }: ListRow): ListRow | undefined =>
      names.flatMap((name) => byName.get(folded(name)) ?? [])[0];
    const there = (column: number): number => sameColumn(column, list, source) ?? -1;
    return (source.rows.some(rowFor) ? source.rows : []).flatMap((given): Caused[] => {
      const [row, own] = [rowFor(given), changes.filter((change) => change.list === list)];
      const from = (column: number): Derivation => cell(given.id, there(column));
      if (!row) {
        const isWhole = [...list.headings.keys()].every((column) => given.typed.has(there(column)));
        const isGiven = ({ values }: Change) =>
          given.names.some((name) => folded(name) === folded(values.get(list.keyColumn) ?? ''));
        return isWhole
          ? [{ change: own.find((change) => change.row === undefined && isGiven(change)), from }]
          : [];
      }
      return list.numberColumns
        .filter(
          (column) =>
            given.typed.has(there(column)) && given.typed.get(there(column)) !== row.typed.get(column),
        )
        .map((column) => ({
          change: own.find((change) => change.row === row.index && change.values.has(column)),
          from,
        }));
    });
  });
}
