import { groupBy } from '../../../model/collections.js';
import type { Period } from '../../../text/periods.js';
import { amountKey, type Figure, type Sheet, timeless } from './sheets.js';

/** Figures that can be found by their names, and by their amounts. */
export class FigureIndex {
  readonly #byName: Map<string, Figure>;
  readonly #byAmount: Map<number, Figure[]>;
  #byLabel?: Map<string, Figure[]>;

  constructor(
    readonly figures: readonly Figure[],
    readonly nameOf: (figure: Figure) => string,
  ) {
    this.#byName = new Map(figures.toReversed().map((figure) => [nameOf(figure), figure]));
    this.#byAmount = groupBy(figures, ({ number }) =>
      number === 0 ? undefined : amountKey(Math.abs(number)),
    );
  }

  named(name: string): Figure | undefined {
    return this.#byName.get(name);
  }

  /** Those with this label, but for its numbers and months. */
  labelled(label: string): Figure[] {
    this.#byLabel ??= groupBy(this.figures, (figure) => timeless(figure.label) || undefined);
    return this.#byLabel.get(timeless(label)) ?? [];
  }

  /** Those of this amount, with either sign. */
  ofAmount(number: number): Figure[] {
    return this.#byAmount.get(amountKey(Math.abs(number))) ?? [];
  }
}

/** One issue of something that recurs: a sheet, a report's tables, or a period's line in a table. */
export interface Edition {
  own: FigureIndex;
  /** The figures of the same period that are not its own: its workbook's other sheets, or other reports. */
  beside: FigureIndex;
  sheets: readonly Sheet[];
  /** The edition before it. */
  previous?: Edition;
  period?: Period;
}

const MOST_EARLIER = 5;

/** The editions that a search learns from, the latest first. */
export function earlierThan({ previous }: Edition, most = MOST_EARLIER): Edition[] {
  return previous && most > 0 ? [previous, ...earlierThan(previous, most - 1)] : [];
}
