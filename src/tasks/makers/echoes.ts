import { unique } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';
import type { World } from '../../runtime/world/world.js';
import { findAmounts, readDecimal } from '../../text/amounts.js';
import { foldWords } from '../../text/folding.js';
import type { Figure } from '../derive/figures/sheets.js';

const SAMPLED = 16;

export const inCents = (number: number): number => Math.round(Math.abs(number) * 100);

/** An amount with so many digits is unlikely to stand anywhere else by chance. */
export const isTelling = (cents: number): boolean => String(cents).replace(/0+$/, '').length >= 4;

export function amountsIn({ row, text }: Segment): number[] {
  const written = row
    ? row.cells.map((cell) => cell.value ?? cell.text)
    : findAmounts(text).map((amount) => readDecimal(amount) ?? '');
  return written.map((value) => inCents(Number(value)));
}

/** The documents that repeat several of these figures: other versions of a workbook, or a message that reports them. */
export function documentsEchoing(figures: readonly Figure[], world: World): string[] {
  const telling = [...new Map(figures.map((figure) => [inCents(figure.number), figure]))].filter(([cents]) =>
    isTelling(cents),
  );
  const step = Math.ceil(telling.length / SAMPLED);
  const sample = telling.filter((_, position) => position % step === 0);
  const counts = new Map<string, number>();
  for (const [cents, { value }] of sample) {
    // Its decimals may be rounded elsewhere, so the index is asked for the whole part and the first of them.
    const words = foldWords(value.replace(/(\.\d)\d*$/, '$1'));
    const segments = world.segmentsWith([{ words, prefix: words.length > 1 }]);
    const documents = segments
      .filter((segment) => amountsIn(segment).includes(cents))
      .map(({ document }) => document);
    for (const document of unique(documents)) counts.set(document, (counts.get(document) ?? 0) + 1);
  }
  const least = sample.length > SAMPLED / 4 ? 2 : 1;
  return [...counts].flatMap(([document, count]) => (count >= least ? [document] : []));
}
