import { type Line, linesOf, shifted } from '../../../../../extract/lines.js';
import { candidatesFor } from '../../../../../extract/tables/labels.js';
import { DATE_MEANINGS, type Meaning } from '../../../../../extract/tables/vocabulary.js';
import type { Content, Page, TextRange } from '../../../../../model/content.js';

/** Words with no wide gap between them, and where they stand across the page. */
export interface Phrase extends TextRange {
  text: string;
  left: number;
  right: number;
}

export interface PrintedLine extends Line {
  page: number;
  phrases: Phrase[];
}

export interface MoneyColumn {
  meaning: 'amount' | 'money_in' | 'money_out' | 'balance';
  left: number;
  right: number;
}

export interface Layout {
  /** Where the first date heading ends. */
  dateRight: number;
  money: MoneyColumn[];
  /** It has headings that only banks use. */
  banking: boolean;
}

const MONEY: Partial<Record<Meaning, MoneyColumn['meaning']>> = {
  amount: 'amount',
  balance: 'balance',
  credit: 'money_in',
  money_in: 'money_in',
  debit: 'money_out',
  money_out: 'money_out',
};

function linesOfPage(
  text: string,
  page: Pick<Page, 'start' | 'end' | 'words'>,
  number: number,
): PrintedLine[] {
  const lefts = new Map(page.words.map(({ start, box }) => [start, box.x]));
  const rights = new Map(page.words.map(({ end, box }) => [end, box.x + box.width]));
  return linesOf(text.slice(page.start, page.end)).map((line) => {
    const phrases = [...line.text.matchAll(/\S+(?: \S+)*/g)].map(({ 0: words, index }) => {
      const at = shifted({ start: index, end: index + words.length }, page.start + line.start);
      return {
        ...at,
        text: words,
        left: lefts.get(at.start) ?? index,
        right: rights.get(at.end) ?? index + words.length,
      };
    });
    return { ...shifted(line, page.start), text: line.text, page: number, phrases };
  });
}

/** In plain text, which has no boxes, a phrase stands where its characters do. */
export function printedLines({ text, pages }: Content): PrintedLine[] {
  return (pages ?? [{ start: 0, end: text.length, words: [] }]).flatMap((page, number) =>
    linesOfPage(text, page, number),
  );
}

const isWords = (line: PrintedLine | undefined): line is PrintedLine =>
  line !== undefined && line.phrases.length <= 12 && !/\d/.test(line.text);

/** The columns of a table of movements, if this line heads one. A heading may wrap to the lines around it. */
export function readLayout(
  line: PrintedLine,
  above: PrintedLine | undefined,
  below: PrintedLine | undefined,
): Layout | undefined {
  if (line.phrases.length < 2 || !isWords(line) || !/dat|tag|buchung|fecha|post/i.test(line.text))
    return undefined;
  // Words over or under the first heading are a title or a line of the table.
  const margin = line.phrases[0]?.right ?? 0;
  const stacked = (other: PrintedLine | undefined, { left, right }: Phrase): string[] =>
    isWords(other)
      ? other.phrases
          .filter(
            (phrase) =>
              phrase.text.length < 25 && phrase.left > margin && phrase.left < right && left < phrase.right,
          )
          .map(({ text }) => text)
      : [];
  const headings = line.phrases.map((phrase) => {
    const label = [...stacked(above, phrase), phrase.text, ...stacked(below, phrase)].join(' ');
    return { ...phrase, meanings: [phrase.text, label].flatMap(candidatesFor).map(({ meaning }) => meaning) };
  });
  const date = headings
    .slice(0, 2)
    .find(({ meanings }) => meanings.some((meaning) => DATE_MEANINGS.includes(meaning)));
  const money = headings.flatMap(({ left, right, meanings }) => {
    const meaning =
      MONEY[meanings[0] ?? 'other'] ??
      meanings.map((one) => MONEY[one]).find((one) => one && one !== 'amount');
    return meaning && date && left > date.right ? [{ meaning, left, right }] : [];
  });
  if (!date || money.every(({ meaning }) => meaning === 'balance')) return undefined;
  const banking =
    headings.some(({ meanings: [first] }) => first === 'value_date') ||
    (['money_in', 'money_out'] as const).every((side) =>
      headings.some(({ meanings }) => meanings.includes(side)),
    );
  return { dateRight: date.right, money, banking };
}

/** The column that an amount stands in, whether it is set right, left or centred. */
export function columnUnder({ money }: Layout, { left, right }: Phrase): MoneyColumn | undefined {
  const distance = (column: MoneyColumn): number =>
    Math.min(
      Math.abs(column.right - right),
      Math.abs(column.left - left),
      Math.abs(column.left + column.right - left - right) / 2,
    );
  const [nearest] = money.toSorted((a, b) => distance(a) - distance(b));
  return nearest && distance(nearest) <= Math.max(nearest.right - nearest.left, right - left)
    ? nearest
    : undefined;
}
