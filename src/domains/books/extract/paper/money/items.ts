import { confirm } from '../../../../../extract/fields.js';
import { groupBy } from '../../../../../model/collections.js';
import { decimalsOf } from '../../../../../model/money.js';
import type { LineItem } from '../../../records.js';
import type { LineSpan, PaperLine } from '../layout/lines.js';
import { foldedOf, phraseAt, textField, textOf } from '../layout/spots.js';
import { wordCount } from '../layout/wording.js';
import type { Paper, PrintedNumber } from '../paper.js';
import { decimalField, decimalOf, type Figure, moneyField, size } from './figures.js';
import { type Column, columnOf, type Header, headerOn } from './item-columns.js';
import { SUMMING_ROLES } from './labels.js';

interface Item {
  line: PaperLine;
  figure?: Figure;
  /** The row's amount with tax, where that stands after the net. */
  last?: Figure;
  /** Quantity times price gives the amount. */
  multiplies: boolean;
  read: LineItem;
}

function product(
  paper: Paper,
  numbers: PrintedNumber[],
  amount: Figure,
  header?: Header,
): PrintedNumber[] | undefined {
  const factors = numbers
    .filter(({ line, from, percent }) => (line !== amount.line || from < amount.from) && !percent)
    .slice(-5);
  const discounts = numbers
    .filter(({ percent }) => percent)
    .map((number) => Number(decimalOf(paper, number)));
  for (const [index, b] of [...factors.entries()].reverse()) {
    for (const a of factors.slice(0, index).reverse()) {
      const full =
        Math.abs(Number(decimalOf(paper, a)) * Number(decimalOf(paper, b))) *
        10 ** decimalsOf(paper.currency);
      if (
        !full ||
        ![0, ...discounts].some((off) => Math.abs(full * (1 - off / 100) - Math.abs(amount.minor)) < 1)
      )
        continue;
      const priced = (number: PrintedNumber): number =>
        Number(columnOf(header, number) === 'price') * 2 -
        Number(columnOf(header, number) === 'quantity') * 2 +
        Number(/[.,]/.test(number.written.digits) || number.written.currency !== undefined);
      return priced(a) > priced(b) ? [b, a] : [a, b];
    }
  }
  return undefined;
}

/** `4 x 89.00` on a line of its own, under the row. */
function factorsBelow(paper: Paper, figure: Figure | undefined): PrintedNumber[] | undefined {
  const below = figure?.line.next;
  if (!figure || !below || !/\d *[x×@*] /i.test(below.text)) return undefined;
  const numbers = paper.numbers.get(below) ?? [];
  return numbers.length === 2 ? product(paper, numbers, figure) : undefined;
}

