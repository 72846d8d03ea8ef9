import { rounded } from '../../../../verifiers/formulas/functions/maths.js';
import { shownNumber } from '../../../../verifiers/formulas/values.js';
import { findAmounts, readDecimal } from '../../../text/amounts.js';
import { MONTH_PATTERN } from '../../../text/months.js';
import { ownWords } from '../../../text/quoted-mail.js';
import { folded, type KeyedList, type ListRow, sameColumn } from '../sources/keyed-lists.js';
import type { Change } from '../sources/workbook-versions.js';

const DATES = new RegExp(
  String.raw`\b\d{1,2}(st|nd|rd|th)? ${MONTH_PATTERN}\b( \d{4})?|\b\d{1,4}[/-]\d{1,2}[/-]\d{1,4}\b`,
  'gi',
);
const RISE = /\b(up|rises?|rising|raised?|increased?s?|add|another|more|extra)\b/i;
const FALL = /\b(down|falls?|cut|reduced?s?|lower(ed)?|off|less|drops?)\b/i;

/** The sender's own sentences, without the routing lines and whatever is quoted below. */
export function sentencesOf(message: string): string[] {
  const own = ownWords(message).slice(message.indexOf('\n\n') + 2);
  return own.split(/\n\s*\n|\n\s*[-*•] |[.;!?]\s+/).map((sentence) => sentence.replace(/\s+/g, ' ').trim());
}

/** The rows that a sentence names. A name inside a longer one that it also has does not count. */
export function rowsNamed(
  sentence: string,
  lists: readonly KeyedList[],
): { list: KeyedList; row: ListRow; name: string }[] {
  const words = ` ${folded(sentence)} `;
  const named = lists.flatMap((list) =>
    list.rows.flatMap((row) => {
      const name = row.names.find((text) => words.includes(` ${folded(text)} `));
      return name ? [{ list, row, name }] : [];
    }),
  );
  return named.filter(
    ({ name }) =>
      !named.some((other) => other.name.length > name.length && folded(other.name).includes(folded(name))),
  );
}

export function figuresIn(sentence: string): { value: number; percent: boolean; before: string }[] {
  const text = sentence.replace(DATES, ' ');
  return findAmounts(text).map((amount) => ({
    value: Math.abs(Number(readDecimal(amount, '.'))),
    percent: /^(?: ?%| per ?cent)/.test(text.slice(amount.end)),
    before: text.slice(0, amount.start).replace(/[\p{Sc}\s]+$/u, ''),
  }));
}

/** What an English message asks of a workbook. Nothing, if any sentence with a row and a figure is open to doubt. */
export function changesInMessage(message: string, lists: readonly KeyedList[]): Change[] | undefined {
  const changes: Change[] = [];
  for (const whole of sentencesOf(message)) {
    const [named, ...others] = rowsNamed(whole, lists);
    // A price or a percentage for something that it cannot place may be a request that a person would follow.
    if (!named && /\p{Sc} ?\d|\d ?[%\p{Sc}]/u.test(whole)) return undefined;
    if (!named) continue;
    const { list, row } = named;
    const sentence = row.names.reduce(
      (rest, name) => rest.replaceAll(name.toLowerCase(), ' '),
      whole.toLowerCase(),
    );
    const figures = figuresIn(sentence);
    const figure = figures.at(-1);
    if (!figure) continue;
    const from = figures.length === 2 && /\bfrom$/.test(figures[0]?.before ?? '') ? figures[0] : undefined;
    const plain = ({ value, percent }: typeof figure): number => shownNumber(percent ? value / 100 : value);
    const [column, ...rivals] = columnsMeant(sentence, list).filter(
      (other) => !from || Number(row.typed.get(other)) === plain(from),
    );
    if (others.length > 0 || column === undefined || rivals.length > 0 || figures.length > (from ? 2 : 1))
      return undefined;

    const old = Number(row.typed.get(column));
    const direction = /\b(to|now|at|is|be)$|[=:]$/.test(figure.before)
      ? 0
      : Number(RISE.test(sentence)) - Number(FALL.test(sentence));
    const moved = old + direction * (figure.percent ? old * plain(figure) : figure.value);
    const value = direction === 0 ? plain(figure) : rounded(moved, 2);
    if (value !== old) changes.push({ list, row: row.index, values: new Map([[column, String(value)]]) });
  }
  return changes.length > 0 ? changes : undefined;
}

export function columnsMeant(sentence: string, { headings, numberColumns }: KeyedList): number[] {
  const words = ` ${folded(sentence)} `;
  const named = numberColumns.filter((column) => words.includes(` ${folded(headings.get(column) ?? '')} `));
  return named.length > 0 ? named : numberColumns;
}

/** What another table changes in a workbook: its figures under the same headings, and rows that it gives in full. */
export function changesInTable(source: KeyedList, lists: readonly KeyedList[]): Change[] | undefined {
  const readings = lists.flatMap((list) => {
    const byName = new Map(list.rows.flatMap((row) => row.names.map((name) => [folded(name), row] as const)));
    const rowFor = ({ names }: ListRow): ListRow | undefined =>
      names.flatMap((name) => byName.get(folded(name)) ?? [])[0];
    if (!source.rows.some(rowFor)) return [];
    const changes = source.rows.flatMap((given): Change[] => {
      const values = [...list.headings.keys()].flatMap((column) => {
        const value = given.typed.get(sameColumn(column, list, source) ?? -1);
        return value === undefined ? [] : [[column, value] as const];
      });
      const row = rowFor(given);
      if (!row) return values.length === list.headings.size ? [{ list, values: new Map(values) }] : [];
      return values
        .filter(([column, value]) => list.numberColumns.includes(column) && row.typed.get(column) !== value)
        .map((cell) => ({ list, row: row.index, values: new Map([cell]) }));
    });
    return changes.length > 0 ? [changes] : [];
  });
  return readings.length === 1 ? readings[0] : undefined;
}
