import { decimalsOf } from '../../../model/money.js';
import type { DecimalField, MoneyField, Witness } from '../../../model/records.js';
import { looksLikeMoney, readDecimal, readMoney } from '../../values/amounts.js';
import { readCurrency } from '../../values/currencies.js';
import { GAP, type Line, type Phrase } from '../layout/lines.js';
import { neighbour, phraseAt, provenance } from '../layout/spots.js';
import { wordCount } from '../layout/wording.js';
import type { Paper, PrintedNumber } from '../paper.js';
import { type Meaning, meaningOf, type Role, SUMMING_ROLES } from './labels.js';

/** An amount of money on the page, and what its label says that it is. */
export interface Figure extends PrintedNumber {
  minor: number;
  currency: string;
  role?: Role;
  plain: boolean;
  /** The label stands over it, as a column's heading. */
  headed: boolean;
}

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
  const minor = readMoney(written, paper.currency, paper.decimalMark)?.minor;
  return minor && written.side === 'credit' ? -Math.abs(minor) : minor;
}

function isMoney(paper: Paper, number: PrintedNumber, printsCents: boolean): boolean {
  const { written, line, from, to, percent } = number;
  const phrase = phraseAt(line, from);
  const currency = written.currency && readCurrency(written.currency);
  // An equivalent in another currency takes no part in the sums.
  if (
    percent ||
    (currency && written.currency !== '$' && paper.currency !== 'XXX' && currency !== paper.currency)
  ) {
    return false;
  }
  if (looksLikeMoney(written) || phrase?.numeric) return true;
  return (
    !printsCents &&
    !line.ocr &&
    phrase?.to === to &&
    to === line.text.length &&
    !/^0\d|\d{8}/.test(written.digits)
  );
}

/** The label is the nearest phrase with words; one that says nothing may be the end of a label split by a gap. */
function meaningBeside(before: string): Meaning | undefined {
  const phrases = before.split(GAP).filter((phrase) => /\p{L}{2}/u.test(phrase));
  const [last, both] = [meaningOf(phrases.at(-1) ?? ''), meaningOf(phrases.slice(-2).join(' '))];
  if (both?.plain || !last) return both?.plain || wordCount(phrases.at(-1) ?? '') <= 2 ? both : undefined;
  return last;
}

/** Climbs past the other amounts of a column to its heading, which may run over two lines. */
function meaningAbove(figure: PrintedNumber): Meaning | undefined {
  let above: Phrase | undefined = neighbour(figure, 'previous', 4);
  for (
    let steps = 0;
    above && steps < 4 && !/\p{L}{3}/u.test(above.text.replace(/[A-Z]{3} ?-?\d|\d ?[A-Z]{3}/, ''));
    steps++
  ) {
    above = neighbour(above, 'previous', 4);
  }
  if (!above || /\d[.,]\d\d(?! ?%)/.test(above.line.text.slice(above.from))) return undefined;
  const higher = neighbour(above, 'previous', 1.8);
  const both = higher && !/\d/.test(higher.text) ? meaningOf(`${higher.text} ${above.text}`) : undefined;
  return both?.plain ? both : meaningOf(above.text);
}

function figuresOn(paper: Paper, line: Line, printsCents: boolean): Figure[] {
  const figures: Figure[] = [];
  for (const number of paper.numbers.get(line) ?? []) {
    const minor = isMoney(paper, number, printsCents) ? minorOf(paper, number) : undefined;
    if (minor === undefined) continue;
    const previous = figures.at(-1);
    const before = line.text.slice(previous?.to ?? 0, number.from);
    const worded = /\p{L}{3}/u.test(before);
    const beside = meaningBeside(before);
    const first = figures[0];
    const rowMeaning =
      first?.role && !first.headed && !worded ? { role: first.role, plain: first.plain } : undefined;
    const bare =
      !/\p{L}{4}/u.test(line.text.slice(0, number.from)) ||
      (phraseAt(line, number.from)?.from === number.from &&
        line.phrases.length === 2 &&
        !beside &&
        !previous);
    const above = !beside && (bare || rowMeaning) ? meaningAbove(number) : undefined;
    const meaning =
      beside ??
      (rowMeaning && !SUMMING_ROLES.has(rowMeaning.role)
        ? rowMeaning
        : above?.plain
          ? above
          : (rowMeaning ?? above));
    // "Tax 15% on 112.90" names the base before it gives the tax.
    const base =
      beside?.role === 'tax' &&
      /\b(?:on|of|sur|auf|aus|von|over)\s*$/i.test(before) &&
      /\d/.test(line.text.slice(number.to));
    const role = base
      ? 'aside'
      : previous?.role === 'aside' &&
          !worded &&
          /%/.test(line.text) &&
          meaningBeside(line.text.slice(0, previous.from))?.role === 'tax'
        ? 'tax'
        : meaning?.role;
    const headed = meaning !== undefined && meaning === above && !rowMeaning;
    figures.push({
      ...number,
      minor,
      currency: paper.currency,
      role,
      plain: meaning?.plain ?? false,
      headed,
    });
  }
  return figures;
}

/** In reading order. */
export function findFigures(paper: Paper): Figure[] {
  const printsCents = [...paper.numbers.values()]
    .flat()
    .some(({ written, percent }) => !percent && looksLikeMoney(written));
  return paper.lines.flatMap((line) => figuresOn(paper, line, printsCents && decimalsOf(paper.currency) > 0));
}
