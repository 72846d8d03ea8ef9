import { groupBy, sum } from '../../../../../model/collections.js';
import { decimalsOf, formatMoney, NO_CURRENCY } from '../../../../../model/money.js';
import type { DecimalField, MoneyField, Witness } from '../../../../../model/records.js';
import { looksLikeMoneyIn, readDecimal, readMoney } from '../../../../../text/amounts.js';
import { readCurrency } from '../../../../../text/currencies.js';
import { GAP, type PaperLine, type Phrase } from '../layout/lines.js';
import { neighbour, phraseAt, phraseInColumn, provenance } from '../layout/spots.js';
import { wordCount } from '../layout/wording.js';
import type { Paper, PrintedNumber } from '../paper.js';
import { type Meaning, meaningOf, type Role, SUMMING_ROLES, withoutCurrencies } from './labels.js';

/** An amount of money on the page, and what its label says that it is. */
export interface Figure extends PrintedNumber {
  minor: number;
  currency: string;
  role?: Role;
  plain: boolean;
  /** The label stands over it, as a column's heading. */
  headed: boolean;
}

export const size = (figure: Figure): number => Math.abs(figure.minor);
export const printed = ({ minor, currency }: Figure): string => formatMoney({ minor, currency });

export function moneyField(figure: Figure, confirmedBy: Witness[] = []): MoneyField {
  const value = { minor: figure.minor, currency: figure.currency };
  return { kind: 'money', value, ...provenance(figure, confirmedBy) };
}

export function decimalOf(paper: Paper, number: PrintedNumber): string | undefined {
  return readDecimal(number.written, phraseAt(number.line, number.from)?.numeric ? '.' : paper.decimalMark);
}

export function decimalField(paper: Paper, number: PrintedNumber | undefined): DecimalField | undefined {
  const value = number && decimalOf(paper, number);
  return number && value ? { kind: 'decimal', value, ...provenance(number) } : undefined;
}

function minorOf(paper: Paper, number: PrintedNumber): number | undefined {
  const { written, line, from } = number;
  // A sheet stores an unrounded product and shows it rounded.
  if (phraseAt(line, from)?.numeric) {
    const minor = Math.round(Number(`${readDecimal(written, '.')}e${decimalsOf(paper.currency)}`));
    return Number.isSafeInteger(minor) ? minor : undefined;
  }
  // The sign does not tell yen from yuan, but both group thousands with a comma.
  const mark = paper.decimalMark ?? (written.currency === '¥' ? '.' : undefined);
  const minor = readMoney(written, paper.currency, mark)?.minor;
  return minor && written.side === 'credit' ? -Math.abs(minor) : minor;
}

function isMoney(paper: Paper, number: PrintedNumber, printsCents: boolean): boolean {
  const { written, line, from, to, percent } = number;
  const phrase = phraseAt(line, from);
  const currency = written.currency && readCurrency(written.currency);
  // An equivalent in another currency takes no part in the sums.
  if (
    percent ||
    (currency && written.currency !== '$' && paper.currency !== NO_CURRENCY && currency !== paper.currency)
  ) {
    return false;
  }
  // `KR87654321` is a code, though it starts like kroner.
  if (/^\p{L}+\d{5,}$/u.test(line.text.slice(from, to))) return false;
  if (looksLikeMoneyIn(written, paper.currency) || phrase?.numeric) return true;
  return (
    !printsCents &&
    !line.ocr &&
    phrase?.to === to &&
    to === line.text.length &&
    !/^0\d|\d{8}/.test(written.digits)
  );
}

/** The label is the nearest phrase with words; one that says nothing may be the end of a label split by a gap. */
function meaningBeside(before: string, ocr: boolean): Meaning | undefined {
  const phrases = before.split(GAP).filter((phrase) => /\p{L}\.?\p{L}/u.test(withoutCurrencies(phrase)));
  const nearest = phrases.at(-1) ?? '';
  const [last, both] = [meaningOf(nearest, ocr), meaningOf(phrases.slice(-2).join(' '), ocr)];
  const words = wordCount(withoutCurrencies(nearest));
  if (last)
    return both?.plain && (words === 1 || !last.plain || /^\W*(?:incl|excl)/i.test(nearest)) ? both : last;
  return both?.plain || words <= 2 ? both : undefined;
}

