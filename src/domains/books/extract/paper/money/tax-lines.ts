import { groupBy, sum } from '../../../../../model/collections.js';
import type { TaxLine } from '../../../records.js';
import type { Paper, PrintedNumber } from '../paper.js';
import { decimalField, decimalOf, type Figure, moneyField } from './figures.js';

export interface TaxRow {
  rate: PrintedNumber;
  base?: Figure;
  amount: Figure;
}

const HIGHEST_RATE = 28;
const rateOf = (paper: Paper, number: PrintedNumber): number => Number(decimalOf(paper, number));

/** Within a cent, since tax is often rounded line by line. */
export function isTaxOn(base: number, rate: number, tax: number): boolean {
  return tax !== 0 && Math.abs((Math.abs(base) * rate) / 100 - Math.abs(tax)) <= 1.5;
}

function rowOn(paper: Paper, figures: Figure[]): TaxRow | undefined {
  const first = figures[0];
  if (!first || first.role === 'adjustment' || /skonto|escompte|discount|rabatt/.test(first.line.folded))
    return undefined;
  const rates = (paper.numbers.get(first.line) ?? [])
    .filter((number) => rateOf(paper, number) <= HIGHEST_RATE)
    .slice(0, 8);
  const last = figures.slice(-6);
  for (const rate of rates.toSorted((a, b) => Number(b.percent) - Number(a.percent))) {
    const others = last.filter(({ from }) => from !== rate.from);
    for (const amount of others) {
      const base = others.find(
        (other) => other !== amount && isTaxOn(other.minor, rateOf(paper, rate), amount.minor),
      );
      if (base && (rate.percent || Math.abs(amount.minor) > 20)) return { rate, base, amount };
    }
  }
  const rate = rates.find(({ percent }) => percent);
  const amount = figures.findLast(({ role, headed }) => role === 'tax' && !headed);
  return rate && amount && figures.length <= 2 ? { rate, amount } : undefined;
}

/** One row for each tax, though a till prints it both above the total and in a summary. */
export function findTaxRows(paper: Paper, figures: Figure[]): TaxRow[] {
  const rows = [...groupBy(figures, ({ line }) => line).values()].flatMap(
    (onLine) => rowOn(paper, onLine) ?? [],
  );
  const same = groupBy(rows, ({ rate, amount }) => `${rateOf(paper, rate)} ${Math.abs(amount.minor)}`);
  return [...same.values()].flatMap((group) => {
    // India's central and state taxes are two equal halves.
    const halves = group.filter(({ amount }) => /\b[cs]gst/.test(amount.line.folded));
    return halves.length === 2 ? halves : (group.find(({ base }) => base) ?? group.slice(0, 1));
  });
}

export function taxOf(rows: TaxRow[]): number {
  return sum(rows.map(({ amount }) => amount.minor));
}

export function taxLine(paper: Paper, { rate, base, amount }: TaxRow, tied: boolean): TaxLine {
  return {
    rate: decimalField(paper, rate),
    base: base && moneyField(base, ['sums']),
    amount: moneyField(amount, base || tied ? ['sums'] : []),
  };
}