/** The wordiest stretch of the row between the numbers that were read. */
function descriptionOn(line: PaperLine, used: LineSpan[], header?: Header): LineSpan | undefined {
  const stretches = line.phrases.flatMap((phrase) => {
    const inside = used.filter(({ from }) => phraseAt(line, from) === phrase).sort((a, b) => a.from - b.from);
    return [phrase.from, ...inside.map(({ to }) => to)].map((start, index) => {
      const text = line.text.slice(start, inside[index]?.from ?? phrase.to);
      const from = start + text.length - text.trimStart().length;
      return { line, from, to: from + text.replace(/[\s(@]+$/, '').trim().length };
    });
  });
  const letters = (spot: LineSpan): number =>
    (foldedOf(spot).match(/[a-z]/g)?.length ?? 0) * (columnOf(header, spot) === 'description' ? 3 : 1);
  return stretches
    .filter((spot) => /\p{L}{3}/u.test(textOf(spot)))
    .sort((a, b) => letters(b) - letters(a))[0];
}

function withTax(figure: Figure | undefined, last: Figure | undefined): Figure | undefined {
  return figure && last && Math.abs(last.minor) > Math.abs(figure.minor) ? last : figure;
}

function itemOn(paper: Paper, line: PaperLine, figures: Figure[], header?: Header): Item | undefined {
  const numbers = paper.numbers.get(line) ?? [];
  const ending = figures.filter(({ to }) => wordCount(line.text.slice(to, phraseAt(line, to - 1)?.to)) < 2);
  const underAmount = ending.filter((figure) => columnOf(header, figure) === 'amount');
  const multiplied = (underAmount.length > 0 ? underAmount : ending).find((figure) =>
    product(paper, numbers, figure, header),
  );
  const figure = multiplied ?? underAmount[0] ?? ending.at(-1);
  const under = (column: Column): PrintedNumber | undefined =>
    numbers.find(
      (number) =>
        number.from !== figure?.from &&
        phraseAt(line, number.from)?.from === number.from &&
        wordCount(phraseAt(line, number.from)?.text ?? '') < 2 &&
        columnOf(header, number) === column,
    );
  const [quantity, price] = (multiplied && product(paper, numbers, multiplied, header)) ??
    factorsBelow(paper, figure) ?? [under('quantity'), under('price')];
  if (!figure && !quantity) return undefined;
  const rated = numbers.find((number) => number.percent && columnOf(header, number) === 'rate');
  const code = line.phrases.find(
    (phrase) => /^\S*\d\S*$/.test(phrase.text) && columnOf(header, phrase) === 'code',
  );
  const used = [figure, quantity, price, rated, code].flatMap((spot) => spot ?? []);
  // A till gives the name on one line and the sum on the next.
  const above =
    multiplied && line.previous && !/\d[.,]\d\d/.test(line.previous.text) && !headerOn(line.previous)
      ? line.previous
      : undefined;
  const description =
    descriptionOn(
      line,
      used.filter((spot) => spot.line === line),
      header,
    ) ??
    (above && descriptionOn(above, []));
  if (!description && !multiplied) return undefined;
  const read: LineItem = {
    description: description && textField(description),
    code: code && textField(code),
    quantity: decimalField(paper, quantity),
    unitPrice: decimalField(paper, price),
    taxRate: decimalField(paper, rated),
    amount: figure && moneyField(figure),
  };
  if (multiplied) for (const field of [read.quantity, read.unitPrice, read.amount]) confirm(field, 'sums');
  return { line, figure, last: withTax(figure, ending.at(-1)), multiplies: multiplied !== undefined, read };
}

export interface Items {
  items: Item[];
  /** The labelled amount that they add up to. */
  addUpTo?: Figure;
}

/** The longest run of rows from the top that adds up to a total printed under it. */
function tiedRun(rows: Item[], sums: Figure[], tax: Figure | undefined): Items | undefined {
  const byValue = groupBy(sums, size);
  // Where no net amount is printed, the rows and the tax make the total.
  const lessTax = groupBy(
    tax && sums.every(({ role }) => role !== 'net') ? sums : [],
    (sum) => tax && size(sum) - size(tax),
  );
  let best: Items | undefined;
  const priced = rows.filter(({ figure }) => figure);
  for (const run of [priced, priced.filter(({ multiplies }) => multiplies)]) {
    for (const side of ['figure', 'last'] as const) {
      let total = 0;
      for (const [index, row] of run.entries()) {
        total += row[side]?.minor ?? 0;
        const equal = total ? (byValue.get(Math.abs(total)) ?? lessTax.get(Math.abs(total)) ?? []) : [];
        // A bill may give its summary first and the rows after it.
        const whole = index === run.length - 1 && row.multiplies;
        const addUpTo =
          equal.find(({ line }) => line.index > row.line.index) ?? (whole ? equal[0] : undefined);
        if (addUpTo && index >= (best?.items.length ?? 0)) best = { items: run.slice(0, index + 1), addUpTo };
      }
    }
  }
  return best;
}

/** Rows that do not add up are kept only under a table's heading, and unconfirmed. */
export function findItems(paper: Paper, figures: Figure[]): Items {
  const byLine = groupBy(figures, ({ line }) => line);
  const first = paper.lines.find(headerOn);
  const rows: Item[] = [];
  let header: Header | undefined;
  let untilTotals: number | undefined;
  for (const line of paper.lines.filter(({ index }) => index >= (first?.index ?? 0))) {
    const heading = headerOn(line);
    header = heading ?? header;
    const onLine = byLine.get(line) ?? [];
    const item = heading ? undefined : itemOn(paper, line, onLine, header);
    const labels = onLine.filter(({ role, plain, headed }) => role && plain && !headed);
    if (labels.some(({ role }) => SUMMING_ROLES.has(role))) untilTotals ??= rows.length;
    else if (item && (item.multiplies || labels.every(({ role }) => role === 'adjustment'))) rows.push(item);
  }
  const tied = tiedRun(
    rows,
    figures.filter(({ role, plain }) => SUMMING_ROLES.has(role) && (plain || role !== 'sum')),
    figures.find(({ role, plain, headed }) => role === 'tax' && plain && !headed),
  );
  if (!tied)
    return {
      items: first ? rows.slice(0, untilTotals).filter(({ read }) => read.quantity ?? read.unitPrice) : [],
    };
  for (const { read } of tied.items) if (read.amount) read.amount.confirmedBy = ['sums'];
  return tied;
}