/** Climbs past the other amounts of a column to its heading, which may run over two lines. */
function meaningAbove(figure: PrintedNumber): Meaning | undefined {
  let above: Phrase | undefined = neighbour(figure, 'previous', 4);
  for (let steps = 0; above && steps < 4 && !/\p{L}{3}/u.test(withoutCurrencies(above.text)); steps++) {
    above = neighbour(above, 'previous', 4);
  }
  if (!above || /\d[.,]\d\d(?! ?%)/.test(above.line.text.slice(above.from))) return undefined;
  const higher = neighbour(above, 'previous', 1.8);
  const both = higher && !/\d/.test(higher.text) ? meaningOf(`${higher.text} ${above.text}`) : undefined;
  return both?.plain ? both : (meaningOf(above.text, figure.line.ocr) ?? both);
}

type Label = Pick<Figure, 'role' | 'plain' | 'headed'>;
const UNLABELLED: Label = { plain: false, headed: false };
const BASE_FOLLOWS = /\b(?:on|of|sur|auf|aus|von|over)\s*$/i;

/** `earlier` holds the figures to its left. */
function labelOf(number: PrintedNumber, earlier: Figure[]): Label {
  const { line } = number;
  const [first, previous] = [earlier[0], earlier.at(-1)];
  const before = line.text.slice(previous?.to ?? 0, number.from);
  const beside = meaningBeside(before, line.ocr);
  // "Tax 15% on 112.90" names the base before it gives the tax.
  const isBase = beside?.role === 'tax' && BASE_FOLLOWS.test(before) && /\d/.test(line.text.slice(number.to));
  if (beside) return isBase ? UNLABELLED : { ...beside, headed: false };
  const continues = first && !/\p{L}{3}/u.test(withoutCurrencies(before));
  const row = continues ? meaningBeside(line.text.slice(0, first.from), line.ocr) : undefined;
  if (row && !SUMMING_ROLES.has(row.role)) return { ...row, headed: false };
  const unworded = !/\p{L}{4}/u.test(line.text.slice(0, number.from));
  const besideOneText = !previous && line.phrases.length === 2 && line.phrases[1]?.from === number.from;
  const above = row || unworded || besideOneText ? meaningAbove(number) : undefined;
  // Further along a row of totals stand rates and averages too, so only a heading makes them plain.
  if (row)
    return {
      ...(above?.plain && above.role !== 'sum' ? above : { role: row.role, plain: false }),
      headed: false,
    };
  return above ? { ...above, headed: true } : UNLABELLED;
}

function figuresOn(paper: Paper, line: PaperLine, printsCents: boolean): Figure[] {
  const figures: Figure[] = [];
  for (const number of paper.numbers.get(line) ?? []) {
    const minor = isMoney(paper, number, printsCents) ? minorOf(paper, number) : undefined;
    if (minor === undefined) continue;
    const label = labelOf(number, figures);
    // Rounding moves an amount by less than one unit; anything larger is the amount after it.
    const rounded =
      label.role === 'rounding' && Math.abs(minor) >= Math.max(100, 10 ** decimalsOf(paper.currency));
    figures.push({ ...number, minor, currency: paper.currency, ...label, ...(rounded && { role: 'sum' }) });
  }
  return figures;
}

/** Under a heading such as "Gross", the rows for each tax rate are parts of the row that adds them up. */
function setPartsAside(figures: Figure[]): void {
  const byLine = groupBy(figures, ({ line }) => line);
  const above = (figure: Figure): Figure | undefined => {
    const line = figure.line.previous;
    const phrase = line && phraseInColumn(line, figure);
    return line && byLine.get(line)?.find((other) => other.headed && phraseAt(line, other.from) === phrase);
  };
  for (const figure of figures.filter(({ role }) => SUMMING_ROLES.has(role))) {
    const parts: Figure[] = [];
    for (let part = above(figure); part && parts.length < 5; part = above(part)) parts.push(part);
    if (parts.length < 2 || sum(parts.map(({ minor }) => minor)) !== figure.minor) continue;
    for (const part of parts) part.role = 'aside';
  }
}

/** In reading order. */
export function findFigures(paper: Paper): Figure[] {
  const printsCents = [...paper.numbers.values()]
    .flat()
    .some(({ written, percent }) => !percent && looksLikeMoneyIn(written, paper.currency));
  const figures = paper.lines.flatMap((line) =>
    figuresOn(paper, line, printsCents && decimalsOf(paper.currency) > 0),
  );
  setPartsAside(figures);
  return figures;
}
